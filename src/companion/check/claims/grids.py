"""A passage's tables, by tokens: those with tabs, and those that plain text sets out in columns."""

import re
from collections.abc import Iterator

from companion.check.concordance import Concordance
from companion.check.manuscript.tables import tables

# Each match becomes one tab and as many spaces, so that offsets stay as they were.
_COLUMN_GAP = re.compile(r"(?<=\S)(?: +\| +|(?<![.?!:;,])  +)(?=\S)")
_RULE = re.compile(r"[-=+|:\s]+")

Row = list[range]
Grid = list[Row]


def grids(text: Concordance, within: range) -> Iterator[Grid]:
    stretch = text.stretch(within.start, within.stop)
    source = text.manuscript.text
    start = stretch.start - len(
        source[max(stretch.start - 20, 0) : stretch.start].rpartition("\n")[2]
    )
    part = source[start : stretch.end]
    if "\t" not in part:
        part = _COLUMN_GAP.sub(lambda gap: "\t".ljust(len(gap[0])), part)
    for table in tables(part) if "\t" in part else ():
        yield [
            [range(text.index_at(start + a), text.index_at(start + b)) for a, b in row]
            for row in table
            if not _RULE.fullmatch(part, row[0].start, row[-1].end)
        ]


def extent(grid: Grid) -> range:
    return range(grid[0][0].start, grid[-1][-1].stop) if grid else range(0)
