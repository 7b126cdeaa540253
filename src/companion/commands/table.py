"""A figure's controls and values as CSV, one number to a row."""

import csv
import io
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from companion.commands.values import Leaf, denoised_leaves, entry_name, leaves
from companion.core.numbers import TRUSTED_DIGITS

_OPENS_A_FORMULA = ("=", "+", "-", "@")


def as_csv(controls: Mapping[str, Any], values: Mapping[str, Any]) -> bytes:
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(["kind", "name", "value"])
    writer.writerows(("control", *row) for row in _rows(leaves(controls)))
    writer.writerows(("value", *row) for row in _rows(denoised_leaves(values)))
    return stream.getvalue().encode()


def _rows(values: Mapping[str, Leaf]) -> Iterator[tuple[str, str]]:
    for name, leaf in values.items():
        if isinstance(leaf, str):
            yield _inert(name), _inert(leaf)
            continue
        for index, number in zip(np.ndindex(leaf.shape), leaf.ravel().tolist(), strict=True):
            is_complex = isinstance(number, complex)
            parts = {".real": number.real, ".imag": number.imag} if is_complex else {"": number}
            for suffix, part in parts.items():
                yield _inert(entry_name(name, index) + suffix), _spelled(part)


def _spelled(number: Any) -> str:
    if isinstance(number, int):
        return str(number)
    return f"{float(number):.{TRUSTED_DIGITS}g}" if number else "0"


def _inert(text: str) -> str:
    """A spreadsheet shows what follows an apostrophe, and does not run it."""
    runs = text.lstrip().startswith(_OPENS_A_FORMULA) or text.startswith(("\t", "\r"))
    return f"'{text}" if runs else text
