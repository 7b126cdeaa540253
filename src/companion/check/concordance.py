"""A manuscript's tokens, and where each key occurs."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container
from operator import attrgetter

from companion.check.findings import Stretch
from companion.check.manuscript import Manuscript
from companion.core.reading import Tokens
from companion.core.reading.tokens import OVER, PARAGRAPH

# Spellings that a cue does not tell apart.
SAME = {"x": "×", "time": "×", "equal": "=", OVER: "/", "÷": "/", "an": "a", "是": "为", "為": "为"}
_START = attrgetter("start")


class Concordance:
    def __init__(self, manuscript: Manuscript, decimal_comma: bool, vocabulary: Container[str]):
        self.manuscript = manuscript
        self.tokens = Tokens(manuscript.text, decimal_comma, vocabulary=vocabulary)
        self.keys = [SAME.get(token.key, token.key) for token in self.tokens]
        self._positions: dict[str, list[int]] = defaultdict(list)
        for index, key in enumerate(self.keys):
            self._positions[key].append(index)

    def positions(self, key: str, within: range) -> list[int]:
        found = self._positions.get(key, [])
        return found[bisect_left(found, within.start) : bisect_left(found, within.stop)]

    def count(self, key: str, within: range) -> int:
        found = self._positions.get(key, [])
        return bisect_left(found, within.stop) - bisect_left(found, within.start)

    def index_at(self, offset: int) -> int:
        return bisect_left(self.tokens, offset, key=_START)

    def starts_line(self, index: int) -> bool:
        gap = self.tokens.gap(index)
        return "\n" in gap or "\t" in gap

    def paragraph(self, index: int) -> range:
        ends = self._positions[PARAGRAPH]
        at = bisect_left(ends, index)
        return range(ends[at - 1] + 1 if at else 0, ends[at])

    def stretch(self, first: int, stop: int) -> Stretch:
        """From token `first` up to token `stop`."""
        start = self.tokens[first].start
        return Stretch(self.manuscript, start, self.tokens[stop - 1].end if stop > first else start)
