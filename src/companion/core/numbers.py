"""The one number formatter, for pages, figures and reports."""

import cmath
import math
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.core.language import Language, current_language
from companion.core.noise import Origin, denoised, denoised_number
from companion.core.problems import Problem

Array = NDArray[Any]

DIGITS = 3
# Digits past these are rounding error: they differ between machines and must not decide a tie.
TRUSTED_DIGITS = 12
MINUS = "−"
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_NUMPY = (np.ndarray, np.generic)
_INEXACT = (float, complex, np.inexact)
_CONTAINERS = (list, tuple, dict)
_SEQUENCES = (list, tuple, range)


def printed(
    value: object,
    digits: int = DIGITS,
    *,
    decimals: int | None = None,
    origin: Origin | None = None,
) -> str:
    """A number, or a sequence of them in brackets, as the book prints it. Text is unchanged.

    With `decimals` it has just so many places, however many digits that makes.
    """
    if isinstance(value, float) and decimals is None:  # numpy's own are floats too
        return _real(denoised(float(value), origin), digits, current_language.get())
    if isinstance(value, str):
        return value
    if isinstance(value, _NUMPY):
        value = value.tolist()
    if isinstance(value, _SEQUENCES):
        return _tuple([printed(item, digits, decimals=decimals, origin=origin) for item in value])
    return exactly(denoised_number(value, origin), digits, decimals)


def exactly(value: Any, digits: int = DIGITS, decimals: int | None = None) -> str:
    """As `printed`, but nothing is taken for rounding error."""
    if isinstance(value, _NUMPY):
        value = value.tolist()
    language = current_language.get()
    if isinstance(value, float):
        return _real(value, digits, language) if decimals is None else fixed(value, decimals)
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return language.say("value.yes" if value else "value.no")
    if isinstance(value, _SEQUENCES):
        return _tuple([exactly(item, digits, decimals) for item in value])
    if isinstance(value, complex):
        return _complex(value, digits, decimals)
    if not hasattr(value, "denominator"):
        raise Problem(
            f"cannot print {'None' if value is None else 'a ' + type(value).__name__}",
            "Print a number, text, or a list of them.",
        )
    if decimals is not None:
        return fixed(value, decimals)
    whole = isinstance(value, int)
    return (language.signed(f"{value:,}") if whole else str(value)).replace("-", MINUS)


def _tuple(items: list[str]) -> str:
    return f"({current_language.get().separator.join(items)})"


def fixed(value: Any, decimals: int, language: Language | None = None) -> str:
    """A float, an int or a fraction, with its trailing zeros."""
    if type(decimals) is not int or not 0 <= decimals <= TRUSTED_DIGITS:
        remedy = f"Give a whole number from 0 to {TRUSTED_DIGITS}."
        raise Problem(f"cannot print {decimals!r} decimals", remedy)
    return _fixed(value, decimals, language or current_language.get())


@lru_cache(maxsize=1024, typed=True)
def _fixed(value: Any, decimals: int, language: Language) -> str:
    unit = 10**decimals
    if isinstance(value, float):  # by its decimal digits: a large one has other digits in binary
        _require_printable(value)
        most = TRUSTED_DIGITS - 1 if abs(value) * unit < 10 ** (TRUSTED_DIGITS - 1) else None
        mantissa, _, power = np.format_float_scientific(abs(value), most).partition("e")
        places = len(mantissa) - 2 - int(power)
        above, below = int(mantissa.replace(".", "")) * 10 ** max(-places, 0), 10 ** max(places, 0)
    else:
        above, below = abs(value).as_integer_ratio()
    units = (2 * above * unit + below) // (2 * below)  # halves go away from zero
    tail = f".{units % unit:0{decimals}}" if decimals else ""
    return language.signed(f"{MINUS if value < 0 and units else ''}{units // unit:,}{tail}")


def _require_printable(value: float) -> None:
    if not math.isfinite(value):
        raise Problem(f"a printed number is {value}", "Handle this case before printing it.")


def real(value: float, digits: int = DIGITS, language: Language | None = None) -> str:
    return _real(value, digits, language or current_language.get())


@lru_cache(maxsize=4096)  # frames print the same few numbers many times
def _real(value: float, digits: int, language: Language) -> str:
    return language.signed(_significant(value, digits))


def _significant(value: float, digits: int) -> str:
    _require_printable(value)
    size = abs(value)
    if size == 0:
        return "0"
    sign = MINUS if value < 0 else ""
    trusted = f"{size:.{TRUSTED_DIGITS - 1}e}"
    if size < 1e9 and float(trusted).is_integer():
        return f"{sign}{round(size):,}"

    # Round the decimal digits, not the binary value, so that halves go away from zero.
    mantissa, _, power = trusted.partition("e")
    digits = min(digits, TRUSTED_DIGITS)
    dropped = 10 ** (TRUSTED_DIGITS - digits)
    kept = str((int(mantissa.replace(".", "")) + dropped // 2) // dropped)
    exponent = int(power) + len(kept) - digits
    kept = kept.rstrip("0")

    if not -5 < exponent < 9:
        leading = f"{kept[0]}.{kept[1:]}".rstrip(".")
        return sign + leading + times_ten(exponent)
    if exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{kept}"
    whole = int(kept[: exponent + 1].ljust(exponent + 1, "0"))
    return f"{sign}{whole:,}.{kept[exponent + 1 :]}".rstrip(".")


def times_ten(exponent: int) -> str:
    return f" × 10{str(exponent).translate(SUPERSCRIPTS)}"


def _complex(value: complex, digits: int, decimals: int | None) -> str:
    real_part, imaginary = (exactly(x, digits, decimals) for x in (value.real, abs(value.imag)))
    if not imaginary.strip("0.,"):
        return real_part
    imaginary = "i" if imaginary == "1" else f"{imaginary}i"
    if not real_part.strip("0.,"):
        return MINUS + imaginary if value.imag < 0 else imaginary
    return f"{real_part} {MINUS if value.imag < 0 else '+'} {imaginary}"


def require_finite(name: str, value: Any) -> None:
    """Pyodide ignores `np.errstate`, so NaN and infinity are looked for, not trapped."""
    if isinstance(value, _INEXACT):
        finite = cmath.isfinite(value)
    elif isinstance(value, np.ndarray):
        finite = value.dtype.kind not in "fc" or np.count_nonzero(np.isfinite(value)) == value.size
    else:
        if isinstance(value, _CONTAINERS):
            for item in value.values() if isinstance(value, dict) else value:
                require_finite(name, item)
        return
    if not finite:
        raise Problem(
            f"{name} is {'NaN' if np.isnan(value).any() else 'infinite'}",
            "Look for a division by zero, or the root or logarithm of a number out of range.",
        )
