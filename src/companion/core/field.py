"""A box in which a reader may type numbers of their own."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from companion.core.language import Language
from companion.core.numbers import Array


class Field(NamedTuple):
    label: str
    default: Array
    low: float
    high: float
    whole: bool
    lengths: tuple[int, int]
    check: Callable[[Array], str]
    language: Language

    @property
    def text(self) -> str:
        """The default, as a reader would type it."""
        rows = np.atleast_2d(self.default).tolist()
        typed = [[self.language.signed(f"{number:.12g}") for number in row] for row in rows]
        return "\n".join(map(self.language.separator.join, typed))

    @property
    def wanted(self) -> str:
        say, (fewest, most) = self.language.say, sorted(self.lengths)
        count = most if fewest == most else say("field.between", fewest=fewest, most=most)
        what = "rows" if self.default.ndim == 2 else "number" if count == 1 else "numbers"
        key = f"field.{'whole-' * self.whole}{what}"
        return say(key, count=count, width=self.default.shape[-1])
