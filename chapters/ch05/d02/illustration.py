"""Averaging over the four quarter turns buys invariance to those turns, and no others."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from companion import Array, Equal, Slider, View, illustration

from ..turns import QUARTER_TURNS, rotation
from .figure import SWEEP, Sweep, bars, curves, spokes

C4 = rotation(QUARTER_TURNS)


def f(x: Array) -> Array:
    return np.asarray(x[..., 0] ** 4 + 2 * x[..., 1] ** 2)


def copies(x: Array) -> Array:
    """f(g⁻¹x) for each g in C4: (..., 2) -> (..., 4). A turn's inverse is its transpose."""
    turned = np.einsum("gji,...j->...gi", C4, x)
    return np.asarray(f(turned) + np.zeros(turned.shape[:-1]))  # numbers, even if f says yes or no


def average(x: Array) -> Array:
    """Sorted first, so that not even rounding depends on the order of the copies."""
    return np.asarray(np.sort(copies(x)).mean(axis=-1))


def closed_form(x: Array) -> Array:
    return np.asarray((x**4).sum() / 2 + (x**2).sum())


def point(angle: ArrayLike, radius: float) -> Array:
    return radius * rotation(angle)[..., 0]


@cache
def at_every_angle(radius: float) -> Sweep:
    circle = point(SWEEP, radius)
    return Sweep(copies(circle)[:, 0], average(circle))


@illustration(
    angle=Slider("Input angle (degrees)", 0, 180),
    radius=Slider("Radius of the input", 0.5, 1.5, step=0.25),
)
def four_turns(angle: int = 0, radius: float = 1.0) -> View:
    x, sweep = point(angle, radius), at_every_angle(radius)
    values, mean, further = copies(x), average(x), average(rotation(90) @ x)
    raw = values[0]
    return View(
        spokes(sweep, angle, radius, values, mean),
        curves(sweep, angle, raw, [mean, further]),
        bars(sweep, values, mean),
        x=x,
        raw=raw,
        values=values,
        mean=mean,
        further=further,
        closed_form=closed_form(x),
        highest=sweep.means.max(),
        lowest=sweep.means.min(),
    )


@four_turns.law
def repeats_every_quarter_turn(angle: int, radius: float) -> Equal:
    return Equal(average(point(angle + 90, radius)), average(point(angle, radius)))


@four_turns.law
def matches_the_closed_form(angle: int, radius: float) -> Equal:
    return Equal(average(point(angle, radius)), closed_form(point(angle, radius)))


@four_turns.example
def two_turns() -> dict[str, object]:
    angles, radius = [0, 90], 1
    at_0, at_90 = copies(point(angles, radius))[:, ::2].mean(axis=-1)
    return {"angles": angles, "radius": radius, "at_0": at_0, "at_90": at_90}
