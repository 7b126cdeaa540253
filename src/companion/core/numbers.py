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


def printed(value: object, digits: int = DIGITS, *, origin: Origin | None = None) -> str:
    """A number, or a sequence of them in brackets, as the book prints it. Text is unchanged."""
    if isinstance(value, float):  # numpy's own are floats too
        return real(denoised(float(value), origin), digits)
    if isinstance(value, str):
        return value
    if isinstance(value, _NUMPY) and isinstance(value := value.tolist(), float):
        return real(denoised(value, origin), digits)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}".replace("-", MINUS)
    if isinstance(value, complex):
        return _complex(denoised_number(value, origin), digits)
    if isinstance(value, _SEQUENCES):
        return f"({', '.join([printed(item, digits, origin=origin) for item in value])})"
    if hasattr(value, "denominator"):
        return str(value).replace("-", MINUS)
    raise Problem(
        f"cannot print {'None' if value is None else 'a ' + type(value).__name__}",
        "Print a number, text, or a list of them.",
    )


def exactly(value: object, digits: int = DIGITS) -> str:
    """As `printed`, but nothing is taken for rounding error."""
    if isinstance(value, _NUMPY):
        value = value.tolist()
    if isinstance(value, _SEQUENCES):
        return f"({', '.join([exactly(item, digits) for item in value])})"
    if isinstance(value, complex):
        return _complex(value, digits)
    return real(value, digits) if isinstance(value, float) else printed(value, digits)


def real(value: float, digits: int = DIGITS, language: Language | None = None) -> str:
    return _real(value, digits, language or current_language.get())


@lru_cache(maxsize=4096)  # frames print the same few numbers many times
def _real(value: float, digits: int, language: Language) -> str:
    return language.signed(_significant(value, digits))


def _significant(value: float, digits: int) -> str:
    if not math.isfinite(value):
        raise Problem(f"a printed number is {value}", "Handle this case before printing it.")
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
        return f"{sign}{leading} × 10{str(exponent).translate(SUPERSCRIPTS)}"
    if exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{kept}"
    whole = int(kept[: exponent + 1].ljust(exponent + 1, "0"))
    return f"{sign}{whole:,}.{kept[exponent + 1 :]}".rstrip(".")


def _complex(value: complex, digits: int) -> str:
    real_part, imaginary = real(value.real, digits), real(abs(value.imag), digits)
    if imaginary == "0":
        return real_part
    imaginary = "i" if imaginary == "1" else f"{imaginary}i"
    if real_part == "0":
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
