"""Decides which text belongs to which illustration.

A name, which is an ID or a title, reaches to the next name or to the end of its section, through
as many files as that takes. It may stand above its passage or below it, and also turns up in
contents pages and cross-references. So text that two names reach goes to the one whose cues it
holds.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from companion.check.claims.copies import Copy, Excerpt
from companion.check.claims.expected import Expected
from companion.check.claims.mentions import Mention, find_mentions
from companion.check.claims.sections import Sections
from companion.check.concordance import Concordance

_ON_TRIAL = ("run-in", "partial")  # such a title has only text that holds its cues


class _Name(NamedTuple):
    """A mention, and how far it can reach. Its ranges count tokens through all files."""

    mention: Mention
    text: Concordance
    within: range
    reach: range
    is_heading: bool

    @property
    def heads_its_text(self) -> bool:
        return self.is_heading or self.mention.setting in _ON_TRIAL

    @property
    def firm(self) -> bool:
        return self.is_heading or self.mention.setting in ("apart", *_ON_TRIAL)


class _Share(NamedTuple):
    """Some text, and the name through which an illustration has it."""

    within: range
    owner: Expected
    name: _Name


def _names(sections: Sections, expected: Sequence[Expected]) -> list[_Name]:
    """One that is only in passing reaches through its paragraph, if its owner has a better."""
    names = []
    for text, offset in zip(sections.texts, sections.offsets, strict=True):
        for mention in find_mentions(text, expected):
            within = range(offset + mention.first, offset + mention.stop)
            reach, is_heading = sections.section(within)
            is_heading &= mention.setting != "partial"
            names.append(_Name(mention, text, within, reach, is_heading))
    apart = [name for name in names if name.is_heading or name.mention.setting == "apart"]
    named = {owner for name in apart for owner in name.mention.owners}
    headed = {owner for name in names if name.is_heading for owner in name.mention.owners}
    for number, name in enumerate(names):
        elsewhere = headed if name.mention.setting == "list" else named
        passing = not name.is_heading and name.mention.setting not in ("apart", "partial")
        if passing and elsewhere.issuperset(name.mention.owners):
            offset = name.within.start - name.mention.first
            near = name.text.paragraph(name.mention.first)
            names[number] = name._replace(reach=range(offset + near.start, offset + near.stop))
    return names


class Division:
    """Gap n lies before name n."""

    def __init__(self, sections: Sections, expected: Sequence[Expected]) -> None:
        names = _names(sections, expected)
        self.sections, self.names = sections, names
        starts = [0, *(name.within.stop for name in names)]
        self.gaps = list(map(range, starts, [*(n.within.start for n in names), sections.length]))
        self.evidence = cache(self._evidence)
        self.stands_above = {kind: self._mostly_above(kind) for kind in ("id", "title")}

    def _evidence(self, owner: Expected, within: range) -> set[int]:
        return set[int]().union(*(owner.evidence(*each) for each in self.sections.pieces(within)))

    def _side(self, n: int, below: bool) -> range:
        name = self.names[n]
        if name.heads_its_text and not below:
            return range(0)
        return _common(name.reach, self.gaps[n + below])

    def _mostly_above(self, kind: str) -> bool:
        lead = sum(
            len(self.evidence(owner, self._side(n, below))) * (1 if below else -1)
            for n, name in enumerate(self.names)
            if name.mention.kind == kind and not name.heads_its_text
            for owner in name.mention.owners
            for below in (True, False)
        )
        return lead >= 0

    def _is_above(self, name: _Name) -> bool:
        return name.heads_its_text or self.stands_above[name.mention.kind]

    def _share(self, n: int, part: range, last: _Share | None) -> _Share | None:
        """A name's unusual side counts only for the cues that its usual side lacks."""
        bids: list[tuple[int, bool, _Share]] = []
        if last and part.start in last.name.reach:
            passed = self.names[n - 1].mention  # it may be a mere cross-reference
            found, going_on = self.evidence(last.owner, part), last._replace(within=part)
            if passed.setting in ("sentence", *_ON_TRIAL):
                bids.append((len(found), passed.setting != "run-in", going_on))
            elif last.name.is_heading or passed.kind == "id":
                new = found - self.evidence(last.owner, last.within)
                bids += [(len(new), False, going_on)] * bool(new or last.name.is_heading)
        for at, below in ((n - 1, True), (n, False)):
            if 0 <= at < len(self.names) and part.start in self._side(at, below):
                name = self.names[at]
                usual = self._is_above(name) == below
                for owner in name.mention.owners:
                    found = self.evidence(owner, part)
                    if not usual:
                        found = found - self.evidence(owner, self._side(at, not below))
                    if name.mention.setting == "partial":  # a like topic has like controls
                        found = found - owner.controls
                    if found or (usual and name.mention.setting not in _ON_TRIAL):
                        bids.append((len(found), usual, _Share(part, owner, name)))
        return max(bids, key=lambda bid: bid[:2])[2] if bids else None

    def _shares(self) -> Iterator[_Share | None]:
        """In order, with None for text that is nobody's."""
        last: _Share | None = None
        for n, gap in enumerate(self.gaps):
            before = last
            near = [*self.names[max(n - 1, 0) : n + 1], *([last.name] if last else [])]
            ends = {
                end for name in near for end in (name.reach.start, name.reach.stop) if end in gap
            }
            for start, stop in pairwise(sorted({gap.start, gap.stop, *ends})):
                yield (last := self._share(n, range(start, stop), before))

    def copies(self) -> Iterator[tuple[Expected, Copy]]:
        """Shares that only names keep apart are one copy, until its ID or its title comes again."""
        for _, group in groupby(self._shares(), key=lambda share: share and share.owner):
            shares: list[_Share] = []
            for share in filter(None, group):
                kind = share.name.mention.kind
                if any(s.name != share.name and s.name.mention.kind == kind for s in shares):
                    yield share.owner, self._copy(shares)
                    shares = []
                shares.append(share)
            if shares:
                yield shares[0].owner, self._copy(shares)

    def _copy(self, shares: list[_Share]) -> Copy:
        owner, start, stop = shares[0].owner, shares[0].within.start, shares[-1].within.stop
        first = bisect_left(self.names, start, key=lambda name: name.within.stop)
        last = bisect_right(self.names, stop, key=lambda name: name.within.start)
        names = [
            name
            for name in self.names[first:last]
            if start <= name.within.start < stop
            or (
                owner in name.mention.owners and self._is_above(name) == (name.within.start < start)
            )
        ]
        spans = [range(start, stop), *(name.within for name in names)]
        whole = range(min(span.start for span in spans), max(span.stop for span in spans))
        excerpts = [
            Excerpt(text, within, [name.mention for name in names if name.text is text])
            for text, within in self.sections.pieces(whole)
        ]
        evidence = set[int]().union(*(self.evidence(owner, share.within) for share in shares))
        return Copy(excerpts, evidence, any(share.name.firm for share in shares))


def _common(one: range, other: range) -> range:
    return range(max(one.start, other.start), min(one.stop, other.stop))
