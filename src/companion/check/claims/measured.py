"""Measured values, whose power of ten stands apart: 9.109(28) × 10⁻³¹, (1.10 ± 0.02) × 10⁷."""

import re

from companion.check.concordance import Concordance
from companion.check.findings import UNCERTAINTY
from companion.core.reading import Reading, read_number
from companion.core.reading.keys import CLOSING, OPENING
from companion.core.reading.numerals import numeral

_EXPONENT = re.compile(r"[eE](?: ?[-+−] ?)?\d{1,3}\b")  # TeX puts spaces round the sign


def measured(text: Concordance, first: int, readings: list[Reading], whole: bool) -> list[Reading]:
    """The numbers that start at token `first`, times the power of ten that they share.

    If `whole`, the last takes in its uncertainty and that power, so that its unit comes next.
    """
    *others, last = readings
    uncertainty = UNCERTAINTY.match(text.tokens.text, last.end)
    at = text.index_at(uncertainty.end()) if uncertainty else last.next
    enclosed = text.keys[at] in CLOSING and text.keys[first - 1] in (*OPENING, "±")
    # In 1,200 ± 3 × 10² the power is the uncertainty's own, as the last places show.
    error = uncertainty and text.tokens[at - 1].numeral
    alike = last.step and (not error or error.step == last.step)
    power = _power_of_ten(text, at + enclosed) if enclosed or alike else None
    if not power or last.times_ten:
        return [*others, last._replace(next=at)] if whole else readings
    *others, last = (_times(each, power) for each in readings)
    if whole:
        last = last._replace(next=power.next, end=last.end if others else power.end)
    return [*others, last]


def _power_of_ten(text: Concordance, at: int) -> Reading | None:
    tokens = text.tokens
    if found := _EXPONENT.match(tokens.text, tokens[at - 1].end):
        value, _, doubt, _ = numeral(f"1{found[0]}", False)
        return Reading(*found.span(), text.index_at(found.end()), value, doubt=doubt)
    if text.keys[at] != "×" or tokens.key(at + 2) != "^":
        return None
    ten = tokens[at + 1].numeral
    return read_number(tokens, at + 1) if ten and ten.value == 10 else None


def _times(reading: Reading, power: Reading) -> Reading:
    return reading._replace(
        real=reading.real * power.real,
        step=(reading.step or (reading.real.denominator == 1)) * power.real,
        imag=reading.imag * power.real,
        imag_step=reading.imag_step * power.real,
        doubt=reading.doubt or power.doubt,
        times_ten=True,
    )
