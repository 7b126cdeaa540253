"""Panels whose units are a phone's pixels, with y rising from the foot, and the row of tokens."""

from collections.abc import Iterable

import numpy as np

from companion import Array, plot

WIDTH = 338
TOKEN_RADIUS = 11.5


def sheet(*marks: plot.Mark | Iterable[plot.Mark], height: int) -> plot.Panel:
    size = WIDTH + 2, height + 5
    return plot.panel(*marks, x=(0, WIDTH), y=(0, height), equal=True, axes=False, size=size)


def camera(yaw: float, pitch: float) -> Array:
    """The directions in a scene that lie to the right, upwards, and towards the reader."""
    (c, level), (s, up) = np.cos(angles := np.radians([yaw, pitch])), np.sin(angles)
    return np.array([(c, -s, 0), (up * s, up * c, level), (-level * s, -level * c, up)])


def token(x: float, y: float, number: int, tone: plot.Tone | None) -> list[plot.Mark]:
    """One that is chosen has a tone."""
    return [
        plot.circle((x, y), TOKEN_RADIUS, tone or "faint", fill=0.22 if tone else 0.04),
        plot.text((x, y), number, "ink" if tone else "faint", style="bold"),
    ]
