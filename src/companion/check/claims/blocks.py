"""A claim whose value has rows and columns, and the table that prints it among its heads."""

from collections.abc import Sequence
from itertools import islice, product
from typing import NamedTuple

from companion.check.claims.compare import agrees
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

    before, after = list[Grid](), list[Grid]()
    for grid in filter(None, grids(text, within)):
        if words.first in extent(grid):
            return _block(slot, text, grid)
        (after if extent(grid).start > words.first else before).append(grid)
    near, other = (after[:1], before[-1:]) if forwards else (before[-1:], after[:1])
    # Formats differ on which side of its table a caption stands.
    paragraph = text.paragraph(words.first)
    beside = range(paragraph.start - 2, paragraph.stop + 2)
    near += [g for g in other if not near or extent(g).stop in beside or extent(g).start in beside]
    blocks = [_block(slot, text, grid) for grid in near]
    return max(blocks, key=lambda block: bool(block.bindings), default=None)


def column_at(slot: Slot, text: Concordance, within: range, head: Match) -> Block | None:
    """The cells below a head, as a table of one column beside the rows' own heads."""
    ends_a_cell = text.starts_line(head.stop) or len(text.tokens.gap(head.stop)) > 1
    for grid in grids(text, within) if ends_a_cell or text.keys[head.stop] in "|(" else ():
        for place, cell in enumerate(grid[0] if grid else ()):
            beside = grid[0][place + 1 : place + 2]
            if head.first in cell and not any(_numbers(text, each, slot) for each in beside):
                narrow = [[row[n] for n in sorted({0, place})] for row in grid if place < len(row)]
                return _block(slot._replace(rows=(1,) * len(slot.expected)), text, narrow)
    return None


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
    layouts = []
    for rows_out, columns_out in product(
        (set(), total_rows, head_rows, total_rows | head_rows),
        (set(), total_columns, {0}, total_columns | {0}),
    ):
        rows = [
            [each for n, cell in enumerate(cells[row]) if n not in columns_out for each in cell]
            for row in numeric
            if row not in rows_out
        ]
        whole = sum(len(row) == size for row, size in zip(rows, slot.rows, strict=False))
        if len(rows) == len(slot.rows) <= 2 * whole and all(rows):
            layouts.append(_bindings(slot, rows))
    best = max(layouts, key=_agreeing, default=())
    return Block(extent(grid), best, shape([sum(map(len, cells[n])) for n in numeric]))


def _bindings(slot: Slot, rows: list[_Cell]) -> tuple[Binding, ...]:
    values = iter(slot.expected)
    return tuple(
        Binding(
            slot._replace(expected=tuple(islice(values, size))),
            row[0][0],
            [reading for _, reading in row],
        )
        for row, size in zip(rows, slot.rows, strict=True)
    )


def _agreeing(layout: tuple[Binding, ...]) -> int:
    """Values may choose between layouts, since no misprint is hidden by a shift of every cell."""
    return sum(
        agrees(reading, value, precision=slot.precision)
        for slot, _, readings in layout
        if len(readings) == len(slot.expected)
        for reading, value in zip(readings, slot.expected, strict=True)
    )


def shape(rows: Sequence[int]) -> str:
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
