from itertools import product

from companion.core.controls.base import Control, Value, normalised
from companion.core.controls.ranges import MAX_GRID, Slider
from companion.core.numbers import TRUSTED_DIGITS, exactly
from companion.core.plot.shapes import Position
from companion.core.problems import Problem


class Point(Control):
    """A pair (x, y) that the reader drags. `x` and `y` are each (low, high, step)."""

    kind = "point"
    handled = True

    def __init__(self, label: str, x: tuple[float, ...], y: tuple[float, ...]) -> None:
        if not all(isinstance(each, tuple | list) and len(each) in (2, 3) for each in (x, y)):
            remedy = 'Write Point("Outlier", x=(0, 10, 0.5), y=(0, 5, 0.5)).'
            raise Problem(f"point '{label}' needs two ranges", remedy)
        self.label, self.x, self.y = label, Slider(label, *x), Slider(label, *y)
        if len(self.x) * len(self.y) >= 2**31:
            raise Problem(f"point '{label}' has too many places", "Use larger steps.")

    @property
    def is_folded(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self.x) * len(self.y)

    def __getitem__(self, index: int) -> Value:
        across, up = divmod(range(len(self))[index], len(self.y))
        return self.x[across], self.y[up]

    def find(self, text: str) -> Value | None:
        x, comma, y = normalised(text).strip("()[]").partition(",")
        found = self.x.find(x), self.y.find(y)
        numbers = tuple(each for each in found if isinstance(each, int | float))
        return numbers if comma and len(numbers) == 2 else None

    def extremes(self) -> list[Value]:
        return [(self.x[i], self.y[j]) for i in (0, -1) for j in (0, -1)]

    def grids(self, default: Value) -> list[list[Value]]:
        assert isinstance(default, tuple)
        xs, ys = self.x.grids(default[0]), self.y.grids(default[1])
        levels = range(max(len(xs), len(ys)))
        pairs = [(xs[min(n, len(xs) - 1)], ys[min(n, len(ys) - 1)]) for n in levels]
        return [list(product(*pair)) for pair in pairs if len(pair[0]) * len(pair[1]) <= MAX_GRID]  # type: ignore[arg-type]

    def display(self, value: Value) -> str:
        return exactly(value, TRUSTED_DIGITS)

    def coarsened(self, most: int) -> str:
        side = max(int(most**0.5), 2)
        return f"for x, {self.x.coarsened(side)}, and for y, {self.y.coarsened(side)}"

    def position(self, value: Value) -> Position:
        assert isinstance(value, tuple)
        across, corners = (
            self.x.position(value[0]),
            ((self.x.low, self.y.low), (self.x.high, self.y.high)),
        )
        return across._replace(text=self.display(value), at=(value[0], value[1]), corners=corners)

    def offer(self) -> str:
        return f"x,y with x from {self.x.offer()}, and y from {self.y.offer()}"
