"""A PDF page's footnotes: small type at its foot, each note beginning with a raised number."""

import re

from companion.check.manuscript.pdf.glyphs import TextLine
from companion.core.reading.keys import ILLEGIBLE

SMALLER = 0.95
_OPENING = re.compile(rf"(\d{{1,3}}){ILLEGIBLE}\s*")  # how a raised number without a base is read


def take_notes(lines: list[TextLine]) -> dict[str, list[TextLine]]:
    """Removes them from `lines`, and gives each by its number, which is no longer in its text."""
    sizes = sorted(line.size for line in lines)
    usual = max(sizes[: len(sizes) * 9 // 10 + 1], default=0)  # of text, not of headings
    start = len(lines)
    while start and lines[start - 1].size < SMALLER * usual:
        start -= 1
    start = next((n for n in range(start, len(lines)) if _OPENING.match(lines[n].text)), len(lines))
    notes: dict[str, list[TextLine]] = {}
    for line in lines[start:]:
        if (opening := _OPENING.match(line.text)) and opening[1] not in notes:
            note = notes[opening[1]] = []
            line.text = line.text[opening.end() :]
        note.append(line)
    del lines[start:]
    return notes


def take_mark(lines: list[TextLine], number: str) -> int:
    """Gives the line that calls this note, or else the last.

    A mark looks like a power, so it is removed only if there is one after a word or a stop, or one
    in all.
    """
    for before in (r"(?:(?<=[.,;:!?”’])|(?<=[^\W\d]{3}))", ""):
        mark = re.compile(rf"{before}\^{number}(?![\d]|\.\d)")
        calls = [n for n, line in enumerate(lines) for _ in mark.finditer(line.text)]
        if len(calls) == 1:
            lines[calls[0]].text = mark.sub("", lines[calls[0]].text)
            return calls[0]
    return len(lines) - 1
