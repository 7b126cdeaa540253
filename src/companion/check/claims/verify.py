"""Checks every copy of a passage against its claims and labels, and says what none of them has."""

from collections.abc import Iterator
from itertools import product

from companion.check.claims.claimed import Claimed, failure
from companion.check.claims.copies import Copy
from companion.check.claims.cue import Cue
from companion.check.claims.expected import Expected
from companion.check.claims.file import Claim
from companion.check.claims.labelled import Labelled
from companion.check.claims.labels import ValueLabel
from companion.check.findings import Finding, Stretch


class Verifier:
    def __init__(self, expected: Expected, copies: list[Copy]) -> None:
        self.expected, self.copies = expected, copies
        self.claimed = [Claimed(expected.claims, copy) for copy in copies]
        self.main = max(
            self.claimed, key=lambda c: (len(c.copy.evidence), c.copy.firm, c.copy.length)
        )
        self.unprinted: list[str] = []

    def findings(self) -> list[Finding]:
        findings = [*self._labels(), *(f for c in self.expected.claims for f in self._claim(c))]
        texts = {e.text.manuscript: e.text for copy in self.copies for e in copy.excerpts}
        bound = {(texts[n.at.manuscript], n.at.start) for f in findings for n in f.numbers}
        for each, claim in product(self.claimed, self.expected.claims):
            findings += each.contradictions(claim, bound)
        files = list(texts)
        return sorted(
            findings, key=lambda f: (files.index(f.at.manuscript), f.at.start) if f.at else ()
        )

    def _labels(self) -> Iterator[Finding]:
        labels, seen = self.expected.labels, set[ValueLabel]()
        for each in self.claimed:
            labelled = Labelled(labels, each.copy, each.taken)
            exact = [labelled.findings(label, loose=False) for label in labels]
            for label, found in zip(labels, exact, strict=True):
                found = found or labelled.findings(label, loose=True)
                seen.update([label] * bool(found))
                yield from found
        readouts = self.expected.readouts
        missing = [label for label in readouts if label not in seen]
        # A book may print no readouts. If it prints most of them, the others have gone astray.
        if 2 * len(missing) <= len(readouts):
            yield from map(self._lost_readout, missing)
        else:
            self.unprinted = [label.text for label in missing]

    def _claim(self, claim: Claim) -> Iterator[Finding]:
        """A part, such as an answer at the back, need not hold what another part holds."""
        settled = any(each.holds(claim) for each in self.claimed if each.copy.firm)
        whole = [each for each in self.claimed if self._is_whole(each.copy)]
        found = {}
        for each in self.claimed:
            likely = not settled and (each is self.main or bool(each.copy.evidence))
            found[each] = each.findings(claim, likely or each.holds(claim))
        if not any(found.values()):
            lacking = [next((each for each in self.claimed if each.gap(claim.cue)), self.main)]
        else:
            lacking = [each for each in whole if not found[each] and any(map(found.get, whole))]
        yield from (finding for findings in found.values() for finding in findings)
        for each in lacking:
            message = "nothing in the passage fits this claim"
            fix = "See whether the text has lost a number. If not, copy its words into the claim."
            at = self._nearest(claim.cue, each)
            yield from each.findings(claim, True) or [failure(claim, "lost", at, message, fix)]

    def _is_whole(self, copy: Copy) -> bool:
        """As long as the main copy, more or less, and with most of the same cues."""
        main = self.main.copy
        return (
            2 * len(copy.evidence & main.evidence) > len(main.evidence)
            and 4 * copy.length > 3 * main.length
        )

    def _nearest(self, cue: Cue, claimed: Claimed) -> Stretch:
        """What is most like the cue, or else the very start of the passage."""
        text, within, _ = claimed.copy.excerpts[0]
        return claimed.nearest(cue) or text.stretch(within.start, within.start)

    def _lost_readout(self, label: ValueLabel) -> Finding:
        message = "the passage prints other readouts, but not this one"
        fix = (
            f"Print '{label.text}: {label.shown}', or add 'unprinted: {label.text}' to claims.txt."
        )
        at = self._nearest(label.cue, self.main)
        return Finding("readout", "lost", label.text, label.origin, at, (), message, fix)
