"""The icosahedron as the lab draws it, with one corner of one face painted."""

import numpy as np

from companion import Array, plot

from .icosahedron import FACES, VERTICES
from .rotations import exp

TRACKED = VERTICES[9]
EDGES = sorted({edge for a, b, c in FACES for edge in ((a, b), (b, c), (a, c))})
_FACE = VERTICES[[9, *(corner for corner in [f for f in FACES if 9 in f][1] if corner != 9)]]
# Its corners: the vertex, half way along an edge, the face's middle, half way along the other.
PATCH = np.array([(6, 0, 0), (3, 3, 0), (2, 2, 2), (3, 0, 3)]) @ _FACE / 6
_ALONG = np.linspace(0, 1, 25)[:, None]


def icosahedron(R: Array, size: float, tone: plot.Tone) -> list[plot.Body]:
    return [
        plot.beads([size * TRACKED], "before", size=5.5),
        plot.solid(size * VERTICES @ R.T, FACES, "before"),
        plot.facets(size * PATCH @ R.T, [(0, 1, 2, 3)], tone, fill=0.85),
        plot.beads([size * R @ TRACKED], tone, size=4),
    ]


def ghost(R: Array, size: float) -> plot.Body:
    """The ideal solid, to lie over a learned one."""
    return plot.wires(size * VERTICES @ R.T, "kept", paths=EDGES, weight="thin")


def trail(start: Array, turn: Array, size: float, tone: plot.Tone) -> plot.Body:
    """Where the tracked vertex goes while the solid, from `start`, makes a `turn`."""
    return plot.wires(size * exp(_ALONG * turn) @ TRACKED @ start.T, tone)


def axle(start: Array, turn: Array, near: float, far: float) -> list[plot.Body]:
    """The axis of a `turn`, from `near` the centre out to `far` on each side."""
    if (length := np.linalg.norm(turn)) < 1e-6:
        return []
    axis = start @ turn / length
    return [plot.wires([side * near * axis, side * far * axis], weight="thin") for side in (1, -1)]
