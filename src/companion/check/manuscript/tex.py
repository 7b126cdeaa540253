"""TeX between dollars or \\( \\), wherever a text holds it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree import ElementTree

from math_core import LatexError, LatexToMathML

from companion.check.manuscript.mathml import linear
from companion.check.manuscript.text import Place, Writer
from companion.core.reading.tokens import ILLEGIBLE

MAX_LENGTH = 4000
MAX_GROUPS = 200
_INSIDE = r"(?:[^$\n\\]|\\[^()\[\]]|\n(?!\s*\n))"
# As in pandoc, the rules on spaces and digits keep "$5 and $6" from being an equation.
_EQUATION = re.compile(
    rf"\$\$({_INSIDE}++)\$\$|\\\(({_INSIDE}++)\\\)|\\\[({_INSIDE}++)\\\]"
    rf"|(?<!\\)\$(?!\s)({_INSIDE}++)(?<!\s)\$(?!\d)"
)
_to_mathml = LatexToMathML(fancy_error=False).convert_with_local_state


def pieces(text: str) -> Iterator[tuple[str, int]]:
    """Lines of prose and converted equations, each with the number of line ends that it took."""
    position = 0
    for found in _EQUATION.finditer(text) if "$" in text or "\\" in text else ():
        yield from _lines(text[position : found.start()])
        yield equation(found[found.lastindex or 0]), found[0].count("\n")
        position = found.end()
    yield from _lines(text[position:])


def write_equation(writer: Writer, tex: str, place: Place) -> None:
    """`tex` begins at `place`, and keeps the line ends of its source."""
    writer.move_to(place)
    writer.write(equation(tex))


def write_prose(writer: Writer, text: str, place: Place) -> None:
    """Text that begins at `place`, and may hold equations."""
    for piece, line_ends in pieces(text):
        writer.move_to(place)
        writer.write(piece)
        place = place._replace(line=place.line + line_ends)


def _lines(text: str) -> Iterator[tuple[str, int]]:
    *whole, last = text.split("\n")
    yield from ((f"{line}\n", 1) for line in whole)
    if last:
        yield last, 0


@lru_cache(maxsize=1024)
def equation(tex: str) -> str:
    """With an unknown macro about, no number in the equation can be trusted."""
    if len(tex) <= MAX_LENGTH and tex.count("{") + tex.count("\\") <= MAX_GROUPS:
        try:
            return linear(ElementTree.fromstring(_to_mathml(tex, displaystyle=False)))
        except (LatexError, ElementTree.ParseError):
            pass
    return re.sub(r"\d+(?:[.,]\d+)*", rf"\g<0>{ILLEGIBLE}", " ".join(tex.split()))
