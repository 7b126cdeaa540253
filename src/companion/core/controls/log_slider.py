import math

from companion.core.controls.base import Value, is_number
from companion.core.controls.options import Choice
from companion.core.problems import Problem

MOST_PER_DECADE = 50


class LogSlider(Choice):
    """From `low` to `high`, in `per_decade` equal ratios to each factor of ten.

    Values between the ends have two digits, or three if the steps are fine. They are ints if both
    ends are.
    """

    kind = "log-slider"
    most = 1000

    def __init__(self, label: str, low: float, high: float, per_decade: int = 10) -> None:
        if not (is_number(low) and is_number(high) and 0 < low < high):
            remedy = 'Give two numbers above 0, the lower first, as in LogSlider("Rate", 0.001, 1).'
            raise Problem(f"log slider '{label}' cannot run from {low} to {high}", remedy)
        if per_decade not in range(1, MOST_PER_DECADE + 1):
            cause = f"log slider '{label}' has per_decade={per_decade}"
            raise Problem(cause, f"Give a whole number from 1 to {MOST_PER_DECADE}.")
        self._decades = math.log10(high) - math.log10(low)
        first, digits = math.floor(per_decade * math.log10(low)), 1 + (per_decade > 20)
        powers = range(first, math.ceil(per_decade * math.log10(high)))
        between = [float(f"{10 ** (power / per_decade):.{digits}e}") for power in powers]
        number = round if isinstance(low, int) and isinstance(high, int) else float
        super().__init__(
            label, sorted({number(at) for at in (low, high, *between) if low <= at <= high})
        )

    def extremes(self) -> list[Value]:
        return [self[0], self[-1]]

    def grids(self, default: Value) -> list[list[Value]]:
        skips = [skip for skip in (10, 5, 2) if skip < len(self)]
        return [
            list(dict.fromkeys([default, *self.options[::skip], self[-1]])) for skip in (*skips, 1)
        ]

    def coarsened(self, most: int) -> str:
        return f"write per_decade={max(int((most - 2) / self._decades), 1)}"

    def offer(self) -> str:
        return (
            f"{self[0]} to {self[-1]}, by way of {', '.join(map(str, self.options[1:4]))} and so on"
        )
