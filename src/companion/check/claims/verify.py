"""Checks one printing of a passage against its claims and labels."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.check.claims import match
from companion.check.claims.cue import PUNCTUATION, Cue
from companion.check.claims.expected import Expected
from companion.check.claims.file import Claim
from companion.check.claims.judge import judge, typed_numbers_agree
from companion.check.claims.labels import ValueLabel, other_words, sightings, value_of
from companion.check.claims.match import Match
from companion.check.claims.passages import Printing
from companion.check.concordance import Concordance
from companion.check.findings import Finding, Number, Stretch
from companion.core.reading.tokens import NUMBER

_Search = Callable[[Cue, Concordance, range], list[Match]]


class _Hit(NamedTuple):
    text: Concordance
    found: Match

    @property
    def at(self) -> Stretch:
        return self.text.stretch(self.found.first, self.found.stop)

    def values(self, typed_too: bool = False) -> set[tuple[Concordance, int]]:
        bindings = [b for b in self.found.bindings if typed_too or b.slot.role == "value"]
        return {(self.text, reading.start) for each in bindings for reading in each.readings}


class Verifier:
    """Word-for-word matches go first, and a reworded one may not take a number that they bind."""

    def __init__(self, expected: Expected, printing: Printing) -> None:
        self.expected, self.printing = expected, printing
        self.taken: set[tuple[Concordance, int]] = set()
        self.label_places: set[tuple[Concordance, int]] = set()
        self.unprinted: list[str] = []

    def findings(self) -> list[Finding]:
        claims, labels = self.expected.claims, self.expected.labels
        exact = [self._search(match.exact, claim.cue) for claim in claims]
        sure = [_cheapest([h for h in hits if typed_numbers_agree(h.found)]) for hits in exact]
        self.taken.update(*(hits[0].values(typed_too=True) for hits in sure if len(hits) == 1))
        by_label = [list(self._label(label, loose=False)) for label in labels]
        findings, missing = [], []
        for label, found in zip(labels, by_label, strict=True):
            found = found or list(self._label(label, loose=True))
            findings += found
            missing += [label] if not found and label.kind == "readout" else []
        # A book may print no readouts. If it prints most of them, the others have gone astray.
        if 2 * len(missing) <= sum(label.kind == "readout" for label in labels):
            findings += map(self._lost_readout, missing)
        else:
            self.unprinted = [label.text for label in missing]
        for claim, hits, others in zip(claims, sure, exact, strict=True):
            findings.append(self._claim(claim, hits or self._free(others)))
        order = {run.text.manuscript: number for number, run in enumerate(self.printing)}
        return sorted(findings, key=lambda f: (order[f.at.manuscript], f.at.start) if f.at else ())

    def _nearest(self, cue: Cue) -> Stretch:
        """What is most like the cue, or else the very start of the passage."""
        for text, within, *_ in self.printing:
            if hint := match.nearest(cue, text, within):
                return text.stretch(hint.first, hint.stop)
        text, within, *_ = self.printing[0]
        return text.stretch(within.start, within.start)

    def _lost_readout(self, label: ValueLabel) -> Finding:
        message = "the passage prints other readouts, but not this one"
        fix = (
            f"Print '{label.text}: {label.shown}', or add 'unprinted: {label.text}' to the claims."
        )
        return Finding(
            "readout", "lost", label.text, label.origin, self._nearest(label.cue), (), message, fix
        )

    def _search(self, search: _Search, cue: Cue) -> list[_Hit]:
        return [_Hit(r.text, m) for r in self.printing for m in search(cue, r.text, r.within)]

    def _free(self, hits: Iterable[_Hit]) -> list[_Hit]:
        cheapest = _cheapest([hit for hit in hits if not hit.values() & self.taken])
        return [hit for hit in cheapest if typed_numbers_agree(hit.found)] or cheapest

    def _claim(self, claim: Claim, hits: list[_Hit]) -> Finding:
        if not hits:
            hits = self._free(self._search(match.loose, claim.cue))
            gap = self._gap(claim.cue)
            if gap and not any(h.text is gap.text and h.found.overlaps(gap.found) for h in hits):
                message, fix = "a number is missing here", "Restore it, or edit the claim."
                return Finding("claim", "lost", claim.text, claim.origin, gap.at, (), message, fix)
        if not hits:
            at = self._nearest(claim.cue)
            message = "nothing in the passage fits this claim"
            fix = "Look for a missing number, or reword the claim to follow the text."
            return Finding("claim", "lost", claim.text, claim.origin, at, (), message, fix)
        if len(hits) > 1:
            places = ", ".join(f"“{hit.at.text}” ({hit.at.place.within})" for hit in hits[:4])
            message = f"this claim fits {len(hits)} places: {places}"
            fix = "Add a word that only one of them has."
            at = hits[0].at
            return Finding("claim", "ambiguous", claim.text, claim.origin, at, (), message, fix)
        return judge("claim", claim.text, claim.origin, *hits[0])

    def _gap(self, cue: Cue) -> _Hit | None:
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

    def _label(self, label: ValueLabel, loose: bool) -> Iterator[Finding]:
        """A label may be printed several times, and each is checked."""
        bare, bound = [], False
        for text, within, *_ in self.printing:
            for seen in sightings(label, text, within, loose):
                if loose and (text, seen.value_at) in self.label_places:
                    continue
                self.label_places.add((text, seen.value_at))
                at = text.stretch(seen.label.first, seen.label.stop)
                finding = Finding(label.kind, "lost", label.text, label.origin, at)
                if found := value_of(label, seen, text, within):
                    if not loose or not _Hit(text, found).values() & self.taken:
                        self.taken |= _Hit(text, found).values()
                        bound = True
                        yield judge(label.kind, label.text, label.origin, text, found)
                elif len(label.value.words) == len(label.value.elements):
                    if stop := other_words(seen, text):
                        bound = True
                        yield _other_word(finding, text.stretch(seen.value_at, stop), label.shown)
                elif seen.has_colon and not loose:
                    breaks_off = text.starts_line(seen.value_at) or text.keys[seen.value_at] == "×"
                    bare.append((finding, breaks_off))
        for finding, breaks_off in bare:
            if breaks_off or not bound:
                fix = f"Print its value after it: {label.shown}."
                yield replace(finding, message="this label has lost its number", fix=fix)


def _cheapest(hits: list[_Hit]) -> list[_Hit]:
    least = min((hit.found.cost for hit in hits), default=0)
    return [hit for hit in hits if hit.found.cost == least]


def _other_word(finding: Finding, at: Stretch, shown: str) -> Finding:
    return replace(
        finding,
        verdict="wrong",
        numbers=(Number(at, shown, "wrong"),),
        message=f"printed {at.text}, recomputed {shown}",
        fix=f"Change {at.text} to {shown}.",
    )
