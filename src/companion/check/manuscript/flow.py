"""Running text as it is laid out: spaces collapse, and a table's row stays on one line."""

import re
from collections.abc import Hashable
from typing import NamedTuple

from companion.check.manuscript import mathml
from companion.check.manuscript.text import Place, Writer
from companion.core.reading.keys import ILLEGIBLE

MAX_COLUMNS = 100  # spans stop here, or a short source could make a vast table
MAX_SCRIPT = 60  # characters; more is a passage in small type, and no power
_SPACES = re.compile(r"[ \t]{2,}|\t")
WIDE = "\u2003"  # parts what has to stay on one line; no digits group across it
PICTURE = "a picture in a sentence"
UNKNOWN_GLYPH = "a character of an unknown font"


class TableCursor:
    """Where a table has got to. `covered` gives the last row that a column's cell spans."""

    def __init__(self) -> None:
        self.row = self.column = self.tabs = 0
        self.covered: dict[int, int] = {}

    def skip_covered(self) -> None:
        while self.covered.get(self.column, -1) >= self.row:
            self.column += 1


class Script(NamedTuple):
    start: int
    end: int
    text: str
    is_raised: bool


class Flow(Writer):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.in_cell = False
        self.anchors: list[tuple[int, Hashable]] = []  # where each note belongs
        self.calls: list[Hashable] = []  # notes that wait for the end of the paragraph
        self._cursors: list[TableCursor] = []
        self._gap = ""
        self._picture: tuple[Place, str] | None = None  # that begins the line
        self._script = Script(-1, -1, "", False)  # the latest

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

    def preformatted(self, text: str, place: Place) -> None:
        for number, line in enumerate(text.split("\n")):
            if number:
                self.write("\n")
            if line:
                self.move_to(place.below(number))
                self.write(line)

    def script(self, text: str, is_raised: bool) -> None:
        """A power or an index. Word processors cut one into pieces, which are joined here."""
        last = self._script
        touches = (last.end, last.is_raised) == (self.length, is_raised) and not self._gap
        if touches and len(last.text) < MAX_SCRIPT:
            self._pieces[-1] = self._pieces[-1][: last.start - last.end]
            self.length, text = last.start, last.text + text
        self.write("")
        start = self.length
        self.write(mathml.raised(text) if is_raised else mathml.lowered(text))
        if self.length > start:
            self._script = Script(start, self.length, text, is_raised)

    def picture(self, place: Place, description: str) -> None:
        """One that has a line to itself is a figure. Any other may well show a number."""
        if self.is_mid_sentence or self.in_cell:
            self.leave_gap(place, description, PICTURE)
        else:
            self._picture = place, description

    def space(self, gap: str = " ") -> None:
        self._gap = max(self._gap, gap)  # the wider

    def break_line(self) -> None:
        self._picture = None
        if self.in_cell:
            self._gap = WIDE
        elif self.tail[-1] != "\n":
            self._gap = ""
            self._add("\n")

    def write(self, text: str) -> None:
        if picture := self._picture:
            self._picture = None
            self.leave_unread(picture[0], _if_numeric(picture[1]), PICTURE)
            self._add(ILLEGIBLE)
        if self._script.end == self.length and text[:1].isalnum():
            self.space()
        if self.in_cell:
            text = text.replace("\n", WIDE).replace("\t", WIDE)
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
        self.leave_unread(place, _if_numeric(source), reason)
        self.write(ILLEGIBLE)

    def leave_lines(self, place: Place, source: str, reason: str) -> None:
        for number, line in enumerate(source.split("\n")):
            if line.strip():
                self.leave_unread(place.below(number), line, reason)

    def end_paragraph(self) -> None:
        self._picture = None
        if self.in_cell:
            self._gap = WIDE
            return
        super().end_paragraph()
        if self.calls and not self._cursors:
            self.anchors += [(self.length, key) for key in self.calls]
            self.calls = []

    def begin_heading(self, level: int) -> None:
        """A cell that holds a heading is a box of running text."""
        self.in_cell = False
        self.end_paragraph()
        super().begin_heading(level)

    def begin_table(self) -> None:
        """A table that holds another only lays out the page, so its row ends here."""
        self.in_cell = False
        self.end_paragraph()
        self._cursors.append(TableCursor())

    def begin_cell(self, columns: int = 1, rows: int = 1) -> None:
        if not self._cursors:
            self.begin_table()
        cursor = self._cursors[-1]
        if not cursor.column:
            self.end_paragraph()
        cursor.skip_covered()
        self._tab_to(cursor, cursor.column)
        room = MAX_COLUMNS - cursor.column
        spanned = range(cursor.column, cursor.column + max(min(columns, room), 1))
        if rows > 1 and room > 0:
            cursor.covered.update(dict.fromkeys(spanned, cursor.row + rows - 1))
        cursor.column, self.in_cell = spanned.stop, True

    def end_row(self) -> None:
        if self._cursors and (cursor := self._cursors[-1]).column:
            cursor.skip_covered()
            self._tab_to(cursor, cursor.column - 1)
            cursor.row, cursor.column, cursor.tabs, self.in_cell = cursor.row + 1, 0, 0, False
            self.end_paragraph()

    def end_table(self) -> None:
        self.end_row()
        if self._cursors:
            super().end_table()
            self._cursors.pop()
            self.end_paragraph()

    def close(self) -> None:
        while self._cursors:
            self.end_table()
        self.end_paragraph()

    def _tab_to(self, cursor: TableCursor, column: int) -> None:
        self._gap = ""
        self._add("\t" * (column - cursor.tabs))
        cursor.tabs = column


def _if_numeric(source: str) -> str:
    """A gap is worth a record even if its source has no digit."""
    return source if re.search(r"\d", source) else ""
