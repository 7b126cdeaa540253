"""Does a printed number agree with a computed one, and what should it have been?"""

import math
import re
from fractions import Fraction

from companion.check.claims.cue import Scalar
from companion.check.claims.precision import Precision, Rounded
from companion.core.numbers import DIGITS, SUPERSCRIPTS, TRUSTED_DIGITS, exactly
from companion.core.reading import Reading

ROUGH = Fraction(15, 100)  # the share by which a round number, such as "about 1,000", may be off
ROUGH_FRACTION = Fraction(1, 20)
_E_NOTATION = re.compile(r"\d[eE][-+−]?\d")
_SUFFIX = re.compile(r"(?<=\d)\D+$")


def agrees(
    reading: Reading, value: Scalar, hedged: bool = False, precision: Precision = None
) -> bool:
    """`hedged` says that a word like "about" goes with the number."""
    real, imag = (value.real, value.imag) if isinstance(value, complex) else (value, 0)
    parts = (reading.real, reading.step, real), (reading.imag, reading.imag_step, imag)
    if precision:
        return all(precision.allows(shown, _trusted(part)) for shown, _, part in parts)
    unit = reading.step
    power = reading.times_ten or unit > reading.scale == 1
    if power and abs(reading.real) == unit and abs(Fraction(real)) < (1 - ROUGH) * unit:
        return False  # to one digit, 510 is 5 × 10² and not 1 × 10³
    return all(
        shown == part or _agrees(shown, step, _trusted(part), reading.scale, hedged)
        for shown, step, part in parts
    )


def unscaled(reading: Reading) -> Reading:
    """As if its suffix were a unit."""
    scale = reading.scale
    step = reading.step / scale if reading.step != scale else Fraction(0)
    return reading._replace(real=reading.real / scale, step=step, scale=Fraction(1))


def converted(value: Scalar, ratio: Fraction) -> Scalar:
    """In another unit. A whole number stays one only if it is still whole."""
    if ratio == 1 or isinstance(value, complex):
        return value if ratio == 1 else value * float(ratio)
    result = _trusted(value) * ratio
    return int(result) if result.denominator == 1 and result < 10**9 else float(result)


def _trusted(value: int | float | Fraction) -> Fraction:
    if isinstance(value, float) and not value.is_integer():
        return Fraction(f"{value:.{TRUSTED_DIGITS}g}")
    return Fraction(value)


def _agrees(
    shown: Fraction, step: Fraction, value: Fraction, scale: Fraction, hedged: bool
) -> bool:
    error = abs(shown - value)
    if not error:
        return True
    if step and step != scale:
        return error <= step / 2  # a tie may be rounded either way
    count = abs(shown) / scale
    if count.denominator > 1:
        if hedged:
            return error <= scale * min(
                ROUGH * count, ROUGH_FRACTION, Fraction(1, count.denominator) / 2
            )
        return error <= (step / 2 or abs(value) * Fraction(10) ** (1 - TRUSTED_DIGITS))
    digits = str(count)
    zeros = len(digits) - len(digits.rstrip("0"))
    if hedged or step:
        unit = scale * 10 ** min(zeros * hedged, len(digits) - 1)
        # 510 rounds to one thousand, but nobody would call it that.
        plain = (step or not shown) and unit <= min(scale, 1)  # 2%, or about 0
        return error <= (unit / 2 if plain else min(unit / 2, ROUGH * abs(shown)))
    # "2" for 2.4 is a mistake, but the slide itself prints 2.001 as 2, and 1,234.5 as 1,230.
    if value.denominator == 1 or not shown:
        return False
    return error <= Fraction(10) ** min(zeros, len(digits) - DIGITS) / 2


def as_stated(value: Scalar, precision: Precision) -> Scalar:
    """What the book should print, if the claim says how it rounds."""
    if not isinstance(precision, Rounded) or isinstance(value, complex):
        return value
    result = precision.results(_trusted(value))[0]
    return int(result) if result.denominator == 1 else float(result)


def corrected(value: Scalar, reading: Reading | None, typed: str) -> str:
    """`value` as the slide prints it, or with more digits if the book, in `typed`, has more."""
    if reading and isinstance(value, float) and (reading.times_ten or _E_NOTATION.search(typed)):
        return _scientific(value, reading)
    step = max(reading.step, reading.imag_step) if reading else 0
    suffix, ending = "", _SUFFIX.search(typed)
    if typed.endswith("%"):
        value, step, suffix = value * 100, step * 100, "%"
    elif reading and reading.scale != 1 and ending and _is_of_its_size(value, reading):
        value, step, suffix = value / reading.scale, step / reading.scale, ending[0]
    if isinstance(value, Fraction) and (step or suffix):
        value = float(value)
    digits = DIGITS
    if step and value and not isinstance(value, int):
        size = math.hypot(value.real, value.imag)
        places = math.log10(size) - math.log10(step.numerator) + math.log10(step.denominator)
        digits = max(DIGITS, math.floor(places + 1e-9) + 1)
    return exactly(value, digits) + suffix


def _scientific(value: float, reading: Reading) -> str:
    """With as many digits as are printed, even if the printed exponent is far out."""
    digits = len(str(round(abs(reading.real) / reading.step))) if reading.step else DIGITS
    digits = min(max(digits, DIGITS), TRUSTED_DIGITS)
    power = int(f"{value:.{digits - 1}e}".partition("e")[2])
    leading = exactly(float(Fraction(value) / Fraction(10) ** power), digits)
    return leading + f" × 10{str(power).translate(SUPERSCRIPTS)}" * bool(power)


def _is_of_its_size(value: Scalar, reading: Reading) -> bool:
    """Then the correction keeps the book's suffix: 4.3 million for 4.2 million."""
    size = value if isinstance(value, Fraction | int) else math.hypot(value.real, value.imag)
    return abs(reading.real) / 30 < max(size, -size) < abs(reading.real) * 30
