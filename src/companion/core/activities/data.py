"""Reads what a reader typed into one of an illustration's `own` fields."""

import re

import numpy as np

from companion.core.activities.typed import Rows, as_rows, list_advice
from companion.core.field import Field
from companion.core.language import say
from companion.core.numbers import Array, exactly
from companion.core.problems import Problem

_POINT_OR_THOUSANDS = re.compile(r"(?<![\d.])(?<!\d,)[1-9]\d{0,2}\.\d{3}(?![\d.]|,\d)")


def read_field(field: Field, text: str) -> Array:
    if field.language.group == ".":
        text = _POINT_OR_THOUSANDS.sub(lambda found: _as_a_decimal(field, found[0]), text)
    meanings = as_rows(text, list_advice(field.default[0].size))
    fitting = [rows for rows in meanings if _fits(field, rows)]
    if not fitting:
        found = " + ".join(str(len(row)) for row in meanings[0][:9]) or "0"
        raise Problem(say("field.count", wanted=field.wanted, found=found))
    if len(fitting) > 1 and not field.language.decimal_comma:
        raise Problem(say("field.commas"))
    values = [entry.value for row in fitting[0] for entry in row]
    for value in values:
        if value.imag or (field.whole and not value.real.is_integer()):
            kind = "real" if value.imag else "whole"
            raise Problem(say(f"field.not-{kind}", number=exactly(value, 12)))
        if not field.low <= value.real <= field.high:
            low, high = exactly(field.low), exactly(field.high)
            raise Problem(say("field.outside", number=exactly(value, 12), low=low, high=high))
    array = np.array(values).real.reshape(-1, *field.default.shape[1:])
    if field.default.dtype.kind == "i" and not (array % 1).any():
        array = array.astype(np.int64)
    if complaint := field.check(array):
        raise Problem(complaint)
    return array


def _as_a_decimal(field: Field, number: str) -> str:
    """Numbers are pasted from programs and saved with a point, so 1.125 is not taken for 1125."""
    if field.whole:
        return number
    if int(whole := number.replace(".", "")) <= max(-field.low, field.high):
        decimal = number.replace(".", ",")
        raise Problem(say("field.point", number=number, whole=whole, decimal=decimal))
    return f"{number}0"


def _fits(field: Field, rows: Rows) -> bool:
    width, (fewest, most) = field.default[0].size, field.lengths
    count = sum(map(len, rows)) // width
    return not any(len(row) % width for row in rows) and fewest <= count <= most
