"""Rows of numbers as a MathML matrix."""

from collections.abc import Iterable
from typing import Any

import numpy as np

_ROWS = (list, tuple, range, np.ndarray)


def is_matrix(value: Any) -> bool:
    """Has it one or more rows of single entries, all equally long?"""
    if not _is_row(value) or not all(map(_is_row, value)):
        return False
    flat = not any(_is_row(entry) for row in value for entry in row)
    return flat and len({len(row) for row in value}) == 1 and len(value[0]) > 0


def _is_row(value: Any) -> bool:
    return isinstance(value, _ROWS) and getattr(value, "ndim", 1) > 0


def matrix(rows: Iterable[Iterable[str]], tone: str = "") -> str:
    """The entries are MathML already. It looks as TeX's pmatrix does."""
    cells = ["".join([f"<mtd>{entry}</mtd>" for entry in row]) for row in rows]
    table = "".join([f"<mtr>{row}</mtr>" for row in cells])
    tint = f' class="{tone}"' if tone else ""
    return f"<mrow{tint}><mo>(</mo><mtable>{table}</mtable><mo>)</mo></mrow>"
