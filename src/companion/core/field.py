"""A box in which a reader may type numbers of their own."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from companion.core.numbers import Array


class Field(NamedTuple):
    label: str
    default: Array
    low: float
    high: float
    whole: bool
    lengths: tuple[int, int]
    check: Callable[[Array], str]

    @property
    def text(self) -> str:
        """The default, as a reader would type it."""
        rows = np.atleast_2d(self.default).tolist()
        return "\n".join(", ".join(f"{number:.12g}" for number in row) for row in rows)

    @property
    def wanted(self) -> str:
        count = " to ".join(map(str, sorted(set(self.lengths))))
        rows = f"rows of {self.default.shape[1]} " if self.default.ndim == 2 else ""
        return f"{count} {rows}{'whole ' * self.whole}number{'s' * (rows != '' or count != '1')}"
