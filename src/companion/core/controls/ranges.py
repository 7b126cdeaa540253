"""Controls over a range of numbers."""

import math

from companion.core.controls.base import Control, Value, is_number, number_in
from companion.core.numbers import TRUSTED_DIGITS
from companion.core.plot.shapes import Position
from companion.core.problems import Problem

MAX_STEPS = 1_000_000
MAX_GRID = 400
PLAY_STRIDES = 8


class Slider(Control):
    """From `low` to `high` inclusive. Gives ints if all three numbers are ints, else floats.

    With `drag="x"` or `"y"`, dragging across the figure moves it too.
    """

    kind = "slider"
    handled = True

    def __init__(
        self, label: str, low: float, high: float, step: float = 1, *, drag: str = ""
    ) -> None:
        numbers = (low, high, step)
        if not isinstance(label, str) or not all(is_number(number) for number in numbers):
            raise Problem("a slider needs a label and two numbers", 'Write Slider("Angle", 0, 90).')
        if low >= high or step <= 0:
            raise Problem(
                f"slider '{label}' cannot run from {low} to {high} in steps of {step}",
                "Put the lower end first and make the step positive.",
            )
        steps = (high - low) / step
        if steps > MAX_STEPS:
            raise Problem(f"slider '{label}' has over {MAX_STEPS:,} steps", "Use a larger step.")
        if not math.isclose(steps, round(steps), rel_tol=1e-9):
            raise Problem(
                f"slider '{label}' does not reach {high} from {low} in steps of {step}",
                "Give it a step= that divides its range.",
            )
        if drag not in ("", "x", "y"):
            raise Problem(f"slider '{label}' has drag={drag!r}", 'Write drag="x" or drag="y".')
        self.drag = drag
        self.label, self.low, self.high, self.step = label, low, high, step
        self._count = round(steps) + 1
        self._whole = all(isinstance(number, int) for number in numbers)
        self._decimals = TRUSTED_DIGITS - math.ceil(math.log10(max(abs(low), abs(high))))
        # Playing takes `seconds_each` for a stride, and jumps by strides if motion is reduced.
        self.stride = step * math.ceil((self._count - 1) / PLAY_STRIDES)
        self.seconds_each: float = 0.8

    @property
    def widest(self) -> int:
        """The most characters that a value takes."""
        return max(len(self.display(self[index])) for index in (0, 1, -2, -1))

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> int | float:
        value = self.low + range(self._count)[index] * self.step
        # Rounding makes the third step of 0.1 exactly 0.3; adding 0.0 turns -0.0 into 0.0.
        return value if self._whole else round(float(value), self._decimals) + 0.0

    def find(self, text: str) -> Value | None:
        typed = number_in(text)
        if typed is None or not self.low - self.step < typed < self.high + self.step:
            return None
        position = (typed - self.low) / self.step
        index = round(position)
        return self[index] if 0 <= index < self._count and abs(position - index) < 1e-5 else None

    def position(self, value: Value) -> Position:
        assert isinstance(value, int | float)
        step, ends = round((value - self.low) / self.step), (self.low, self.high)
        return Position(self.label, step, self._count - 1, self.display(value), ends)

    def extremes(self) -> list[Value]:
        return [self[0], self[-1]]

    def grids(self, default: Value) -> list[list[Value]]:
        """The ends, then multiples of ever smaller round numbers, then every step."""
        span = self.high - self.low
        top = math.floor(math.log10(span))
        spacings = [m * 10.0**power for power in range(top, top - 3, -1) for m in (5, 2, 1)]
        if self._whole and span % 45 == 0 and 90 <= span <= 720:  # degrees, most likely
            spacings = [90, 45, 15, 5]
        grids = [{default, *self.extremes()}]
        for spacing in spacings:
            multiples = range(math.ceil(self.low / spacing), math.floor(self.high / spacing) + 1)
            found = {self.find(str(k * spacing)) for k in multiples if spacing >= self.step}
            grids.append(grids[0] | {value for value in found if value is not None})
        grids.append(set(self) if len(self) <= MAX_GRID else set())
        sizes = [len(grid) for grid in grids]
        return [
            sorted(grid)
            for index, grid in enumerate(grids)
            if max(sizes[:index], default=0) < len(grid) <= MAX_GRID
        ]

    def coarsened(self, most: int) -> str:
        steps = self._count - 1
        fewer = next(n for n in range(max(min(most - 1, steps), 1), 0, -1) if steps % n == 0)
        return f"write step={self.step * (steps // fewer):.12g}"

    def offer(self) -> str:
        return f"{self.low} to {self.high} in steps of {self.step}"


class Timeline(Slider):
    """From 0 to `moves`, in fiftieths. It can be played, or stepped a whole move at a time."""

    kind = "timeline"

    def __init__(self, label: str, moves: int, *, seconds_each: float = 1) -> None:
        super().__init__(label, 0, moves, step=0.02)
        if not is_number(seconds_each) or seconds_each <= 0:
            raise Problem(f"timeline '{label}' cannot play at that pace", "Give it some seconds.")
        self.stride, self.seconds_each = 1, seconds_each

    def coarsened(self, most: int) -> str:
        return "make it a Slider of whole moves"

    def grids(self, default: Value) -> list[list[Value]]:
        """Each holds every whole move, so that the step buttons work before Python arrives."""
        grids = [{default, *list(self)[::skip]} for skip in (50, 25, 5, 1)]
        return [sorted(grid) for grid in grids if len(grid) <= MAX_GRID]


class Seed(Slider):
    """A whole number to type, with a button that moves on to the next."""

    kind = "seed"

    def __init__(self, label: str, button: str = "", *, count: int = 10_000) -> None:
        super().__init__(label, 0, count - 1)
        self.button = button

    def coarsened(self, most: int) -> str:
        return f"write count={most}"

    def grids(self, default: Value) -> list[list[Value]]:
        """What the button reaches first."""
        assert isinstance(default, int)
        return [
            [(default + k) % len(self) for k in range(min(count, len(self)))]
            for count in (2, 4, 10, 50)
        ]
