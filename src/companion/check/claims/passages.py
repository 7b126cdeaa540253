"""Decides which text belongs to which illustration.

IDs and titles cut a manuscript into segments. A name may stand above its passage or below it, and
also turns up in contents pages, running heads and cross-references, so each segment goes to the
neighbouring name whose cues it holds.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from companion.check.claims.expected import Expected
from companion.check.claims.mentions import Mention, find_mentions
from companion.check.concordance import Concordance

SHORTEST_PASSAGE = 12  # tokens; less than this between two names is a line of a contents page


class Excerpt(NamedTuple):
    """Unbroken text of one illustration, with the numbers of the cues that it holds."""

    text: Concordance
    within: range
    evidence: set[int]
    mentions: list[Mention]


Printing = list[Excerpt]
"""One whole copy of a passage. It may be in parts, such as an answer at the back of the book."""


def find_printings(
    texts: Sequence[Concordance], expected: Sequence[Expected]
) -> dict[Expected, list[Printing]]:
    runs: dict[Expected, list[Excerpt]] = defaultdict(list)
    for text in texts:
        for owner, run in _Segments(text, find_mentions(text, expected)).runs():
            runs[owner].append(run)
    return {owner: printings for owner, found in runs.items() if (printings := _printings(found))}


def _printings(runs: list[Excerpt]) -> list[Printing]:
    best, *others = sorted(runs, key=lambda run: (-len(run.evidence), -len(run.within)))
    if not best.evidence and len(best.within) < SHORTEST_PASSAGE + 6 * len(best.mentions):
        return []
    printings, held = [[best]], [set(best.evidence)]
    for run in (run for run in others if run.evidence):
        for printing, evidence in zip(printings, held, strict=True):
            if 2 * len(run.evidence - evidence) > len(run.evidence):
                printing.append(run)
                evidence |= run.evidence
                break
        else:
            if 2 * len(run.evidence) > len(best.evidence):
                printings.append([run])
                held.append(set(run.evidence))
    return printings


class _Segments:
    """Segment n lies before mention n."""

    def __init__(self, text: Concordance, mentions: list[Mention]) -> None:
        self.text, self.mentions = text, mentions
        starts = [0, *(mention.stop for mention in mentions)]
        stops = [*(mention.first for mention in mentions), len(text.keys) - 1]
        self.ranges = list(map(range, starts, stops))
        self.evidence = cache(lambda owner, n: owner.evidence(text, self.ranges[n]))
        self.stands_above = {kind: self._mostly_above(kind) for kind in ("id", "title")}

    def _mostly_above(self, kind: str) -> bool:
        lead = sum(
            len(self.evidence(owner, n + 1)) - len(self.evidence(owner, n))
            for n, mention in enumerate(self.mentions)
            for owner in mention.owners
            if mention.kind == kind
        )
        return lead >= 0

    def _owner(self, n: int, previous: Expected | None) -> Expected | None:
        """A name's unusual side counts only for the cues that its usual side lacks."""
        bids: list[tuple[int, bool, Expected]] = []
        for at, other_side in ((n - 1, n - 1), (n, n + 1)):
            for owner in self.mentions[at].owners if 0 <= at < len(self.mentions) else ():
                usual = self.stands_above[self.mentions[at].kind] == (at < n)
                found = self.evidence(owner, n)
                count = len(found if usual else found - self.evidence(owner, other_side))
                if count or usual:
                    bids.append((count, usual, owner))
        if previous and self.mentions[n - 1].kind == "id":  # it may be a mere cross-reference
            found = self.evidence(previous, n) - self.evidence(previous, n - 1)
            bids = [(len(found), self.mentions[n - 1].in_a_sentence, previous)] * bool(found) + bids
        return max(bids, key=lambda bid: bid[:2])[2] if bids else None

    def runs(self) -> Iterator[tuple[Expected, Excerpt]]:
        owners: list[Expected | None] = []
        for n in range(len(self.ranges)):
            owners.append(self._owner(n, owners[-1] if owners else None))
        for owner, group in groupby(range(len(owners)), key=owners.__getitem__):
            if owner:
                yield owner, self._run(owner, list(group))

    def _run(self, owner: Expected, segments: list[int]) -> Excerpt:
        first, last = segments[0], segments[-1]
        mentions = self.mentions[max(first - 1, 0) : last + 1]
        start, stop = self.ranges[first].start, self.ranges[last].stop
        if first and owner in mentions[0].owners:
            start = mentions[0].first
        if last < len(self.mentions) and owner in mentions[-1].owners:
            stop = mentions[-1].stop
        evidence = set[int]().union(*(self.evidence(owner, n) for n in segments))
        within = range(start, stop)
        if first and owner in mentions[0].owners and stop == self.ranges[last].stop:
            section = range(start, self._end_of_section(start, self.ranges[last]))
            if section != within and owner.evidence(self.text, section) >= evidence:
                within = section
        return Excerpt(self.text, within, evidence, [m for m in mentions if m.first in within])

    def _end_of_section(self, title: int, last: range) -> int:
        """Under a real heading, a passage ends at the next one of the same rank."""
        headings, tokens = self.text.manuscript.headings, self.text.tokens
        offset = tokens[title].start
        at = bisect_right(headings, offset, key=lambda heading: heading.start) - 1
        if at < 0 or "\n\n" in tokens.text[headings[at].start : offset]:
            return last.stop
        for later in range(at + 1, len(headings)):
            index = self.text.index_at(headings[later].start)
            if index >= last.stop:
                break
            if headings[later].level <= headings[at].level and index >= last.start:
                return index
        return last.stop
