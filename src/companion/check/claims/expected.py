"""All that one illustration expects its passage to print."""

from dataclasses import dataclass
from functools import cached_property, partial

from companion.book.entry import Entry
from companion.check.claims import match
from companion.check.claims.blocks import caption, table_slot
from companion.check.claims.cue import Cue
from companion.check.claims.echoes import Echoes
from companion.check.claims.file import (
    Claim,
    ClaimsFile,
    compile_claim,
    fitted_names,
    printed_labels,
)
from companion.check.claims.labels import ValueLabel, labels
from companion.check.claims.offers import Offers, offers
from companion.check.claims.scope import Scope
from companion.check.claims.sightings import is_printed
from companion.check.concordance import Concordance
from companion.check.findings import Finding
from companion.check.laws import check_laws
from companion.core.language import speaking
from companion.core.reading import Tokens
from companion.core.slide import Slide
from companion.verify.noise import settled


@dataclass(frozen=True, eq=False)
class Expected:
    """Plain data, in which none of the author's objects is left."""

    entry: Entry
    titles: list[str]
    claims: list[Claim]
    labels: list[ValueLabel]
    in_the_book: bool
    offers: Offers
    laws: list[Finding]

    @property
    def readouts(self) -> list[ValueLabel]:
        return [label for label in self.labels if label.kind == "readout"]

    @cached_property
    def cues(self) -> list[Cue]:
        """The words of its claims, then of its labels."""
        claimed = [caption(c.cue) if table_slot(c.cue) else c.cue for c in self.claims]
        return claimed + [label.cue for label in self.labels]

    @property
    def controls(self) -> set[int]:
        """Their numbers among the cues."""
        numbered = enumerate(self.labels, len(self.claims))
        return {number for number, label in numbered if label.kind == "control"}

    def vocabulary(self) -> set[str]:
        cues = [*self.cues, *(label.value for label in self.labels)]
        in_titles = {token.key for title in self.titles for token in Tokens(title)}
        return in_titles.union(*(cue.words for cue in cues))

    def evidence(self, text: Concordance, within: range) -> set[int]:
        """Which claims and labels occur word for word, by their number."""
        found = [bool(match.exact(cue, text, within)) for cue in self.cues[: len(self.claims)]]
        found += [is_printed(label, text, within) for label in self.labels]
        return {number for number, present in enumerate(found) if present}


def expect(entry: Entry, typed: ClaimsFile) -> Expected:
    entry = entry.without_prose()
    job = partial(_expect, entry, typed)
    [(scope, claims, shown)] = settled(entry.bundle, [job])[1]
    titles, laws = [entry.document.title, *typed.headings], list(check_laws(scope))
    return Expected(entry, titles, claims, shown, typed.in_the_book, offers(scope), laws)


def _expect(
    entry: Entry, typed: ClaimsFile, slide: Slide
) -> tuple[Scope, list[Claim], list[ValueLabel]]:
    entry.check_names(slide)
    scope = Scope(slide)
    echoes = Echoes(scope)
    fitted = fitted_names(typed, scope)
    comma = slide.language.decimal_comma
    with speaking(slide.language):
        claims = [compile_claim(line, echoes, fitted, comma) for line in typed.claims]
        return scope, claims, printed_labels(typed, labels(entry, echoes, fitted))
