"""Checks the claims against one copy of a passage."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from companion.check.claims import match
from companion.check.claims.blocks import Block, block_at, caption, column_at, shape, table_slot
from companion.check.claims.copies import Copy
from companion.check.claims.cue import PUNCTUATION, Cue
from companion.check.claims.file import Claim
from companion.check.claims.hits import Hit, Taken, cheapest
from companion.check.claims.judge import judge, typed_numbers_agree
from companion.check.claims.match import Match
from companion.check.claims.repeats import repeats, restates
from companion.check.claims.sections import may_start_a_section
from companion.check.concordance import Concordance
from companion.check.findings import Finding, Stretch, Verdict
from companion.core.reading.tokens import NUMBER

CLOSE = 2  # the weight of the small words that a close match may lack
_Search = Callable[[Cue, Concordance, range], list[Match]]


class Claimed:
    """Word-for-word matches go first, and a reworded one may not take a number that they bind."""

    def __init__(self, claims: list[Claim], copy: Copy) -> None:
        self.copy = copy
        self._exact = {claim: self._search(match.exact, claim.cue) for claim in claims}
        self._sure = {
            claim: cheapest([hit for hit in hits if typed_numbers_agree(hit.found)])
            for claim, hits in self._exact.items()
        }
        self._placed = [hits[0] for hits in self._sure.values() if len(hits) == 1]
        self.taken = Taken().union(*(hit.values(typed_too=True) for hit in self._placed))
        self._break = may_start_a_section(*copy.excerpts[0][:2])
        self._later = [
            hit
            for hit in self._placed
            if self._break
            and (hit.text is not copy.excerpts[0].text or hit.found.first >= self._break)
        ]

    def holds(self, claim: Claim) -> bool:
        return bool(self._sure[claim])

    def findings(self, claim: Claim, expected_here: bool) -> list[Finding]:
        """Unless the claim is `expected_here`, only a close match is taken for it."""
        if found := self._columns(claim):
            return found
        hits = self._sure[claim] or self._free(self._exact[claim])
        slot = None if any(map(_is_complete, hits)) else table_slot(claim.cue)
        if slot and (found := self._tables(claim, shape(slot.rows), expected_here)):
            return found
        if not hits:
            hits = self._free(self._search(match.loose, claim.cue))
            gap = self.gap(claim.cue) if expected_here else None
            if gap and not any(h.text is gap.text and h.found.overlaps(gap.found) for h in hits):
                message, fix = "a number is missing here", "Restore it, or edit the claim."
                return [failure(claim, "lost", gap.at, message, fix)]
        if not expected_here:
            return [_judged(claim, hit) for hit in hits if _is_close(claim, hit)]
        if len(hits) > 1:
            return [_ambiguous(claim, hits)]
        return [_judged(claim, hit) for hit in (*self._passed_over(claim, hits), *hits)]

    def contradictions(self, claim: Claim, bound: Taken) -> Iterator[Finding]:
        """Where a claim that holds is also said in nearly its words, with another number."""
        for hit in repeats(claim.cue, self.copy) if len(self._sure[claim]) == 1 else ():
            free = not (hit.values() & bound or hit.values() & self.taken) and typed_numbers_agree(
                hit.found
            )
            if (
                free
                and restates(hit, self._sure[claim][0])
                and _judged(claim, hit).verdict == "wrong"
            ):
                bound |= hit.values()
                finding = judge("claim", claim.text, claim.origin, *hit, weak=True)
                fix = "The claim is repeated here. Correct the number, or give it its own claim."
                yield replace(finding, fix=fix)

    def nearest(self, cue: Cue) -> Stretch | None:
        for text, within, _ in self.copy.excerpts:
            if hint := match.nearest(cue, text, within):
                return text.stretch(hint.first, hint.stop)
        return None

    def _search(self, search: _Search, cue: Cue) -> list[Hit]:
        excerpts = self.copy.excerpts
        return [Hit(text, m) for text, within, _ in excerpts for m in search(cue, text, within)]

    def _free(self, hits: Iterable[Hit]) -> list[Hit]:
        free = cheapest([hit for hit in hits if not hit.values() & self.taken])
        return [hit for hit in free if typed_numbers_agree(hit.found)] or free

    def _passed_over(self, claim: Claim, hits: list[Hit]) -> list[Hit]:
        """The words may lie in a later section that nothing marks, and be reworded in their own."""
        text, within, _ = self.copy.excerpts[0]
        if not self._break or not hits or self._later != hits:
            return []  # with other claims in it, the later text is the passage's own
        earlier = match.loose(claim.cue, text, range(within.start, self._break))
        free = self._free(Hit(text, found) for found in earlier)
        return [hit for hit in free if typed_numbers_agree(hit.found)][:1]

    def _tables(self, claim: Claim, wanted: str, expected_here: bool) -> list[Finding]:
        cue = caption(claim.cue)
        words = self._search(match.exact, cue)
        words = words or cheapest(self._search(match.loose, cue) if expected_here else [])
        extents = {text: within for text, within, _ in self.copy.excerpts}
        blocks = {
            (text, block.within): (Hit(text, found), block)
            for text, found in words
            if (block := block_at(claim.cue, text, extents[text], found))
        }
        findings = self._in_blocks(claim, blocks.values())
        if not findings and blocks and expected_here:
            (text, _), block = next(iter(blocks.values()))
            at = text.stretch(block.within.start, block.within.stop)
            message = f"this table has {block.shape} numbers, and the claim has {wanted}"
            fix = "Give the claim every row and column, or look for a missing one."
            return [failure(claim, "lost", at, message, fix)]
        return findings

    def _columns(self, claim: Claim) -> list[Finding]:
        """A list may be printed down the column that its words head."""
        *words, last = claim.cue.elements
        if not last.slot or not last.slot.is_list or last.slot.rows:
            return []
        blocks = [
            (Hit(text, head), block)
            for text, within, _ in self.copy.excerpts
            for head in match.exact(Cue(tuple(words)), text, within)
            if (block := column_at(last.slot, text, within, head))
        ]
        # A sentence that has the list too is checked as well.
        found = self._in_blocks(claim, blocks)
        heads = {(hit.text, hit.found.first) for hit, _ in blocks}
        others = [hit for hit in self._sure[claim] if (hit.text, hit.found.first) not in heads]
        return found and found + [_judged(claim, hit) for hit in others]

    def _in_blocks(self, claim: Claim, blocks: Iterable[tuple[Hit, Block]]) -> list[Finding]:
        hits = [
            Hit(
                text,
                found._replace(
                    first=b.within.start, stop=b.within.stop, bindings=found.bindings + b.bindings
                ),
            )
            for (text, found), b in blocks
            if b.bindings
        ]
        if len(hits) > 1:
            return [_ambiguous(claim, hits)]
        self.taken.update(*(hit.values() for hit in hits))
        return [_judged(claim, hit) for hit in hits]

    def gap(self, cue: Cue) -> Hit | None:
        """The one place that has the cue's every word, but lacks one of its numbers."""
        elements, hits = cue.elements, []
        for number in (n for n, element in enumerate(elements) if element.slot):
            rest = [element._replace(pause=True) for element in elements[number + 1 : number + 2]]
            shorter = Cue((*elements[:number], *rest, *elements[number + 2 :]))
            for hit in self._search(match.exact, shorter):
                text, (_, first, stop, *_) = hit
                if not rest:  # then the sentence must break off, or "mean is" would fit anywhere
                    fits = text.keys[stop] in PUNCTUATION or text.starts_line(stop)
                    fits = fits or text.tokens.gap(stop) == "  " or len(shorter.words) > 3
                else:
                    fits = number > 0 or (
                        len(shorter.elements) > 1 and text.keys[first - 1] != NUMBER
                    )
                if fits and not hit.values() & self.taken and typed_numbers_agree(hit.found):
                    hits.append(hit)
        return hits[0] if hits and all(hit.found.overlaps(hits[0].found) for hit in hits) else None


def failure(claim: Claim, verdict: Verdict, at: Stretch, message: str, fix: str) -> Finding:
    return Finding("claim", verdict, claim.text, claim.origin, at, (), message, fix)


def _judged(claim: Claim, hit: Hit) -> Finding:
    return judge("claim", claim.text, claim.origin, *hit)


def _ambiguous(claim: Claim, hits: list[Hit]) -> Finding:
    places = ", ".join(f"“{hit.at.text}” ({hit.at.place.within})" for hit in hits[:4])
    message = f"this claim fits {len(hits)} places: {places}"
    return failure(claim, "ambiguous", hits[0].at, message, "Add a word that only one of them has.")


def _is_complete(hit: Hit) -> bool:
    return all(len(each.readings) == len(each.slot.expected) for each in hit.found.bindings)


def _is_close(claim: Claim, hit: Hit) -> bool:
    """With another input and another result, it is another case and no misprint."""
    results = [each for each in hit.found.bindings if each.slot.role == "value"]
    alone = Hit(hit.text, hit.found._replace(bindings=tuple(results)))
    same_case = typed_numbers_agree(hit.found) or not _judged(claim, alone).fails
    return hit.found.dropped <= CLOSE and same_case
