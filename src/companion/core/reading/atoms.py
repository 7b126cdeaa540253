"""A reading, and the single numerals that one is built from."""

from fractions import Fraction
from typing import NamedTuple

from companion.core.reading.keys import NUMBER
from companion.core.reading.tokens import Tokens

ZERO, ONE = Fraction(0), Fraction(1)
SIGNS = ("+", "-", "−", "–")


class Reading(NamedTuple):
    """A value at `text[start:end]`; `next` is the index of the token after it.

    A step is the unit of the last printed place, and 0 for an integer or a fraction.
    `scale` is what a suffix such as % has multiplied both by.
    If `doubt` gives a reason, the value means nothing.
    """

    start: int
    end: int
    next: int
    real: Fraction
    step: Fraction = ZERO
    imag: Fraction = ZERO
    imag_step: Fraction = ZERO
    doubt: str = ""
    scale: Fraction = ONE
    times_ten: bool = False


def atom(tokens: Tokens, index: int) -> Reading | None:
    if tokens.key(index) != NUMBER:
        return None
    _, start, end, value = tokens[index]
    assert value
    return Reading(start, end, index + 1, value.value, value.step, doubt=value.doubt)


def joined(first: Reading, last: Reading, value: Fraction, step: Fraction = ZERO) -> Reading:
    return Reading(first.start, last.end, last.next, value, step, doubt=first.doubt or last.doubt)


def in_words(tokens: Tokens, index: int) -> bool:
    """Would a number that starts at this token be spelled out?"""
    value = tokens[index].numeral if index < len(tokens) else None
    return value.spelled if value else tokens.key(index) in ("a", "half")


def joins(tokens: Tokens, index: int) -> bool:
    """No number goes on into a table's next cell."""
    return "\t" not in tokens.gap(index)
