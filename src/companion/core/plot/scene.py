"""Three dimensions: bodies seen from a camera, and painted from the back to the front."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from companion.core.numbers import Array
from companion.core.plot.canvas import Canvas
from companion.core.plot.mark import Mark, point
from companion.core.plot.shapes import Shape
from companion.core.problems import Problem

Seen = tuple[float, float, float]
"""A point's pixel, and how many pixels it is in front of the origin."""
Piece = tuple[float, list[Shape]]
"""Shapes, and the depth at which to paint them."""


class Body(ABC):
    """Something in a scene. `points` (n, 3) are all that the camera needs to see of it."""

    points: Array
    handles: tuple[str, ...] = ()
    buttons: tuple[tuple[str, str], ...] = ()

    @abstractmethod
    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]: ...


class Scene(Mark):
    """z is up. The camera looks along y, then goes `yaw` round and `pitch` up, in degrees."""

    def __init__(
        self, *bodies: Body | Iterable[Body], yaw: float, pitch: float, at: ArrayLike = (0, 0)
    ) -> None:
        super().__init__("ink")
        groups = [item if isinstance(item, Iterable) else [item] for item in bodies]
        self.bodies = [body for group in groups for body in group]
        if not self.bodies or not all(isinstance(body, Body) for body in self.bodies):
            raise Problem(
                "a scene starts with bodies",
                "Use plot.solid, facets, globe, ray, beads, balls or wires.",
            )
        self.at = point(at)
        self.handles = tuple(name for body in self.bodies for name in body.handles)
        self.buttons = tuple(button for body in self.bodies for button in body.buttons)
        self.yaw, self.pitch = map(math.radians, point((yaw, pitch)))
        self._points = np.concatenate([body.points for body in self.bodies])

    def reach(self) -> tuple[ArrayLike, ArrayLike]:
        """The same from every side, so that automatic axes hold still during an orbit."""
        (x, y), r = self.at, float(np.linalg.norm(self._points, axis=1).max())
        return (x - r, x + r), (y - r, y + r)

    def draw(self, canvas: Canvas) -> None:
        c, s = math.cos(self.yaw), math.sin(self.yaw)
        level, up = math.cos(self.pitch), math.sin(self.pitch)
        across, down = canvas.x_scale, canvas.y_scale
        lens = [
            (across * c, down * up * s, -across * level * s),
            (-across * s, down * up * c, -across * level * c),
            (0, down * level, across * up),
        ]
        # Rounded, so that rounding error cannot break a tie in depth or show a face edge-on.
        seen = (self._points @ lens + (*canvas.point(*self.at), 0)).round(6).tolist()
        pieces: list[Piece] = []
        start = 0
        for body in self.bodies:
            pieces += body.pieces(seen[start : start + len(body.points)], canvas)
            start += len(body.points)
        pieces.sort(key=lambda piece: round(piece[0], 3))
        canvas.shapes += [shape for _, shapes in pieces for shape in shapes]
