"""A manuscript's tokens, and where each key occurs."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container
from operator import attrgetter

from companion.check.findings import Stretch
from companion.check.manuscript import Manuscript
from companion.core.reading import Tokens
from companion.core.reading.numerals import SPACES, numeral
from companion.core.reading.tokens import OVER, PARAGRAPH

# Spellings that a cue does not tell apart.
SAME = {"x": "×", "time": "×", "equal": "=", OVER: "/", "÷": "/", "an": "a", "是": "为", "為": "为"}
_START = attrgetter("start")
# One more group could be another number, unless an uncertainty or a power of ten closes it.
_GROUP, _LAST_GROUP = rf"[{SPACES}]\d{{3}}", rf"[{SPACES}]\d{{1,4}}(?:[eE][-+−]?\d+)?"
_GROUPED = (
    rf"\d{{3}}(?:(?:{_GROUP})+{_LAST_GROUP}(?![.,]?\d)|{_LAST_GROUP}(?=\(\d+\)| ?[×x·] ?10\D))"
)


def tokens_of(manuscript: Manuscript, comma: bool, vocabulary: Container[str] = ()) -> Tokens:
    """With decimals in groups, as in 9.109 383 7015, as one numeral."""
    tokens = Tokens(manuscript.text, comma, vocabulary=vocabulary)
    joined, done = [], 0
    for found in re.finditer(("," if comma else r"\.") + _GROUPED, manuscript.text):
        first, stop = (bisect_left(tokens, at, key=_START) for at in found.span())
        head = tokens[first - 1]
        if head.numeral and not head.numeral.doubt and head.end > found.start():
            whole = re.sub(r"\D", "", manuscript.text[head.start : found.start()])
            read = numeral(whole + found[0], comma)
            read = read._replace(value=-read.value) if head.numeral.value < 0 else read
            joined += [*tokens[done : first - 1], head._replace(end=found.end(), numeral=read)]
            done = stop
    tokens[:done] = joined
    return tokens


class Concordance:
    def __init__(self, manuscript: Manuscript, decimal_comma: bool, vocabulary: Container[str]):
        self.manuscript = manuscript
        self.tokens = tokens_of(manuscript, decimal_comma, vocabulary)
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
