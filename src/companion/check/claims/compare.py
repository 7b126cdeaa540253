"""Does a printed number agree with a computed one, and what should it have been?"""

import math
from fractions import Fraction

from companion.check.claims.cue import Scalar
from companion.core.numbers import DIGITS, TRUSTED_DIGITS, exactly
from companion.core.reading import Reading

HEDGES = ("about", "approximately", "roughly", "around", "nearly", "almost", "≈", "~")
_SWAPPED = str.maketrans(",.", "\u202f,")


def agrees(reading: Reading, value: Scalar, hedged: bool = False) -> bool:
    """`hedged` says that a word like "about" stands before the number."""
    real, imag = (value.real, value.imag) if isinstance(value, complex) else (value, 0)
    return _agrees(reading.real, reading.step, _trusted(real), hedged) and _agrees(
        reading.imag, reading.imag_step, _trusted(imag), hedged
    )


def _trusted(value: int | float | Fraction) -> Fraction:
    if isinstance(value, float) and not value.is_integer():
        return Fraction(f"{value:.{TRUSTED_DIGITS}g}")
    return Fraction(value)


def _agrees(shown: Fraction, step: Fraction, value: Fraction, hedged: bool) -> bool:
    error = abs(shown - value)
    if not error or step:
        return error <= step / 2  # a tie may be rounded either way
    if shown.denominator > 1:
        return error <= abs(value) * Fraction(10) ** (1 - TRUSTED_DIGITS)
    digits = str(abs(shown))
    zeros = len(digits) - len(digits.rstrip("0"))
    if hedged:
        return error <= Fraction(10 ** min(zeros, len(digits) - 1), 2)
    # "2" for 2.4 is taken for a mistake, but the slide itself prints 1,234.5 as 1,230.
    if value.denominator == 1 or len(digits) < DIGITS:
        return False
    return error <= Fraction(10 ** min(zeros, len(digits) - DIGITS), 2)


def corrected(value: Scalar, reading: Reading | None, typed: str, decimal_comma: bool) -> str:
    """`value` as the slide prints it, or with more digits if the book, in `typed`, has more."""
    step = max(reading.step, reading.imag_step) if reading else 0
    suffix = ""
    if typed.endswith("%"):
        value, step, suffix = value * 100, step * 100, "%"
    if isinstance(value, Fraction) and (step or suffix):
        value = float(value)
    digits = DIGITS
    if step and value and not isinstance(value, int):
        size = math.hypot(value.real, value.imag)
        places = math.log10(size) - math.log10(step.numerator) + math.log10(step.denominator)
        digits = max(DIGITS, math.floor(places + 1e-9) + 1)
    text = exactly(value, digits)
    return (text.translate(_SWAPPED) if decimal_comma else text) + suffix
