"""A panel lays its marks out once, into shapes that any back end can draw."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from numpy.typing import ArrayLike

from companion.core.numbers import printed
from companion.core.plot.axes import canvas_for, draw_axes
from companion.core.plot.axis import Axis, covering
from companion.core.plot.canvas import Range
from companion.core.plot.clearance import leaders, settle
from companion.core.plot.clipping import OVERHANG, clipped
from companion.core.plot.group import values_of
from companion.core.plot.handle import add_knobs_for
from companion.core.plot.labels import ROW, text_width
from companion.core.plot.mark import Mark, flattened, point
from companion.core.plot.shapes import (
    HEIGHT,
    TALL,
    WIDTH,
    Box,
    Drawing,
    Knob,
    Label,
    Position,
    Shape,
)
from companion.core.problems import Problem

SMALLEST = 60
ORBIT_RADIUS = 9


class Plate(ABC):
    """One item of a figure: a panel, a table, or another library's figure."""

    main = True
    sets = ""

    @abstractmethod
    def lay_out(
        self, positions: Mapping[str, Position] | None = None, orbit: str = "", tall: bool = False
    ) -> Drawing:
        """For paper; or, given its controls' `positions`, for a page. There `orbit` turns the
        view, and a `tall` panel has the stage's whole height."""

    def leaves(self) -> list[Mark]:
        return []

    def handles(self) -> set[str]:
        return {name for mark in self.leaves() for name in mark.handles}

    def buttons(self) -> list[tuple[str, str]]:
        return [button for mark in self.leaves() for button in mark.buttons]

    def widen(self) -> None:  # noqa: B027
        """Makes room for marks that the author's ranges did not foresee."""


class Panel(Plate):
    """`x` and `y` are a range or a `plot.axis`; left out, they follow the data.

    Dragging along x moves the slider that it `sets`; with points to turn `about`, turning does.
    A figure's first panel is its `main` one, unless it says that it is not.
    """

    def __init__(
        self,
        *marks: Mark | Iterable[Mark],
        title: str = "",
        x: Axis | Range | None = None,
        y: Axis | Range | None = None,
        equal: bool = False,
        axes: bool = True,
        size: Range | None = None,
        sets: str = "",
        about: Iterable[ArrayLike] = (),
        main: bool = True,
    ) -> None:
        self.marks = flattened(marks, "a panel")
        if not self.marks:
            raise Problem("a panel starts with marks", "Write plot.panel(plot.line(x, y), ...).")
        self.title = printed(title)
        self.x, self.y = self._axis(x, 0), self._axis(y, 1)
        self.equal, self.axes, self.main = equal, axes, main
        self.size, self.sized = point((WIDTH, HEIGHT) if size is None else size), size is not None
        self.sets, self.about = sets, list(map(point, about))
        if (self.x.log and sets) or (equal and (self.x.log or self.y.log)):
            option = "sets" if self.x.log and sets else "equal"
            raise Problem(f"a panel with this log axis cannot take {option}=", "Leave it out.")
        if min(self.size) < SMALLEST:
            raise Problem(f"a panel is under {SMALLEST} pixels across", "Give it a larger size.")

    def leaves(self) -> list[Mark]:
        return [leaf for mark in self.marks for leaf in mark.leaves()]

    def lay_out(
        self, positions: Mapping[str, Position] | None = None, orbit: str = "", tall: bool = False
    ) -> Drawing:
        keyed = [mark for mark in self.leaves() if mark.key]
        size = self._tall_size() if tall and not self.sized else self.size
        canvas = canvas_for(self._area(size, bool(self.title) + bool(keyed)), self.x, self.y)
        canvas.positions = positions
        backdrop: list[Shape] = []
        if self.axes:
            rules, ticks = draw_axes(canvas.area, self.x, self.y, self.equal)
            backdrop += rules
            canvas.fixed_labels += ticks
        if self.title:
            canvas.fixed_labels.append(Label(1, ROW / 2, self.title, "ink", "start", "title"))
        x, y = 7.0, ROW * (bool(self.title) + 0.5)
        for mark in keyed:
            for swatch, words in mark.legend():
                backdrop.append(swatch(x, y))
                canvas.fixed_labels.append(Label(x + 10, y, words, mark.tone, "start"))
                x += text_width(words) + 28
        for mark in self.marks:
            mark.draw(canvas)
        if self.sets and self.sets not in self.handles():
            add_knobs_for(canvas, self.sets, self.about)
        if orbit and positions:
            x, y = (side - 2 * ORBIT_RADIUS for side in size)
            canvas.knobs.append(Knob(x, y, ORBIT_RADIUS, orbit, positions[orbit], ()))
        in_the_way: list[Shape | Knob] = [*canvas.shapes, *canvas.knobs]
        labels = settle(canvas.fixed_labels, canvas.loose_labels, in_the_way, size)
        backdrop += leaders(labels[len(canvas.fixed_labels) :], canvas.shows)
        live = ("" if positions is None else self.sets, tuple(canvas.knobs), tuple(canvas.targets))
        clip, marks, front = clipped(canvas.shapes, canvas.area, self.axes)
        return Drawing(backdrop, clip, marks, labels, size, *live, front)

    def widen(self) -> None:
        for dimension, name in enumerate("xy"):
            axis: Axis = getattr(self, name)
            values = values_of(self.leaves(), "extent", dimension)
            values = values[values > 0] if axis.log else values
            (low, high), slack = axis.range, (axis.range[1] - axis.range[0]) / 100
            lowest = low * 0.99 if axis.log else low - slack
            if values.size and (values.min() < lowest or values.max() > high + slack):
                low, high = min(low, values.min()), max(high, values.max())
                setattr(
                    self,
                    name,
                    axis.over(
                        covering(low, high).range if self.axes and not axis.log else (low, high)
                    ),
                )

    def _ranges(self) -> tuple[Range, Range]:
        return self.x.range, self.y.range

    def _axis(self, given: Axis | Range | None, dimension: int) -> Axis:
        if given is not None:
            return given if isinstance(given, Axis) else Axis(*given)
        values = values_of(self.leaves(), "reach", dimension)
        return covering(float(values.min()), float(values.max())) if values.size else Axis(0, 1)

    def _tall_size(self) -> Range:
        (left, right), (bottom, top) = self._ranges()
        usable = WIDTH * (top - bottom) / (right - left) if self.equal else TALL
        return WIDTH, int(min(max(usable, HEIGHT), TALL) + 0.01)

    def _area(self, size: Range, rows_above: int) -> Box:
        width, height = size
        left, top, right, bottom = 1.0, ROW * rows_above + 4.0, width - 1, height - 1
        if self.axes:
            left += max((text_width(text) + 8 for _, text in self.y.ticks), default=OVERHANG)
            top += 6 + ROW * bool(self.y.label)
            right -= max(OVERHANG, text_width(self.x.ticks[-1][1]) / 2 if self.x.ticks else 0)
            bottom -= ROW * (bool(self.x.ticks) + bool(self.x.label)) + 3
        for mark in self.leaves():
            if mark.margin_label:
                right = min(right, width - 10 - min(text_width(mark.margin_label), width / 3))
        if self.equal:
            x_span, y_span = (high - low for low, high in self._ranges())
            scale = min((right - left) / x_span, (bottom - top) / y_span)
            spare_x, spare_y = right - left - scale * x_span, bottom - top - scale * y_span
            left, right = left + spare_x / 2, right - spare_x / 2
            top, bottom = top + spare_y / 2, bottom - spare_y / 2
        return Box(left, top, right, bottom)
