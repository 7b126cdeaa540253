"""What the `exercise` function of a `practice.py` returns."""

from typing import Any

import numpy as np

from companion.core.noise import denoised_number
from companion.core.numbers import Array, require_finite
from companion.core.problems import Problem

HINT = "hint "  # starts the name of each hint's part


class Ask:
    """One box to fill in. Each of `slips` is a wrong answer, named after its hint."""

    def __init__(self, label: str, answer: Any, **slips: Any) -> None:
        self.label = label
        self.answer = _flat(label, answer)
        self.is_complex = bool(np.iscomplexobj(answer))  # even where it happens to be real
        self.slips = {name: _flat(label, slip) for name, slip in slips.items()}
        if any(slip.shape != self.answer.shape for slip in self.slips.values()):
            raise Problem(f"a slip of '{label}' is not as long as its answer", "Make them alike.")


class Exercise:
    """The boxes, then the values that the question, the hints and the solution may use."""

    def __init__(self, *asks: Ask, **values: Any) -> None:
        if not asks or not all(isinstance(ask, Ask) for ask in asks):
            raise Problem("an Exercise starts with Asks", 'Write Exercise(Ask("Sum", 3), n=2).')
        self.asks, self.values = asks, values


def _flat(label: str, value: Any) -> Array:
    if np.asarray(value).dtype.kind in "US" or not np.size(value):
        raise Problem(f"the answer to '{label}' is no number", "Ask for a number, or a list.")
    numbers = np.ravel(value).astype(complex)
    require_finite(f"the answer to '{label}'", numbers)
    return np.array([denoised_number(z) for z in numbers.tolist()])
