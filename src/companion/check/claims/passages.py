"""Finds the copies of each passage, and tells them from mere mentions of its name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from companion.check.claims import match
from companion.check.claims.copies import Copy
from companion.check.claims.division import Division
from companion.check.claims.expected import Expected
from companion.check.claims.sections import Sections
from companion.check.claims.sightings import is_printed
from companion.check.concordance import Concordance
from companion.core.reading.keys import NUMBER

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
    firm = [c.firm and bool(c.evidence or _has_numbers(c) or _is_long(c)) for c in copies]
    held = set[int]().union(*(copy.evidence for copy in compress(copies, firm)))
    kept = [
        copy
        for copy, counts in zip(copies, firm, strict=True)
        if counts or copy.evidence - held or 2 * len(copy.evidence) > len(held)
    ]
    longest = max(copies, key=lambda copy: (copy.firm, copy.length))
    return kept or [longest] * _is_long(longest)


def _is_long(copy: Copy) -> bool:
    names = sum(len(excerpt.mentions) for excerpt in copy.excerpts)
    return copy.length >= SHORTEST_PASSAGE + 6 * names


def _has_numbers(copy: Copy) -> bool:
    """After its name."""
    return any(
        text.count(NUMBER, range(mentions[0].stop if mentions else within.start, within.stop))
        for text, within, mentions in copy.excerpts
    )


def strayed(
    missing: Iterable[Expected], book: Sequence[Expected], texts: Sequence[Concordance]
) -> Iterator[Expected]:
    """Those whose passage is here without its name: half its cues are, and one that is its own."""
    users = Counter(words for each in book for words in {tuple(cue.words) for cue in each.cues})
    wholes = [(text, range(len(text.keys))) for text in texts]
    for each in missing:
        own = [n for n, cue in enumerate(each.cues) if users[tuple(cue.words)] == 1]
        if any(match.exact(each.cues[n], *whole) for n in own for whole in wholes):
            found = set[int]().union(*(each.evidence(*whole) for whole in wholes))
            if 2 * len(found) >= len(each.cues) and found.intersection(own):
                yield each


def unowned(
    missing: Iterable[Expected], found: dict[Expected, list[Copy]], texts: Sequence[Concordance]
) -> Iterator[Expected]:
    """Those without a passage, half of whose readouts are printed in text that is nobody's."""
    owned = [each for copies in found.values() for copy in copies for each in copy.excerpts]
    gaps = []
    for text in texts:
        spans = sorted((each.within.start, each.within.stop) for each in owned if each.text is text)
        starts, stops = (
            [0, *(stop for _, stop in spans)],
            [*(start for start, _ in spans), len(text.keys)],
        )
        gaps += [(text, gap) for gap in map(range, starts, stops) if len(gap) > 1]
    for each in missing:
        labels = [] if each in found else each.readouts
        printed = sum(any(is_printed(label, *gap) for gap in gaps) for label in labels)
        if printed and 2 * printed >= len(labels):
            yield each
