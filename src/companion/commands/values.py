"""An illustration's values, taken apart into plain numbers, arrays and text."""

from collections.abc import Iterator, Mapping
from numbers import Number
from typing import Any

import numpy as np

from companion.core.noise import Origin, denoised_number
from companion.core.numbers import Array

Leaf = Array | str
"""Numbers of any shape, or text."""
DEEPEST = 8  # an object may refer back to itself


def leaves(values: Mapping[str, Any]) -> dict[str, Leaf]:
    """By names such as `mean`, `fit.errors` and `words[2]`."""
    return dict(leaf for name, value in values.items() for leaf in _leaves(name, value, DEEPEST))


def denoised_leaves(values: Mapping[str, Any]) -> dict[str, Leaf]:
    """With rounding error set to 0. Call it while the slide is `running`."""
    found = leaves(values)
    for name, leaf in found.items():
        if not isinstance(leaf, str) and leaf.dtype.kind in "fc":
            numbers = [denoised_number(each, Origin(name)) for each in leaf.ravel().tolist()]
            found[name] = np.reshape(numbers, leaf.shape)
    return found


def entry_name(name: str, index: tuple[int, ...]) -> str:
    return name + "".join(f"[{position}]" for position in index)


def _leaves(name: str, value: Any, depth: int) -> Iterator[tuple[str, Leaf]]:
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind not in "iufc":
        value = value.tolist()
    if isinstance(value, str | bool) or value is None:
        yield name, str(value)
    elif isinstance(value, Number | np.ndarray) or _is_row(value):
        yield name, np.asarray(value)
    elif (parts := _parts(value)) is None:
        # The default spelling holds an address, which differs from run to run.
        yield name, type(value).__name__ if " at 0x" in str(value) else str(value)
    elif depth:
        for suffix, part in parts.items():
            yield from _leaves(name + suffix, part, depth - 1)


def _is_row(value: Any) -> bool:
    plain = type(value) in (list, tuple, range)
    return plain and all(isinstance(x, Number) and not isinstance(x, bool) for x in value)


def _parts(value: Any) -> dict[str, Any] | None:
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {f".{key}": item for key, item in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=repr)
    if isinstance(value, list | tuple):
        return {f"[{index}]": item for index, item in enumerate(value)}
    public = {f".{k}": item for k, item in getattr(value, "__dict__", {}).items() if k[0] != "_"}
    return public or None
