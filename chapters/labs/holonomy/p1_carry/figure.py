"""A lane: the row of tokens, and the plane that flies along it."""

from typing import NamedTuple

import numpy as np

from companion import Array, plot, printed

from ..moves import IDENTITY, likeness, moment
from ..planes import on_the_page, outline, planes
from ..rotations import degrees
from ..sheet import WIDTH, token
from ..solids import axle

FOOT, HEIGHT = 28, 142
PLANE, FOOTPRINT = 39, 13  # from the centre to the nose
START, STRIDE = 39, 32.5
SKY, ROAD = 84, 31
FLYING = 0.4  # of the step to a chosen token; in the rest the plane stands there and turns


class Lane(NamedTuple):
    """The tokens' `numbers` and their `rotations`, in the lane's order."""

    title: str
    numbers: list[int]
    rotations: Array
    ideal: Array
    tone: plot.Tone


def progress(walk: float, picks: tuple[int, ...]) -> tuple[float, float]:
    """How many tokens the planes have passed, and at how many they have finished turning."""
    done, share = int(walk), walk % 1
    if done + 1 not in picks:
        return walk, done
    return done + min(share / FLYING, 1), done + max(share - FLYING, 0) / (1 - FLYING)


def moves(rotations: Array, picks: tuple[int, ...]) -> Array:
    """What happens at each token: its rotation if it is chosen, and otherwise nothing."""
    return np.array([R if t in picks else IDENTITY for t, R in enumerate(rotations, start=1)])


def road(lane: Lane, foot: float, picks: tuple[int, ...], marked: list[int]) -> list[plot.Mark]:
    xs, y = START + STRIDE * np.arange(1, len(lane.numbers) + 1), foot + ROAD
    marks: list[plot.Mark] = [
        plot.text((0, foot + HEIGHT - 14), lane.title, side="right", style="bold"),
        plot.line([START, xs[-1]], y, "faint", weight="thin"),
        plot.dots(START, y, "before"),
        plot.text((START, y - 21), "start", "faint"),
        plot.buttons("picks", xs, y - 4, lane.numbers, size=(STRIDE, 50)),
    ]
    for x, number, angle in zip(xs.tolist(), lane.numbers, degrees(lane.rotations), strict=True):
        tone = lane.tone if number in picks else None
        marks += token(x, y, number, tone)
        marks.append(plot.text((x, y - 21), f"{round(angle)}°", tone or "faint"))
    return [*marks, plot.dots([xs[t - 1] + 11 for t in marked], y + 11, "kept", size=4)]


def flight(
    lane: Lane,
    foot: float,
    picks: tuple[int, ...],
    walk: float,
    outlined: bool,
    view: tuple[int, int],
) -> list[plot.Mark]:
    steps, (passed, turned) = moves(lane.rotations, picks), progress(walk, picks)
    latest, (yaw, pitch) = moment(steps, turned), view
    bodies = [
        outline(IDENTITY, PLANE, "before", "guide"),
        *planes(latest.now[None], np.zeros((1, 3)), PLANE, lane.tone),
        *axle(*latest, 0, PLANE),
    ]
    if outlined:
        ideal = moment(moves(lane.ideal, picks), turned, alongside=steps)
        bodies.append(outline(ideal.now, PLANE, "kept", "full"))
    left = [t for t in range(len(steps)) if STRIDE * (passed - t) > PLANE + FOOTPRINT]
    places = on_the_page([(STRIDE * (t - passed), 0) for t in left], yaw, pitch)
    attitudes = np.array([moment(steps, t).brought for t in left])
    bodies += planes(attitudes, places, FOOTPRINT, lane.tone, fill=0.45)
    turn = float(degrees(latest.now))
    words = "unturned" if likeness(turn) == "same" else f"turned {printed(turn)}°"
    return [
        plot.scene(bodies, yaw=yaw, pitch=pitch, at=(START + STRIDE * passed, foot + SKY)),
        plot.text((WIDTH, foot + HEIGHT - 14), words, lane.tone, side="left", style="bold"),
    ]
