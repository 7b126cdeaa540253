"""One run of digits and separators, such as 6,400 or 1.5e-3."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

MAX_DIGITS = 400
THIN = "\u2009\u202f\u200a\u2006"
SPACES = f" \xa0\u2007{THIN}"
DASHES = "-−–‐‑‒"

PATTERN = (
    rf"(?:[1-9]\d{{0,2}}(?:[{SPACES}'’]\d{{3}}(?!\d))+(?:[.,]\d+)?"
    r"|(?:\d+|(?<![\w.)\]])\.\d+)(?:[.,]\d+)*)"
    rf"(?:(?<=[.,]\d{{3}})(?:[{THIN}]\d{{1,3}}(?!\d))+)?"
    r"(?:[eE][-+−]?\d+(?!\w))?"
)

_UNSPACED = str.maketrans("", "", f"{SPACES}'’")
_SWAPPED = str.maketrans(".,", ",.")
_WELL_FORMED = re.compile(r"(\d*|[1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?(?:e([-+]?\d+))?")


class Numeral(NamedTuple):
    """`step` is the unit of the last printed place, and 0 for an integer.

    If `doubt` gives a reason, `value` means nothing.
    """

    value: Fraction
    step: Fraction = Fraction(0)
    doubt: str = ""
    spelled: bool = False


def unreadable(reason: str) -> Numeral:
    return Numeral(Fraction(0), doubt=reason)


@lru_cache(maxsize=4096)
def numeral(digits: str, decimal_comma: bool) -> Numeral:
    """`digits` matches PATTERN."""
    if len(digits) > MAX_DIGITS:
        return unreadable(f"it has over {MAX_DIGITS} digits")
    bare = digits.translate(_UNSPACED).lower().replace("−", "-")
    found = _WELL_FORMED.fullmatch(bare.translate(_SWAPPED) if decimal_comma else bare)
    if not found:
        mark = "comma" if decimal_comma else "point"
        return unreadable(f"its separators do not fit a language with a decimal {mark}")
    whole, decimals, power = found[1].replace(",", ""), found[2] or "", int(found[3] or 0)
    if len(whole) > 2 and whole[0] == "0":  # 01 is a label's way to write 1
        return unreadable("it starts with a zero, like two numbers run together")
    if abs(power) > MAX_DIGITS:
        return unreadable("its exponent is too large")
    if not decimals and not found[3]:
        return Numeral(Fraction(int(whole)))
    step = Fraction(10) ** (power - len(decimals))
    return Numeral(int(whole + decimals) * step, step)
