"""An edition's files as one run of tokens, and the sections into which headings divide it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from companion.check.concordance import Concordance
from companion.check.manuscript.text import Heading

_SHORT_LINE = re.compile(r"\n\n([^\n\t]{1,80}+)(?<![.,:;!?\s])(?=\n\n)")
# Plain text and PDF mark no headings, but a numbered one can be told from prose.
_NUMBERED = re.compile(
    r"(#+) |(?:Chapter|CHAPTER|Appendix) \w+\b(?!,| [a-z])|(\d+(?:\.\d+)+)\.? +[A-Z][a-z ][^=]*$"
)
_WORDS = re.compile(r"[A-Z][^\d:=]*")


class _Section(NamedTuple):
    """Its heading is tokens `start` up to `body`."""

    start: int
    body: int
    level: int


class Sections:
    """Its ranges count tokens from the start of the first file."""

    def __init__(self, texts: Sequence[Concordance]) -> None:
        self.texts = texts
        *self.offsets, self.length = accumulate((len(text.keys) for text in texts), initial=0)
        self._sections = [
            _Section(offset + start, offset + text.paragraph(start).stop, heading.level)
            for text, offset in zip(texts, self.offsets, strict=True)
            for heading in text.manuscript.headings or _numbered(text.manuscript.text)
            if (start := text.index_at(heading.start)) < len(text.keys)
        ]
        self._stops = [self.length] * len(self._sections)
        still_open: list[int] = []
        for number, section in enumerate(self._sections):
            while still_open and self._sections[still_open[-1]].level >= section.level:
                self._stops[still_open.pop()] = section.start
            still_open.append(number)

    def section(self, name: range) -> tuple[range, bool]:
        """The section that a name stands in or straight above, and whether in its heading."""
        sections = self._sections
        at = bisect_right(sections, name.start, key=lambda section: section.start) - 1
        if at >= 0 and name.start < sections[at].body:
            return range(sections[at].start, self._stops[at]), True
        start = sections[at].start if at >= 0 else 0
        following = sections[at + 1].start if at + 1 < len(sections) else self.length
        stop = self._stops[at] if at >= 0 else following
        if at + 1 < len(sections) and following - name.stop <= 1:
            stop = max(stop, self._stops[at + 1])
        return range(start, stop), False

    def pieces(self, within: range) -> Iterator[tuple[Concordance, range]]:
        """Its part of each file, without the end of the file's last paragraph."""
        for at in range(bisect_right(self.offsets, within.start) - 1, len(self.texts)):
            text, offset = self.texts[at], self.offsets[at]
            if offset >= within.stop:
                break
            if part := range(
                max(within.start - offset, 0), min(within.stop - offset, len(text.keys) - 1)
            ):
                yield text, part


def may_start_a_section(text: Concordance, within: range) -> int | None:
    """In text that marks no headings, the first line that looks like one and follows a sentence."""
    if not text.manuscript.headings:
        _, start, end = text.stretch(within.start, within.stop)
        for line in _SHORT_LINE.finditer(text.manuscript.text, start, end):
            at = text.index_at(line.start(1))
            if _WORDS.fullmatch(line[1]) and at - 2 > within.start and text.keys[at - 2] == ".":
                return at
    return None


def heading_like(text: Concordance) -> Iterator[range]:
    """Headings, and lines that stand alone as one does and end in no value."""
    lines = _SHORT_LINE.finditer(f"\n\n{text.manuscript.text}")
    starts = {line.start() for line in lines if not line[1][-1].isdigit()}
    for start in starts.union(heading.start for heading in text.manuscript.headings):
        if (first := text.index_at(start)) < len(text.keys):
            yield range(first, text.paragraph(first).stop)


def _numbered(text: str) -> Iterator[Heading]:
    for line in _SHORT_LINE.finditer(f"\n\n{text}"):
        if found := _NUMBERED.match(line[1]):
            yield Heading(line.start(), len(found[1] or "") or (found[2] or "").count(".") + 1)
