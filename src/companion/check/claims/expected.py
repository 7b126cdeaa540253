"""All that one illustration expects its passage to print."""

from dataclasses import dataclass
from functools import partial

from companion.book.entry import Entry
from companion.check.claims import match
from companion.check.claims.file import (
    Claim,
    ClaimsFile,
    compile_claim,
    fitted_names,
    printed_labels,
)
from companion.check.claims.labels import ValueLabel, labels, sightings
from companion.check.claims.scope import Scope
from companion.check.concordance import Concordance
from companion.core.reading import Tokens
from companion.core.slide import Slide
from companion.verify.noise import settled


@dataclass(frozen=True, eq=False)
class Expected:
    entry: Entry
    scope: Scope
    titles: list[str]
    claims: list[Claim]
    labels: list[ValueLabel]

    def vocabulary(self) -> set[str]:
        cues = [claim.cue for claim in self.claims]
        cues += [cue for label in self.labels for cue in (label.cue, label.value)]
        in_titles = {token.key for title in self.titles for token in Tokens(title)}
        return in_titles.union(*(cue.words for cue in cues))

    def evidence(self, text: Concordance, within: range) -> set[int]:
        """Which claims and labels occur word for word, by their number."""
        found = [bool(match.exact(claim.cue, text, within)) for claim in self.claims]
        found += [any(sightings(label, text, within, loose=False)) for label in self.labels]
        return {number for number, present in enumerate(found) if present}


def expect(entry: Entry, typed: ClaimsFile, decimal_comma: bool) -> Expected:
    entry = entry.without_prose()
    return settled(entry.bundle, [partial(_expect, entry, typed, decimal_comma)])[1][0]


def _expect(entry: Entry, typed: ClaimsFile, decimal_comma: bool, slide: Slide) -> Expected:
    entry.check_names(slide)
    scope = Scope(slide)
    fitted = fitted_names(typed, scope)
    claims = [compile_claim(line, scope, fitted, decimal_comma) for line in typed.claims]
    titles = [entry.document.title, *typed.headings]
    shown = printed_labels(typed, labels(entry, scope, fitted))
    return Expected(entry, scope, titles, claims, shown)
