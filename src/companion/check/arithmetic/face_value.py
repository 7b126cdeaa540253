"""Judges a page's sums as a reader with a calculator does: each operand at face value.

A manuscript's inputs may have been rounded. Our pages can print better.
"""

from collections.abc import Iterator
from typing import NamedTuple

from companion.check.arithmetic.equalities import Equality
from companion.check.arithmetic.sums import equalities
from companion.check.arithmetic.verdicts import judged, stretch
from companion.check.arithmetic.weighing import Item, rounded_inputs
from companion.check.findings import Stretch
from companion.check.manuscript import Manuscript
from companion.core.language import current_language
from companion.core.numbers import DIGITS
from companion.core.reading import Tokens


class Slip(NamedTuple):
    """`working` gives `recomputed`, not `result`. If `by_a_zero`, it does round to the result,
    but not to the three digits that the result has if a final 0 was left off."""

    working: Stretch
    result: Stretch
    recomputed: str
    by_a_zero: bool


def slips(text: Manuscript, false_sums: list[str]) -> Iterator[Slip]:
    tokens = Tokens(text.text, current_language.get().decimal_comma)
    for at, equality in equalities(text, tokens, false_sums):
        if isinstance(equality, Equality) and "≈" not in text.text[at.start : at.end]:
            working, _, items = equality
            for item in items:
                by_a_zero = _lacks_digits(item) and bool(rounded_inputs(working, DIGITS))
                if by_a_zero or item.fit == "off" or (item.fit == "inputs" and item.digits):
                    number = judged(text, tokens, item)
                    yield Slip(
                        stretch(text, tokens, working), number.at, number.recomputed, by_a_zero
                    )


def _lacks_digits(item: Item) -> bool:
    if item.fit not in ("rounds", "coarse") or not item.digits:
        return False
    shown, step = item.digits.value, item.digits.step or 1
    missing = DIGITS - len(str(int(shown / step)))
    return missing > 0 and abs(abs(item.value) - shown) * 10**missing > step / 2
