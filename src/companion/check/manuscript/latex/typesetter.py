"""Gathers a paragraph, or a table, and hands it to the writer with its footnotes after it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from companion.check.manuscript.tex import write_equation
from companion.check.manuscript.text import Place, Writer
from companion.core.reading.tokens import ILLEGIBLE

_SPACES = re.compile("  +")
_OPERATORS = "-+−–×÷·*/=^<>±≈"
_ENDS_IN_NUMBER = re.compile(rf"(?:\d[.,%]?|[{_OPERATORS}] *)\Z")
_BEGINS_WITH_NUMBER = re.compile(rf"[.,$]?\d| *[{_OPERATORS}]")
_FRACTION = re.compile(r"[\s{]*\\[dt]?frac")


class Sort(Enum):
    TEXT = auto()
    EQUATION = auto()
    DOUBT = auto()  # something unknown, which may print a sign or a digit
    EDGE = auto()  # of an unknown command's text, which must not run two numbers together
    BREAK = auto()  # the edge of a displayed equation
    SEPARATOR = auto()  # of cells or lines
    UNREAD = auto()
    HEADING = auto()
    TABLE_END = auto()


class Piece(NamedTuple):
    sort: Sort
    text: str
    place: Place
    reason: str = ""


class Typesetter:
    def __init__(self, writer: Writer) -> None:
        self.seen = True  # a preamble is not
        self.tables = 0  # how many are open, one inside another
        self._writer = writer
        self._pieces: list[Piece] = []
        self._notes: list[list[Piece]] = []
        self._held: list[list[Piece]] | None = None  # the paragraphs of the footnote being read

    @property
    def is_in_a_word(self) -> bool:
        return bool(self._pieces and _outline(self._pieces[-1])[-1:].isalnum())

    def add(self, sort: Sort, text: str, place: Place, reason: str = "") -> None:
        if self.seen:
            self._pieces.append(Piece(sort, text, place, reason))

    def write(self, text: str, place: Place) -> None:
        if self.seen and (self._pieces or not text.isspace()):
            self._pieces.append(Piece(Sort.TEXT, text, place))

    def leave_unread(self, text: str, place: Place, reason: str) -> None:
        """Also in a preamble, where a missing file may define what the book prints."""
        self._pieces.append(Piece(Sort.UNREAD, text, place, reason))

    def end_line(self, place: Place) -> None:
        self.add(*((Sort.TEXT, " ") if self.tables else (Sort.SEPARATOR, "\n")), place)

    def end_paragraph(self) -> None:
        if self.tables:
            self._pieces += [Piece(Sort.TEXT, " ", each.place) for each in self._pieces[-1:]]
            return
        paragraphs = [self._pieces, *self._notes] if self._pieces else self._notes
        self._pieces, self._notes = [], []
        if self._held is not None:
            self._held += paragraphs
        else:
            for pieces in paragraphs:
                _write(_settled(pieces), self._writer)

    @contextmanager
    def footnote(self) -> Iterator[None]:
        around = self._pieces, self._notes, self._held, self.tables
        held: list[list[Piece]] = []
        self._pieces, self._notes, self._held, self.tables = [], [], held, 0
        yield
        self.tables = 0
        self.end_paragraph()
        self._pieces, self._notes, self._held, self.tables = around
        self._notes += held


def _settled(pieces: list[Piece]) -> list[Piece]:
    """With each doubt and break decided by what stands on its two sides."""
    if not any(piece.sort in (Sort.DOUBT, Sort.EDGE, Sort.BREAK) for piece in pieces):
        return pieces
    ahead, after = [], ""
    for piece in reversed(pieces):
        ahead.append(after)
        after = _SPACES.sub(" ", _outline(piece)[:8] + after)[:4]
    settled, before = [], ""
    for piece, after in zip(pieces, reversed(ahead), strict=True):
        if piece.sort is Sort.BREAK:
            joins = _ENDS_IN_NUMBER.search(before.rstrip()) and _BEGINS_WITH_NUMBER.match(
                after.lstrip()
            )
            piece = Piece(Sort.SEPARATOR, "\n\n" if joins else "\n", piece.place)
        elif piece.sort is Sort.EDGE:
            joins = re.search(r"\d[.,]?\Z", before) and re.match(r"[.,]?\d", after)
            piece = Piece(Sort.TEXT, ILLEGIBLE if joins else "", piece.place)
        elif piece.sort is Sort.DOUBT:
            touches = _ENDS_IN_NUMBER.search(before) or _BEGINS_WITH_NUMBER.match(after)
            between = before.rstrip()[-1:].isdigit() and after.lstrip()[:1].isdigit()
            marked = (touches or between) and not before.endswith(ILLEGIBLE)
            piece = Piece(Sort.TEXT, ILLEGIBLE if marked else piece.text, piece.place)
        settled.append(piece)
        before = _SPACES.sub(" ", before + _outline(piece)[-8:])[-4:]
    return settled


def _outline(piece: Piece) -> str:
    """Enough to tell whether a number is there. An equation may well be one."""
    if piece.sort is Sort.EQUATION:
        return "0"
    return piece.text if piece.sort in (Sort.TEXT, Sort.SEPARATOR) else ""


def _write(pieces: list[Piece], writer: Writer) -> None:
    """Spaces and separators wait for what follows them, so that none ends a cell or a line."""
    gap, is_start = "", True
    for (sort, place), run in groupby(pieces, lambda piece: (piece.sort, piece.place)):
        if sort is Sort.TEXT:
            text = _SPACES.sub(" ", "".join([piece.text for piece in run]))
            gap = gap or " " * (text[:1] == " ")
            if words := text.strip(" "):
                writer.write(_shown(gap, is_start))
                writer.move_to(place)
                writer.write(words)
                gap, is_start = " " * (text[-1] == " "), False
            continue
        for _, text, _, reason in run:
            if sort is Sort.EQUATION:
                is_mixed_number = writer.tail[-1].isdigit() and _FRACTION.match(text)
                writer.write(_shown(gap or " " * bool(is_mixed_number), is_start))
                write_equation(writer, text, place)
                gap, is_start = "", False
            elif sort is Sort.SEPARATOR:
                gap = gap.strip(" ") + ("" if text == "\n" and gap.endswith("\n") else text)
            elif sort is Sort.UNREAD:
                writer.leave_unread(place, text, reason)
            elif sort is Sort.HEADING:
                writer.begin_heading(int(text))
            elif not is_start:
                writer.write(gap.lstrip(" ").partition("\n")[0])
                writer.end_table()
    writer.end_paragraph()


def _shown(gap: str, is_start: bool) -> str:
    """Of the rows that hold nothing, none is kept."""
    if "\n" not in gap:
        return gap.strip(" ") if is_start else gap
    first, *between, last = gap.split("\n")
    return last if is_start else first + ("\n\n" if "" in between else "\n") + last
