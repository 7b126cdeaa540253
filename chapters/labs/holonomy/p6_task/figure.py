"""A plane for each triple that holds one token, above the layer's answer for every token."""

import numpy as np

from companion import Array, plot

from ..planes import on_the_page, planes
from ..sheet import token

HEIGHT = 308
PLANE, COLUMNS = 17, 9
PLACES = [(21 + 37 * (k % COLUMNS), 270 - 35 * (k // COLUMNS)) for k in range(45)]
STRIDE, ROAD, FLOOR, TALLEST = 27, 14, 32, 42


def flock(attitudes: Array, level: Array, place: int, yaw: int, pitch: int) -> list[plot.Mark]:
    centres = on_the_page(PLACES, yaw, pitch)
    bodies = [
        *planes(attitudes[~level], centres[~level], PLANE, "faint"),
        *planes(attitudes[level], centres[level], PLANE, "kept"),
    ]
    return [
        plot.text(
            (0, HEIGHT - 8),
            f"The plane after each triple that holds token {place}",
            side="right",
            style="bold",
        ),
        *(plot.circle(PLACES[k], PLANE + 2, "kept") for k in np.flatnonzero(level)),
        plot.scene(bodies, yaw=yaw, pitch=pitch),
    ]


def answers(beliefs: Array, truth: Array, place: int) -> list[plot.Mark]:
    xs = 14 + STRIDE * np.arange(len(beliefs))
    marks: list[plot.Mark] = [
        plot.text(
            (0, FLOOR + TALLEST + 20),
            "The layer’s answer for each token",
            side="right",
            style="bold",
        ),
        plot.line([0, xs[-1] + 12], FLOOR, "faint", weight="thin"),
        plot.line([0, xs[-1] + 12], FLOOR + TALLEST, "faint", weight="guide"),
        plot.text((324, FLOOR + TALLEST), "yes", "faint"),
        plot.buttons("place", xs, 40, range(1, len(xs) + 1), size=(STRIDE, 80)),
    ]
    for number, (x, belief) in enumerate(zip(xs.tolist(), beliefs.tolist(), strict=True), start=1):
        top = FLOOR + TALLEST * belief
        marks.append(
            plot.polygon(
                [(x - 8, FLOOR), (x + 8, FLOOR), (x + 8, top), (x - 8, top)], "after", fill=0.6
            )
        )
        marks += token(x, ROAD, number, "after" if number == place else None)
    return [*marks, plot.dots(xs[truth], FLOOR + TALLEST, "kept", size=4.5)]
