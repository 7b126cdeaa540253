"""Paper planes: a frame of three directions whose attitude can be seen at a glance."""

import numpy as np
from numpy.typing import ArrayLike

from companion import Array, plot

from .sheet import camera

# The nose, the tail, the wings' tips and the fin's. Unturned, it flies along x with its fin up.
SHAPE = np.array(
    [(1, 0, 0), (-0.5, 0, 0), (-0.75, 0.64, 0.06), (-0.75, -0.64, 0.06), (-0.75, 0, 0.42)]
)
WINGS, FIN, OUTLINE = [(0, 1, 2), (0, 1, 3)], [(0, 1, 4)], [(0, 2, 1, 3, 0, 4, 1)]
YAW_AT_FIRST, PITCH_AT_FIRST = 20, 42


def on_the_page(places: ArrayLike, yaw: float, pitch: float) -> Array:
    """(n, 2) -> (n, 3): points that stay at these places while the view goes round."""
    return np.asarray(np.reshape(places, (-1, 2)) @ camera(yaw, pitch)[:2])


def planes(
    attitudes: Array, centres: Array, size: float, tone: plot.Tone, fill: float = 1
) -> list[plot.Body]:
    """`attitudes` (n, 3, 3), `centres` (n, 3). Fins are darker than wings."""
    if not len(attitudes):
        return []
    points = (size * SHAPE @ attitudes.mT + centres[:, None]).reshape(-1, 3)
    firsts = range(0, len(points), len(SHAPE))
    return [
        plot.facets(
            points,
            [(first + a, first + b, first + c) for first in firsts for a, b, c in faces],
            tone,
            fill=share * fill,
        )
        for faces, share in ((WINGS, 0.42), (FIN, 1))
    ]


def outline(attitude: Array, size: float, tone: plot.Tone, weight: str) -> plot.Body:
    return plot.wires(size * SHAPE @ attitude.T, tone, paths=OUTLINE, weight=weight)
