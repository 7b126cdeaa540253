"""How a claim says that the book rounds: {n to 100}, {n down to 2 digits}, {n ± 5%}."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from companion.core.problems import Problem
from companion.core.reading import read

_STATED = re.compile(
    r"(?:\s(?P<way>(?:down\s+|up\s+)?to)\s|±|\+/-)\s*(?P<size>[^'\"]*?)\s*(?P<digits>digits?)?\s*$",
    re.IGNORECASE,
)
_MAX_DIGITS = 12
_HALF = Fraction(1, 2)


class Tolerance(NamedTuple):
    size: Fraction
    relative: bool

    def allows(self, shown: Fraction, value: Fraction) -> bool:
        return abs(shown - value) <= self.size * (abs(value) if self.relative else 1)


class Rounded(NamedTuple):
    """To a multiple of `size`, or to so many significant `digits`. Down is towards zero."""

    way: str
    size: Fraction
    digits: bool

    def allows(self, shown: Fraction, value: Fraction) -> bool:
        return shown in self.results(value)

    def results(self, value: Fraction) -> list[Fraction]:
        """Two, since a tie may go either way."""
        step = self.size
        if self.digits and value:
            power = math.log10(abs(value.numerator)) - math.log10(value.denominator)
            step = Fraction(10) ** (math.floor(power + 1e-14) + 1 - int(self.size))
        steps = abs(value) / step
        counts = {
            "to": [math.floor(steps + _HALF), math.ceil(steps - _HALF)],
            "down": [math.floor(steps)],
            "up": [math.ceil(steps)],
        }
        return [count * (-step if value < 0 else step) for count in counts[self.way]]


Precision = Tolerance | Rounded | None


def split_precision(placeholder: str, decimal_comma: bool) -> tuple[str, Precision]:
    """The expression, and what is stated after it. None of these endings is Python."""
    stated = _STATED.search(placeholder)
    if not stated:
        return placeholder, None
    sizes = [
        items[0]
        for comma in (decimal_comma, False)
        if len(items := read(stated["size"], comma)) == 1 and not items[0].doubt
    ]
    size = sizes[0].real if sizes else Fraction(0)
    expression = placeholder[: stated.start()]
    if size > 0 and not stated["way"] and not stated["digits"]:
        return expression, Tolerance(size, stated["size"].endswith("%"))
    if size > 0 and stated["way"] and (not stated["digits"] or size in range(_MAX_DIGITS + 1)):
        return expression, Rounded(stated["way"].lower().split()[0], size, bool(stated["digits"]))
    remedy = "Write one like {n to 100}, {n to 2 digits}, {n down to 0.1}, {n ± 0.5} or {n ± 2%}."
    raise Problem(f"cannot read the precision '{stated[0].strip()}'", remedy)
