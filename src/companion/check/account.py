"""Every numeral of a text, each in exactly one class."""

import re
import sys
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, get_args

from companion.check.manuscript import Manuscript, Place
from companion.core.reading import Tokens
from companion.core.reading.tokens import ILLEGIBLE

# A numeral that earns several takes the last.
Standing = Literal[
    "outside",
    "name",
    "unclaimed",
    "suspect",
    "echo",
    "ok",
    "rounded",
    "fitted",
    "unread",
    "ambiguous",
    "known",
    "wrong",
]
STANDINGS: tuple[Standing, ...] = get_args(Standing)
_RANK = {standing: rank for rank, standing in enumerate(STANDINGS)}
_DIGIT = re.compile(r"\d")
_DECIMAL = re.compile(r"[-−+]?\d[\d\s]*([.,])\d+")
OTHER_MARK = "written with another language's decimal mark"
MANY = 5  # such numerals in one manuscript; fewer may be pairs or misprints
_IN_SOURCE = re.compile(r"\d+(?:\.\d+)?")


class Gap(NamedTuple):
    """Something that was not read. A picture has no `numerals`, as they cannot be counted.

    If it is `in_text`, it is one numeral that cannot be made out.
    """

    offset: int
    place: Place
    reason: str
    numerals: list[str]
    in_text: bool = False


def _is_times_ten(tokens: Tokens, at: int) -> bool:
    """Is this the 10 of 6.6 × 10⁻³⁴? It and its exponent count with the 6.6."""
    if tokens.key(at + 1) != "^" or tokens.key(at - 1) != "×" or at < 2:
        return False
    ten = tokens[at].numeral
    return bool(tokens[at - 2].numeral and ten and ten.value == 10)


class Ledger:
    """The numerals of one manuscript. All start outside any passage, and can only change class."""

    def __init__(self, manuscript: Manuscript, tokens: Tokens) -> None:
        self.manuscript = manuscript
        found = [
            token
            for at, token in enumerate(tokens)
            if (token.numeral or (not token.key.isalpha() and _DIGIT.search(token.key)))
            and token.start < token.end  # ½ is two tokens, of which one is empty
            and not (_is_times_ten(tokens, at) or _is_times_ten(tokens, at - 2))
        ]
        self.starts = [token.start for token in found]
        self.ends = [token.end for token in found]
        self.standings: list[Standing] = [
            "unread" if token.numeral and token.numeral.doubt else "outside" for token in found
        ]
        doubted = (token for token in found if token.numeral and token.numeral.doubt)
        self._other_mark = {
            token.start
            for token in doubted
            if (digits := _DECIMAL.fullmatch(manuscript.text, token.start, token.end))
            and (digits[1] == ",") != tokens.decimal_comma
        }
        self._left_out = [
            Gap(each.offset, each.place, each.reason, _IN_SOURCE.findall(each.text))
            for each in sorted(manuscript.unread, key=lambda each: each.offset)
        ]

    def within(self, start: int, end: int) -> range:
        """The indices of the numerals that these characters hold, or hold a part of."""
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))

    def admit(self, start: int, end: int) -> None:
        """A value that has no numeral, such as "half", counts as one once it is judged."""
        if start < end and not (found := self.within(start, end)):
            self.starts.insert(found.start, start)
            self.ends.insert(found.start, end)
            self.standings.insert(found.start, "outside")

    def enter(self, start: int, end: int, standing: Standing) -> None:
        for index in self.within(start, end):
            if _RANK[standing] > _RANK[self.standings[index]]:
                self.standings[index] = standing

    def counts(self, start: int = 0, end: int = sys.maxsize) -> Counter[Standing]:
        inside = self.within(start, end)
        counts = Counter(self.standings[inside.start : inside.stop])
        first = bisect_left(self._left_out, start, key=lambda gap: gap.offset)
        stop = bisect_right(self._left_out, end, key=lambda gap: gap.offset)
        counts["unread"] += sum(len(gap.numerals) for gap in self._left_out[first:stop])
        return counts

    def numerals(self) -> Iterator[tuple[str, Standing, Place]]:
        """Those of the text, then those of what its reader left out."""
        text, place = self.manuscript.text, self.manuscript.place
        for start, end, standing in zip(self.starts, self.ends, self.standings, strict=True):
            yield text[start:end], standing, place(start)
        for gap in self._left_out:
            yield from ((numeral, "unread", gap.place) for numeral in gap.numerals)

    def gaps(self) -> list[Gap]:
        text, gaps = self.manuscript.text, list(self._left_out)
        for start, end, standing in zip(self.starts, self.ends, self.standings, strict=True):
            if standing == "unread":
                beside = ILLEGIBLE in text[max(start - 1, 0) : end + 1]
                reason = "beside something illegible" if beside else "not well formed as a number"
                if not beside and start in self._other_mark and len(self._other_mark) >= MANY:
                    reason = OTHER_MARK
                place = self.manuscript.place(start)
                gaps.append(Gap(start, place, reason, [text[start:end]], in_text=True))
        return sorted(gaps, key=lambda gap: gap.offset)


def totals(ledgers: Iterable[Ledger]) -> dict[Standing, int]:
    counts = Counter[Standing]()
    for ledger in ledgers:
        counts.update(ledger.counts())
    return {standing: counts[standing] for standing in STANDINGS}
