"""Handles: where a reader takes hold of a control, in the figure itself."""

import math
from collections.abc import Iterator

from numpy.typing import ArrayLike

from companion.core.numbers import printed
from companion.core.plot.bodies import points_in_space
from companion.core.plot.canvas import Canvas, LogCanvas
from companion.core.plot.labels import beside
from companion.core.plot.mark import Mark, columns
from companion.core.plot.scene import Body, Piece, Seen
from companion.core.plot.shapes import Knob, Point, Run
from companion.core.problems import Problem

RADIUS, UNASKED = 7.5, 5.0  # one that the author did not place is smaller
HALO = 6
DEGREES_A_POINT = 10


class Handle(Mark):
    """It moves along the line through `x` and `y`, whose points are the control's places at
    evenly spaced values from its first to its last. That of a `Point` needs no line."""

    def __init__(
        self, sets: str, x: ArrayLike = (), y: ArrayLike = (), *, label: object = ""
    ) -> None:
        super().__init__("ink")
        self.x, self.y = columns(x, y)
        self.handles, self.label = (sets,), printed(label)
        _require(sets, len(self.x) or 2)

    def reach(self) -> tuple[ArrayLike, ArrayLike]:
        return self.x, self.y

    def draw(self, canvas: Canvas) -> None:
        add_knob(canvas, self.handles[0], canvas.run(self.x, self.y), self.label)


class Grip(Body):
    """A handle in a scene."""

    def __init__(self, sets: str, points: ArrayLike, *, label: object = "") -> None:
        self.points, self.handles, self.label = points_in_space(points), (sets,), printed(label)
        _require(sets, len(self.points))

    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]:
        track = tuple([part for x, y, _ in seen for part in (x, y)])
        add_knob(canvas, self.handles[0], track, self.label)
        return iter(())


def _require(sets: object, points: int) -> None:
    if not isinstance(sets, str):
        raise Problem("a handle starts with its control's name", 'Put it in quotes, as "angle".')
    if points < 2:
        raise Problem("a handle has nowhere to go", "Give it a track of two or more points.")


def add_knob(canvas: Canvas, sets: str, track: Run, label: str = "", size: float = RADIUS) -> None:
    if canvas.positions is None:
        return
    position = canvas.positions[sets]
    if position.at:
        if isinstance(canvas, LogCanvas):
            raise Problem("a point cannot be dragged on a log axis", "Plot the logarithms.")
        (x, y), track = (
            canvas.point(*position.at),
            sum((canvas.point(*each) for each in position.corners), ()),
        )
    else:
        _require(sets, len(track) // 2)
        segments = len(track) // 2 - 1
        along = segments * position.step / max(position.steps, 1)
        index = min(int(along), segments - 1)
        x0, y0, x1, y1 = track[2 * index : 2 * index + 4]
        x, y = x0 + (x1 - x0) * (along - index), y0 + (y1 - y0) * (along - index)
    canvas.knobs.append(Knob(x, y, size, sets, position, track))
    if label:
        canvas.loose_labels.append(beside((x, y), (0, -1), size + HALO + 1, label, "ink"))


def add_knobs_for(canvas: Canvas, sets: str, about: list[Point]) -> None:
    """For a panel that sets a slider and has no handle: one on its x axis, or round each centre."""
    if canvas.positions is None:
        return
    (low, high), (left, top, right, bottom) = canvas.positions[sets].ends, canvas.area
    if not about:
        track = canvas.point(low, 0)[0], bottom, canvas.point(high, 0)[0], bottom
        add_knob(canvas, sets, track, size=UNASKED)
    count = min(math.ceil((high - low) / DEGREES_A_POINT), 360)
    for x, y in (canvas.point(*centre) for centre in about):
        radius = max(min(x - left, right - x, y - top, bottom - y) - RADIUS, 3 * RADIUS)
        angles = [math.radians(low + (high - low) * k / count) for k in range(count + 1)]
        ring = [(x + radius * math.cos(a), y - radius * math.sin(a)) for a in angles]
        add_knob(canvas, sets, sum(ring, ()), size=UNASKED)
