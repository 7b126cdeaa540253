"""Finds the copies of each passage, and tells them from mere mentions of its name."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import compress

from companion.check.claims.copies import Copy
from companion.check.claims.division import Division
from companion.check.claims.expected import Expected
from companion.check.claims.sections import Sections
from companion.check.concordance import Concordance

SHORTEST_PASSAGE = 12  # tokens; less than this between two names is a line of a contents page


def find_copies(
    texts: Sequence[Concordance], expected: Sequence[Expected]
) -> dict[Expected, list[Copy]]:
    found: dict[Expected, list[Copy]] = defaultdict(list)
    for owner, copy in Division(Sections(texts), expected).copies():
        found[owner].append(copy)
    return {owner: kept for owner, copies in found.items() if (kept := _real(copies))}


def _real(copies: list[Copy]) -> list[Copy]:
    """Every firm copy counts, however short. Others need cues to show for themselves."""
    firm = [copy.firm and bool(copy.evidence or _has_numbers(copy)) for copy in copies]
    held = set[int]().union(*(copy.evidence for copy in compress(copies, firm)))
    kept = [
        copy
        for copy, counts in zip(copies, firm, strict=True)
        if counts or copy.evidence - held or 2 * len(copy.evidence) > len(held)
    ]
    longest = max(copies, key=lambda copy: (copy.firm, copy.length))
    names = sum(len(excerpt.mentions) for excerpt in longest.excerpts)
    return kept or [longest] * (longest.length >= SHORTEST_PASSAGE + 6 * names)


def _has_numbers(copy: Copy) -> bool:
    """In sentences, and so beyond those of its own name and page."""
    return any(
        text.tokens[at].numeral and text.keys[at - 1].isalpha()
        for text, within, mentions in copy.excerpts
        for at in range(mentions[0].stop + 1 if mentions else within.start, within.stop)
    )


def has_strayed(each: Expected, book: Sequence[Expected], texts: Sequence[Concordance]) -> bool:
    """Is its passage here without its name? Then so are most of the cues that no other has."""
    cues = [*(claim.cue for claim in each.claims), *(label.cue for label in each.labels)]
    found = set[int]().union(*(each.evidence(text, range(len(text.keys))) for text in texts))
    if 2 * len(found) < len(cues):
        return False
    shared = {tuple(c.cue.words) for e in book if e is not each for c in (*e.claims, *e.labels)}
    return any(tuple(cues[number].words) not in shared for number in found)
