"""Running text as it is laid out: spaces collapse, and a table's row stays on one line."""

import re
from collections.abc import Hashable

from companion.check.manuscript.text import Place, Writer
from companion.core.reading.tokens import ILLEGIBLE

MAX_SPAN = 100
_SPACES = re.compile(r"[ \t]{2,}|\t")
_WIDE = "\u2003"  # parts the paragraphs of a cell; no digits group across it


class TableCursor:
    """Where a table has got to. `covered` gives the last row that a column's cell spans."""

    def __init__(self) -> None:
        self.row = self.column = self.tabs = 0
        self.covered: dict[int, int] = {}

    def skip_covered(self) -> None:
        while self.covered.get(self.column, -1) >= self.row:
            self.column += 1


class Flow(Writer):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.in_cell = False
        self.anchors: list[tuple[int, Hashable]] = []  # where each note belongs
        self.calls: list[Hashable] = []  # notes that wait for the end of the paragraph
        self._grids: list[TableCursor] = []
        self._gap = ""

    @property
    def is_mid_sentence(self) -> bool:
        return self.tail[-1] not in "\n\t"

    @property
    def ends_in_space(self) -> bool:
        return bool(self._gap)

    def words(self, text: str, place: Place) -> None:
        """Text that begins at `place`, and whose line ends are only spaces."""
        for number, line in enumerate(text.split("\n")):
            if number or line[:1] in (" ", "\t"):
                self.space()
            if words := line.strip(" \t"):
                self.move_to(place.below(number))
                self.write(_SPACES.sub(" ", words) if "  " in words or "\t" in words else words)
                if line[-1] in " \t":
                    self.space()

    def space(self) -> None:
        self._gap = self._gap or " "

    def break_line(self) -> None:
        if self.in_cell:
            self._gap = _WIDE
        elif self.tail[-1] != "\n":
            self._gap = ""
            self._add("\n")

    def write(self, text: str) -> None:
        if self.in_cell:
            text = text.replace("\n", _WIDE).replace("\t", _WIDE)
        if self._gap and self.tail[-1] not in " \n\t" and text[:1] != "\n":
            self._add(self._gap)
        self._gap = ""
        super().write(text)

    def insert(self, other: "Flow") -> None:
        """Goes on with text that was set aside, in the same sentence."""
        if other.length:
            self.write("")
        self.append(other)
        self.take_calls(other)
        self._gap = other._gap or self._gap

    def take_calls(self, other: "Flow") -> None:
        self.calls += [key for _, key in other.anchors] + other.calls

    def leave_gap(self, place: Place, source: str, reason: str) -> None:
        """Something in a sentence that cannot be read, and may well be a number."""
        self.move_to(place)
        self.leave_unread(place, source if re.search(r"\d", source) else "", reason)
        self.write(ILLEGIBLE)

    def leave_lines(self, place: Place, source: str, reason: str) -> None:
        for number, line in enumerate(source.split("\n")):
            if line.strip():
                self.leave_unread(place.below(number), line, reason)

    def end_paragraph(self) -> None:
        if self.in_cell:
            self._gap = _WIDE
            return
        super().end_paragraph()
        if self.calls and not self._grids:
            self.anchors += [(self.length, key) for key in self.calls]
            self.calls = []

    def begin_heading(self, level: int) -> None:
        self.end_paragraph()
        if not self.in_cell:
            super().begin_heading(level)

    def begin_table(self) -> None:
        """A table that holds another only lays out the page, so its row ends here."""
        self.in_cell = False
        self.end_paragraph()
        self._grids.append(TableCursor())

    def begin_cell(self, columns: int = 1, rows: int = 1) -> None:
        if not self._grids:
            self.begin_table()
        grid = self._grids[-1]
        if not grid.column:
            self.end_paragraph()
        grid.skip_covered()
        self._tab_to(grid, grid.column)
        spanned = range(grid.column, grid.column + min(max(columns, 1), MAX_SPAN))
        if rows > 1:
            grid.covered.update(dict.fromkeys(spanned, grid.row + rows - 1))
        grid.column, self.in_cell = spanned.stop, True

    def end_row(self) -> None:
        if self._grids and (grid := self._grids[-1]).column:
            grid.skip_covered()
            self._tab_to(grid, grid.column - 1)
            grid.row, grid.column, grid.tabs, self.in_cell = grid.row + 1, 0, 0, False
            self.end_paragraph()

    def end_table(self) -> None:
        self.end_row()
        if self._grids:
            super().end_table()
            self._grids.pop()
            self.end_paragraph()

    def close(self) -> None:
        while self._grids:
            self.end_table()
        self.end_paragraph()

    def _tab_to(self, grid: TableCursor, column: int) -> None:
        self._gap = ""
        self._add("\t" * (column - grid.tabs))
        grid.tabs = column
