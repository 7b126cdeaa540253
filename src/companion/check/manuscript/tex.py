"""TeX between dollars or \\( \\), wherever a text holds it."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from companion.check.manuscript.limits import require_few
from companion.check.manuscript.mathml import in_pieces
from companion.check.manuscript.tex_math import Converter
from companion.check.manuscript.text import Place, Writer

MAX_LENGTH = 200_000
SIGN_ALONE = r"[-−+<>]|\\[a-zA-Z]++"  # between dollars, as in $-$5
_INSIDE = r"(?:[^$\n\\]|\\[^()\[\]]|\n(?!\s*\n))"
# As in pandoc, the rules on spaces and digits keep "$5 and $6" from being an equation.
_EQUATION = re.compile(
    rf"\$\$({_INSIDE}++)\$\$|\\\(({_INSIDE}++)\\\)|\\\[({_INSIDE}++)\\\]"
    rf"|(?<!\\)\$(?!\s)({_INSIDE}++)(?<!\s)\$(?!\d)|\$({SIGN_ALONE})\$"
)


def pieces(text: str) -> Iterator[tuple[str, int]]:
    """Lines of prose and converted equations, each with the number of line ends that it took."""
    position = 0
    for found in _EQUATION.finditer(text) if "$" in text or "\\" in text else ():
        yield from _lines(text[position : found.start()])
        yield from _equation(found[found.lastindex or 0])
        position = found.end()
    yield from _lines(text[position:])


def write_equation(writer: Writer, tex: str, place: Place) -> None:
    """`tex` begins at `place`, and keeps the line ends of its source."""
    _write(writer, _equation(tex), place)


def write_prose(writer: Writer, text: str, place: Place) -> None:
    """Text that begins at `place`, and may hold equations."""
    _write(writer, pieces(text), place)


def _write(writer: Writer, found: Iterable[tuple[str, int]], place: Place) -> None:
    for piece, line_ends in found:
        writer.move_to(place)
        writer.write(piece)
        if line_ends and place.line:
            place = place._replace(line=place.line + line_ends)


def _lines(text: str) -> Iterator[tuple[str, int]]:
    *whole, last = text.split("\n")
    yield from ((f"{line}\n", 1) for line in whole)
    if last:
        yield last, 0


@lru_cache(maxsize=4096)
def _equation(tex: str) -> list[tuple[str, int]]:
    """Cut before each number that begins another line of the source."""
    require_few(len(tex), MAX_LENGTH, "characters in one equation")
    converter = Converter(tex)
    math = converter.math()
    found = [*in_pieces(math, 0, converter.digits if "\n" in tex else ()), ("", tex.count("\n"))]
    return [(piece, following - line) for (piece, line), (_, following) in pairwise(found)]
