"""Constants that a reader may replace with numbers of their own."""

import re
from collections.abc import Callable, Mapping
from contextvars import ContextVar

import numpy as np
from numpy.typing import ArrayLike

from companion.core.field import Field
from companion.core.language import current_language
from companion.core.numbers import Array
from companion.core.problems import Problem


class Fields:
    """Listens while an illustration is imported. All three mappings go by a field's key."""

    def __init__(self, typed: Mapping[str, str]) -> None:
        self.typed = typed
        self.declared: dict[str, Field] = {}
        self.complaints: dict[str, str] = {}

    def value(self, field: Field) -> Array:
        key = "-".join(["your", *re.findall(r"\w+", field.label.partition(",")[0].lower())])
        if self.declared.setdefault(key, field) is not field:
            raise Problem(f"two fields are labelled '{field.label}'", "Rename one.")
        if key in self.typed:
            from companion.core.activities.data import read_field  # a late pack

            try:
                return read_field(field, self.typed[key])
            except Problem as problem:
                self.complaints[key] = f"{problem.cause} {problem.remedy}".strip()
        return field.default


listening: ContextVar[Fields | None] = ContextVar("listening", default=None)


def own(
    label: str,
    default: ArrayLike,
    *,
    low: float = -100,
    high: float = 100,
    whole: bool = False,
    count: tuple[int, int] | None = None,
    check: Callable[[Array], str] = lambda _: "",
) -> Array:
    """A list or a matrix: `default`, or what the reader typed. Call it at the top of a file.

    `count` lets the number of items or rows vary. `check` says what is wrong with them, or "".
    """
    array = np.array(default)
    if array.dtype.kind not in "if" or array.ndim not in (1, 2) or not array.size:
        raise Problem(f"'{label}' is no list or matrix of real numbers", 'Write own("A", [1, 2]).')
    lengths = count or (len(array), len(array))
    field = Field(label, array, low, high, whole, lengths, check, current_language.get())
    fields = listening.get()
    return fields.value(field) if fields else array
