"""A claim whose value has rows and columns, and the table that prints it among its heads."""

from itertools import product
from typing import NamedTuple

from companion.check.claims.cue import HEDGES, PUNCTUATION, Cue, Slot
from companion.check.claims.grids import Grid, extent, grids
from companion.check.claims.match import Binding, Match
from companion.check.concordance import Concordance
from companion.core.reading import Reading, read_number
from companion.core.reading.keys import CURRENCIES

_TOTALS = ("total", "sum", "all", "overall")
_TRIMMINGS = PUNCTUATION | {*CURRENCIES, *HEDGES}

_Cell = list[tuple[int, Reading]]
"""Its numbers, each with the token at which it starts."""


class Block(NamedTuple):
    """A table's tokens, and a binding for each row, unless its shape is not the value's."""

    within: range
    bindings: tuple[Binding, ...]
    shape: str


def table_slot(cue: Cue) -> Slot | None:
    """A table is claimed by a 2-D value at one end of its cue."""
    ends = (cue.elements[-1].slot, cue.elements[0].slot)
    return next((slot for slot in ends if slot and slot.rows), None)


def caption(cue: Cue) -> Cue:
    """The cue without its table."""
    return Cue(cue.elements[:-1] if cue.elements[-1].slot is table_slot(cue) else cue.elements[1:])


def block_at(cue: Cue, text: Concordance, within: range, words: Match) -> Block | None:
    """The table that holds the cue's `words`, or else the nearest on the placeholder's side."""
    slot = table_slot(cue)
    assert slot
    forwards = cue.elements[-1].slot is slot

    def distance(grid: Grid) -> tuple[bool, int]:
        span = extent(grid)
        if words.first in span:
            return False, 0
        after = span.start > words.first
        return after != forwards, span.start - words.first if after else words.first - span.stop + 1

    grid = min(filter(None, grids(text, within)), key=distance, default=None)
    return _block(slot, text, grid) if grid else None


def _block(slot: Slot, text: Concordance, grid: Grid) -> Block:
    """Heads and totals are left out only as far as it takes to give the value's shape."""

    def is_total(cell: range) -> bool:
        return any(text.keys[at] in _TOTALS for at in cell)

    cells = [[_numbers(text, cell, slot) for cell in row] for row in grid]
    numeric = [number for number, row in enumerate(cells) if any(row)]
    heads = grid[: numeric[0] + 1] if numeric else []
    total_columns = {n for row in heads for n, cell in enumerate(row) if n and is_total(cell)}
    total_rows = {n for n in numeric if any(map(is_total, grid[n][:2]))}
    head_rows = {n for n in numeric[:1] if n == 0 or not grid[n][0]}
    head_rows |= {n for n in numeric if not any(cells[n][1:])}
    best: list[_Cell] = []
    fitting = len(slot.rows) // 2
    for rows_out, columns_out in product(
        (set(), total_rows, head_rows, total_rows | head_rows),
        (set(), total_columns, {0}, total_columns | {0}),
    ):
        rows = [
            [each for n, cell in enumerate(cells[row]) if n not in columns_out for each in cell]
            for row in numeric
            if row not in rows_out
        ]
        if len(rows) == len(slot.rows) and all(rows):
            count = sum(len(row) == size for row, size in zip(rows, slot.rows, strict=True))
            if count > fitting or (not best and 2 * count == len(rows)):
                best, fitting = rows, count
    values = iter(slot.expected)
    bindings = tuple(
        Binding(
            slot._replace(expected=tuple(next(values) for _ in range(size))),
            row[0][0],
            [reading for _, reading in row],
        )
        for row, size in zip(best, slot.rows, strict=False)
    )
    return Block(extent(grid), bindings, shape([sum(map(len, cells[n])) for n in numeric]))


def shape(rows: list[int] | tuple[int, ...]) -> str:
    return f"{len(rows)} by {max(rows, default=0)}"


def _numbers(text: Concordance, cell: range, slot: Slot) -> _Cell:
    """12, $5, 3 kg and 12 (4%) hold values. "Group 1" starts with a word, and is a head."""
    found: _Cell = []
    at = cell.start
    while at < cell.stop:
        if reading := read_number(text.tokens, at, imaginary=slot.imaginary):
            found.append((at, reading))
        elif not found and text.keys[at] not in _TRIMMINGS:
            break
        at = reading.next if reading else at + 1 + (text.keys[at] == "^")
    return found
