"""A match, with the text that it was found in."""

from typing import NamedTuple

from companion.check.claims.match import Match
from companion.check.concordance import Concordance
from companion.check.findings import Stretch

Taken = set[tuple[Concordance, int]]
"""Places that already have their claim or label."""


class Hit(NamedTuple):
    text: Concordance
    found: Match

    @property
    def at(self) -> Stretch:
        return self.text.stretch(self.found.first, self.found.stop)

    def values(self, typed_too: bool = False) -> Taken:
        bindings = [b for b in self.found.bindings if typed_too or b.slot.role == "value"]
        return {(self.text, reading.start) for each in bindings for reading in each.readings}


def cheapest(hits: list[Hit]) -> list[Hit]:
    least = min((hit.found.cost for hit in hits), default=0)
    return [hit for hit in hits if hit.found.cost == least]
