"""The text that is found for an illustration."""

from typing import NamedTuple

from companion.check.claims.mentions import Mention
from companion.check.concordance import Concordance


class Excerpt(NamedTuple):
    """Unbroken text of one file."""

    text: Concordance
    within: range
    mentions: list[Mention]


class Copy(NamedTuple):
    """One printing of a passage or of a part of it, with the numbers of the cues that it holds.

    It is `firm` unless its name is only a cross-reference, or a line in a list of names.
    """

    excerpts: list[Excerpt]
    evidence: set[int]
    firm: bool

    @property
    def length(self) -> int:
        return sum(len(excerpt.within) for excerpt in self.excerpts)
