"""The tables of a manuscript's text.

A row is a line with a tab between each two cells, empty ones too. At most one blank line stands
between the rows of a table.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_ROW = re.compile(r"^[^\t\n]*+\t.*", re.MULTILINE)


class Cell(NamedTuple):
    start: int
    end: int


Table = list[list[Cell]]


def tables(text: str, start: int = 0, end: int | None = None) -> Iterator[Table]:
    """Those of two rows or more in `text[start:end]`."""
    rows: Table = []
    for found in _ROW.finditer(text, start, len(text) if end is None else end):
        if rows and text[rows[-1][-1].end : found.start()] not in ("\n", "\n\n"):
            yield from [rows] * (len(rows) > 1)
            rows = []
        rows.append([])
        at = found.start()
        for cell in found[0].split("\t"):
            rows[-1].append(Cell(at, at + len(cell)))
            at += len(cell) + 1
    yield from [rows] * (len(rows) > 1)
