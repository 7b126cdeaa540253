"""An axis: a range, a name and ticks."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from companion.core.language import Language, current_language
from companion.core.numbers import TRUSTED_DIGITS, printed, real, times_ten
from companion.core.plot.mark import point
from companion.core.problems import Problem

TINY = 1e-280  # the scale of a smaller range would overflow
Ticks = tuple[tuple[float, str], ...]


@dataclass(init=False, unsafe_hash=True)
class Axis:
    """`ticks` lists positions, or maps them to names. `unit` follows each tick's number."""

    range: tuple[float, float]
    label: str
    ticks: Ticks
    named: bool
    unit: str
    log: bool

    def __init__(
        self,
        low: float,
        high: float,
        label: str = "",
        *,
        ticks: Iterable[float] | Mapping[float, str] | None = None,
        unit: str = "",
        log: bool = False,
    ) -> None:
        self.range = low, high = point((low, high))
        if low >= high:
            raise Problem(
                f"an axis cannot run from {low:g} to {high:g}", "Put the lower end first."
            )
        if log and low <= 0:
            raise Problem(f"a log axis cannot start at {low:g}", "Start it above 0.")
        self.label, self.unit, self.log = printed(label), unit, log
        self.named = isinstance(ticks, Mapping)
        if isinstance(ticks, Mapping):
            self.ticks = tuple((float(at), printed(name)) for at, name in ticks.items())
        elif log:
            inside = [
                at for at in (decades(low, high) if ticks is None else ticks) if low <= at <= high
            ]
            names = [name.removeprefix("1 × ") + unit for name in _in_one_notation(inside)]
            self.ticks = tuple(zip(map(float, inside), names, strict=True))
        else:
            positions = None if ticks is None else tuple(ticks)
            self.ticks = _numbered(low, high, positions, unit, current_language.get())

    def over(self, span: tuple[float, float]) -> "Axis":
        """One that had no numbers gets none: its units may not be those of the labels."""
        return Axis(
            *span,
            self.label,
            ticks=dict(self.ticks) if self.named else None if self.ticks else (),
            unit=self.unit,
            log=self.log,
        )


def covering(low: float, high: float) -> Axis:
    """The smallest axis with round ends that holds the data."""
    if high - low <= 1e-9 * max(abs(low), abs(high), TINY):
        margin = abs(low) / 2 if abs(low) > TINY else 1.0
        low, high = low - margin, high + margin
    step = _round_step(high - low)
    return Axis(math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step)


def decades(low: float, high: float, most: int = 6) -> list[float]:
    """Round numbers for a log scale: 1, 2 and 5 over a short range, and otherwise powers of ten."""
    first, last = math.floor(math.log10(low) + 1e-9), math.ceil(math.log10(high) - 1e-9)
    powers = range(last, first - 1, -math.ceil((last - first + 1) / most))
    leads = (5, 2, 1) if 3 * (last - first) < most else (1,)
    found = [float(f"{lead}e{power}") for power in powers for lead in leads]
    return [at for at in reversed(found) if low <= at <= high]


def _in_one_notation(values: list[float], language: Language | None = None) -> list[str]:
    """If one needs a power of ten, all get theirs, so that they can be compared at a glance."""
    names = [real(value, TRUSTED_DIGITS, language) for value in values]
    if any("×" in name for name in names):
        for index, value in enumerate(values):
            leading, _, power = f"{value:.{TRUSTED_DIGITS - 1}e}".partition("e")
            if not 0 <= int(power) <= 1:
                names[index] = real(float(leading), TRUSTED_DIGITS, language) + times_ten(
                    int(power)
                )
    return names


def _round_step(span: float) -> float:
    """1, 2 or 5 times a power of ten, giving at most six intervals."""
    power = 10.0 ** math.floor(math.log10(span / 6))
    return next(power * m for m in (1, 2, 5, 10) if span / (power * m) <= 6 + 1e-9)


@lru_cache(maxsize=256)
def _numbered(
    low: float, high: float, positions: tuple[float, ...] | None, unit: str, language: Language
) -> Ticks:
    if positions is None:
        step = _round_step(high - low)
        first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
        positions = tuple(index * step for index in range(first, last + 1))
    slack = (high - low) * 1e-9
    inside = [float(at) for at in positions if low - slack <= at <= high + slack]
    names = _in_one_notation([at if abs(at) > slack else 0 for at in inside], language)
    return tuple(zip(inside, [name + unit for name in names], strict=True))
