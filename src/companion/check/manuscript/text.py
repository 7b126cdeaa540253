"""A manuscript as one string: a blank line ends a paragraph, and a tab a table's cell."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

from companion.check.manuscript.limits import MAX_CHARACTERS, MAX_LINES, require_few

_INVISIBLE = re.compile("\xad\n?|[\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff]")
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_BATCH = 1000
_DIGIT = re.compile(r"\d")
# Ligatures, full-width forms and mathematical alphabets. NFKC on all would turn 10² into 102.
# A full-width comma parts two numbers, unless its digits are full-width too.
_STYLED = re.compile("(?!\uff0c)[\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff]+")


def cleaned(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
        text = _STYLED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _CONTROL.sub(" ", text)


class Place(NamedTuple):
    """`part` is a file inside an EPUB, or a notebook's cell. What does not apply is empty or 0."""

    file: str
    line: int = 0
    page: int = 0
    paragraph: int = 0
    part: str = ""

    def __str__(self) -> str:
        name = f"{self.file}, {self.part}" if self.part else self.file
        if self.line:
            return f"{name}:{self.line}"
        return f"{name}, {self.within}" if self.page or self.paragraph else name

    def below(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines, *self[2:]) if lines else self

    @property
    def within(self) -> str:
        counts = {"line": self.line, "page": self.page, "paragraph": self.paragraph}
        return ", ".join(f"{unit} {count}" for unit, count in counts.items() if count)


class Heading(NamedTuple):
    start: int
    level: int


class Unread(NamedTuple):
    """Something that the book shows and the text lacks. It would have stood at `offset`.

    `text` is its source, such as a line of code, and is empty if it has none, as a picture has.
    """

    place: Place
    offset: int
    text: str
    reason: str


@dataclass(frozen=True, eq=False)
class Manuscript:
    name: str
    text: str
    headings: list[Heading]
    starts: list[int]
    places: list[Place]
    unread: Sequence[Unread] = ()

    def place(self, offset: int) -> Place:
        return self.places[max(bisect_right(self.starts, offset) - 1, 0)]


class Writer:
    """Collects a manuscript from a reader."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.headings: list[Heading] = []
        self.starts: list[int] = []
        self.places: list[Place] = []
        self.unread: list[Unread] = []
        self.length = 0
        self.tail = "\n\n"
        self._pieces: list[str] = []
        self._joined = 0

    def move_to(self, place: Place) -> None:
        if not self.places or self.places[-1] != place:
            self.starts.append(self.length)
            self.places.append(place)
            self._require_few_lines()

    def write(self, text: str) -> None:
        self._add(cleaned(text))

    def _add(self, text: str) -> None:
        self._pieces.append(text)
        self.length += len(text)
        require_few(self.length, MAX_CHARACTERS, "characters")
        if len(self._pieces) > self._joined + _BATCH:  # a short string costs 50 bytes
            self._pieces[self._joined :] = ["".join(self._pieces[self._joined :])]
            self._joined += 1
        self.tail = (self.tail + text[-2:])[-2:]

    def end_paragraph(self) -> None:
        if self.tail != "\n\n":
            self.write("\n" if self.tail[-1] == "\n" else "\n\n")

    def begin_heading(self, level: int) -> None:
        self.headings.append(Heading(self.length, level))
        self._require_few_lines()

    def end_table(self) -> None:
        self.end_paragraph()
        self.write("\n")

    def leave_unread(self, place: Place, text: str, reason: str) -> None:
        """Source without a digit hides no number, and is not worth a record."""
        if not text or _DIGIT.search(text):
            self.unread.append(Unread(place, self.length, cleaned(text), reason))
            self._require_few_lines()

    def append(self, other: "Writer", start: int = 0, end: int | None = None) -> None:
        """Copies what `other` holds between two offsets, with its places."""
        shift, stop = self.length - start, other.length + 1 if end is None else end

        def inside(records: Sequence[Heading | Unread], field: str) -> slice:
            return slice(*(bisect_left(records, at, key=attrgetter(field)) for at in (start, stop)))

        span = slice(max(bisect_right(other.starts, start) - 1, 0), bisect_left(other.starts, stop))
        self.starts += [max(at, start) + shift for at in other.starts[span]]
        self.places += other.places[span]
        for heading in other.headings[inside(other.headings, "start")]:
            self.headings.append(heading._replace(start=heading.start + shift))
        for unread in other.unread[inside(other.unread, "offset")]:
            self.unread.append(unread._replace(offset=unread.offset + shift))
        self._require_few_lines()
        self._add(other.text()[start:stop])

    def _require_few_lines(self) -> None:
        require_few(
            max(len(self.places) + len(self.unread), len(self.headings)), MAX_LINES, "lines"
        )

    def text(self) -> str:
        self._pieces, self._joined = ["".join(self._pieces)], 1
        return self._pieces[0]

    def finish(self) -> Manuscript:
        return Manuscript(
            self.name, self.text(), self.headings, self.starts, self.places, self.unread
        )
