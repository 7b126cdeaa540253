"""A PDF page's lines, rebuilt from where its glyphs stand. Its bare text reads 80² as 802."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from pypdfium2 import raw

from companion.check.manuscript import mathml
from companion.core.reading.keys import ILLEGIBLE

# Distances, in ems.
LEVEL = 0.1
SCRIPT = 0.8
TOUCHING, THIN = 0.1, 0.22
UNSORTED_START = 200  # characters, among which PDFium may have filed a running head

_PIECE = re.compile(r"[^\W\d]+(?:,? [^\W\d]+)*|\d+|\S")
_HANGING = frozenset("√∑∫∏()[]{}|‖")  # these may be stretched, and then leave the baseline


class Fragment(NamedTuple):
    """Characters on one baseline. `space` is what PDFium put before them."""

    text: str
    first: int
    last: int
    x: float
    y: float
    space: str


@dataclass
class TextLine:
    pieces: list[Fragment]
    y: float
    size: float
    text: str = ""
    right: float = 0.0


class PdfPage:
    """Asking PDFium about every glyph is slow, so runs of prose are sampled at their ends."""

    def __init__(self, text_page: Any) -> None:
        self._handle = text_page.raw
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        count = text_page.count_chars()
        self.text: str = text_page.get_text_range(errors="replace") if count else ""
        if len(self.text) != count:  # the text and the glyphs are numbered differently
            codes = [raw.FPDFText_GetUnicode(self._handle, index) for index in range(count)]
            self.text = "".join(chr(code if code < 0x110000 else 0) for code in codes)
        self.text = self.text.replace(ILLEGIBLE, "\0")  # apart from our own, so that it is reported

    def lines(self) -> list[TextLine]:
        lines: list[TextLine] = []
        pieces = list(self._pieces())
        for number, piece in enumerate(pieces):
            if lines and self._joins(lines[-1], piece, pieces[number + 1 : number + 12]):
                lines[-1].pieces.append(piece)
            elif len(lines) > 1 and _resumes(lines[-2], piece):
                lines[-2:] = lines[-1], lines[-2]
                lines[-1].pieces.append(piece._replace(space="\n"))
            else:
                lines.append(TextLine([piece], piece.y, self._size(piece)))
        for line in lines:
            line.text, line.right = self._written(line), self._right(line.pieces[-1])
        return lines

    def _origin(self, index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return self._x.value, self._y.value

    def _right(self, piece: Fragment) -> float:
        box = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._handle, piece.last, box)
        return float(box.right)

    def _size(self, piece: Fragment) -> float:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._handle, piece.first, matrix)
        size = raw.FPDFText_GetFontSize(self._handle, piece.first)
        return float(abs(size) * math.hypot(matrix.c, matrix.d)) or 1.0

    def _pieces(self) -> Iterator[Fragment]:
        done = 0
        for found in _PIECE.finditer(self.text):
            (first, stop), space = found.span(), self.text[done : found.start()]
            x, y = self._origin(first)
            if stop - first == 1 or (first > UNSORTED_START and self._origin(stop - 1)[1] == y):
                yield Fragment(found[0], first, stop - 1, x, y, space)
            else:
                glyphs = [(i, *self._origin(i)) for i in range(first, stop) if self.text[i] != " "]
                for y, level in groupby(glyphs, key=lambda glyph: glyph[2]):
                    (first, x, _), *rest = level
                    last = rest[-1][0] if rest else first
                    yield Fragment(
                        self.text[first : last + 1], first, last, x, y, self.text[done:first]
                    )
                    done = last + 1
            done = stop

    def _joins(self, line: TextLine, piece: Fragment, ahead: list[Fragment]) -> bool:
        rise = piece.y - line.y
        if abs(rise) <= LEVEL * line.size:
            return True
        size = self._size(piece)
        if abs(rise) < SCRIPT * max(size, line.size):
            began_off_the_line = size > 1.1 * line.size or line.pieces[-1].text in _HANGING
            if began_off_the_line and piece.text not in _HANGING and len(line.pieces) < 8:
                line.y, line.size = piece.y, size
            return True
        if piece.text in _HANGING and piece.x > line.pieces[-1].x and abs(rise) < 2 * size:
            return True
        # A line may begin with a fraction. Then what follows is level with the middle of it.
        axis = next((each for each in ahead if each.y != piece.y), None)
        if not axis or not 0 < -rise < 1.6 * size or abs(axis.y - line.y - rise / 2) > 0.2 * size:
            return False
        if self._is_stack(line.pieces, [piece, *ahead[: ahead.index(axis)]]):
            line.y, line.size = axis.y, self._size(axis)
            return True
        return False

    def _written(self, line: TextLine) -> str:
        def level(piece: Fragment) -> int:
            rise = (piece.y - line.y) / line.size
            if abs(rise) <= LEVEL or self._hangs(piece, line):
                return 0
            return 1 if rise > 0 else -1

        groups = [(height, list(pieces)) for height, pieces in groupby(line.pieces, key=level)]
        text, previous = "", None
        while groups:
            height, pieces = groups.pop(0)
            part = self._joined(pieces, line.size)
            gap = self._gap(previous, pieces[0], line.size) if previous else ""
            previous = pieces[-1]
            if height > 0 and groups and groups[0][0] < 0 and self._is_stack(pieces, groups[0][1]):
                below = groups.pop(0)[1]
                part, previous = mathml.fraction(part, self._joined(below, line.size)), below[-1]
            elif height and (self._size(pieces[0]) > 0.9 * line.size or not text):
                part = re.sub(r"\d+", rf"\g<0>{ILLEGIBLE}", part)
            elif height:
                gap, part = "", mathml.raised(part) if height > 0 else mathml.lowered(part)
                part += " " * bool(groups and groups[0][1][0].text[0].isalnum())
            text += gap + part
        # PDFium counts in UTF-16, and marks a hyphen that ends a line.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return re.sub("[\x02\ufffe]", "-", text).replace("ˆ", "^").strip()

    def _hangs(self, piece: Fragment, line: TextLine) -> bool:
        return piece.text in _HANGING and self._size(piece) > 0.9 * line.size

    def _is_stack(self, above: list[Fragment], below: list[Fragment]) -> bool:
        """A fraction's halves share their middle; a power and an index share their left edge."""
        middles = [(half[0].x + self._right(half[-1])) / 2 for half in (above, below)]
        return abs(middles[0] - middles[1]) < LEVEL * self._size(above[0])

    def _joined(self, pieces: list[Fragment], size: float) -> str:
        text = pieces[0].text
        for before, piece in pairwise(pieces):
            gap = piece.space and self._gap(before, piece, size)
            if gap == "\u2009" and before.text == "," and text[-2:-1].isdigit():
                gap = ""  # TeX sets 6,400 as 6, 400
            text += gap + piece.text
        return text

    def _gap(self, before: Fragment, piece: Fragment, size: float) -> str:
        """PDFium's line ends cannot be trusted, and it reports a thin space as a space."""
        grouped = len(piece.text) == 3 and piece.text.isdigit()
        if piece.space in ("", " ") and not grouped:
            return piece.space
        width = (piece.x - self._right(before)) / size
        if -1 < width < TOUCHING:
            return ""
        return "\u2009" if grouped and 0 < width < THIN else " " if width < 1.5 else "\t"


def _resumes(line: TextLine, piece: Fragment) -> bool:
    return abs(piece.y - line.y) <= LEVEL * line.size and piece.x > line.pieces[-1].x


def usual_pitch(lines: list[TextLine]) -> float:
    """The commonest distance from one line down to the next."""
    drops = Counter(round(a.y - b.y) for a, b in pairwise(lines) if a.y > b.y)
    return float(min(drops, key=lambda drop: (-drops[drop], drop), default=0))
