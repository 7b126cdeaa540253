"""Buttons: places in a figure where a tap chooses a control's value. They draw nothing."""

from collections.abc import Iterable, Iterator

from numpy.typing import ArrayLike

from companion.core.plot.bodies import points_in_space
from companion.core.plot.canvas import Canvas
from companion.core.plot.mark import Mark, columns, point
from companion.core.plot.scene import Body, Piece, Seen
from companion.core.plot.shapes import Box, Point, Target
from companion.core.problems import Problem


class Buttons(Mark):
    """Boxes, `size` across in data units. Each `sets` a control to one of the `values`."""

    def __init__(
        self,
        sets: str,
        x: ArrayLike,
        y: ArrayLike,
        values: Iterable[object],
        *,
        size: ArrayLike = (1, 1),
    ) -> None:
        super().__init__("ink")
        (self.x, self.y), self.size = columns(x, y), point(size)
        self.buttons = _buttons(sets, values, len(self.x))

    def reach(self) -> tuple[ArrayLike, ArrayLike]:
        return self.x, self.y

    def draw(self, canvas: Canvas) -> None:
        for x, y, button in zip(self.x, self.y, self.buttons, strict=True):
            _add(canvas, canvas.point(x, y), self.size, button)


class Studs(Body):
    """Buttons in a scene. Only those in front of the origin can be tapped."""

    def __init__(
        self, sets: str, points: ArrayLike, values: Iterable[object], *, size: float = 0.2
    ) -> None:
        self.points, self.size = points_in_space(points), point((size, size))
        self.buttons = _buttons(sets, values, len(self.points))

    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]:
        nearest_last = sorted(zip(seen, self.buttons, strict=True), key=lambda each: each[0][2])
        for (x, y, depth), button in nearest_last:
            if depth > 0:
                _add(canvas, (x, y), self.size, button)
        return iter(())


def _buttons(sets: object, values: Iterable[object], count: int) -> tuple[tuple[str, str], ...]:
    if not isinstance(sets, str):
        raise Problem("buttons start with their control's name", 'Put it in quotes, as "angle".')
    buttons = tuple([(sets, str(value)) for value in values])
    if len(buttons) != count:
        cause = f"there are {count} buttons, and values for {len(buttons)}"
        raise Problem(cause, "Give each button one of its control's values.")
    return buttons


def _add(canvas: Canvas, middle: Point, size: Point, button: tuple[str, str]) -> None:
    if canvas.positions is not None:
        (x, y), across, down = middle, size[0] * canvas.x_scale / 2, size[1] * -canvas.y_scale / 2
        canvas.targets.append(Target(Box(x - across, y - down, x + across, y + down), sets=button))
