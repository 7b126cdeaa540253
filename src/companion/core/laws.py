"""Laws: two ways of computing one thing, and the measured gap between them."""

import numpy as np
from numpy.typing import ArrayLike

from companion.core.noise import TINY, current_noise
from companion.core.numbers import TRUSTED_DIGITS, Array, exactly, require_finite
from companion.core.problems import Problem

FINEST = 1e-18  # rounding a number seldom leaves less than this share of it


def gap(left: ArrayLike, right: ArrayLike) -> float:
    """The largest difference between matching entries, apart from their rounding error."""
    largest = float(_differences(np.asarray(left), np.asarray(right)).max())
    return largest if largest > (current_noise.get().declared or 0) else 0.0


def _differences(a: Array, b: Array) -> Array:
    if a.shape != b.shape and a.ndim and b.ndim:
        raise Problem(
            f"cannot compare shapes {a.shape} and {b.shape}",
            "Give both sides one shape, or make one a single number.",
        )
    if a.size == 0 or b.size == 0:
        raise Problem(
            "there is nothing to compare: a side is empty", "Compare at least one number."
        )
    a, b = a.ravel(), b.ravel()
    if a.dtype.kind in "biu" and b.dtype.kind in "biu":
        # Counts compare exactly. Subtracting them as floats cannot overflow, but may round to 0.
        return np.asarray(np.maximum(a != b, abs(a.astype(float) - b)))
    if a.dtype.kind == "O" or b.dtype.kind == "O":  # fractions, or Python's very large integers
        if all(hasattr(item, "denominator") for side in (a, b) for item in side):
            return np.asarray(abs(a - b), float)
        a, b = a.astype(complex), b.astype(complex)
    require_finite("a side of the comparison", (a, b))
    return _beyond_rounding(a, b)


def _beyond_rounding(a: Array, b: Array) -> Array:
    """An entry agrees to 12 digits of its own size, or is what is left when others cancel."""
    noise, signed, own = current_noise.get(), a - b, np.maximum(abs(a), abs(b))
    sizes: Array = abs(signed).astype(float)
    sizes[sizes <= TINY * own] = 0
    if not np.count_nonzero(sizes) and not noise.zeros:
        return sizes
    largest = float(own.max())
    doubtful = (sizes > 0) & (sizes <= TINY * max(largest, 1))
    if not np.count_nonzero(doubtful) and not noise.zeros:
        return sizes
    # Without a floor, go by whether numbers of size 1, or of the largest entry's, could leave it.
    likely = (a == 0) | (b == 0)
    for scale in (1, largest) if noise.has_unit_scale else (largest,):
        likely |= (sizes >= FINEST * scale) & (sizes <= TINY * scale)
    floor = noise.floor(signed * doubtful, bool(np.count_nonzero(doubtful > likely)))
    sizes[doubtful & (likely if floor is None else sizes < floor)] = 0
    return sizes


class Equal:
    """What a law returns: two sides that must agree, entry by entry."""

    def __init__(self, left: ArrayLike, right: ArrayLike) -> None:
        self.left, self.right = np.asarray(left), np.asarray(right)
        self._differences = _differences(self.left, self.right)
        self.gap = float(self._differences.max())
        self.holds = self.gap <= (current_noise.get().declared or 0)

    def worst(self) -> str:
        """The pair of entries that differ most, in words."""
        a, b, index = self.worst_pair()
        return f"{a} is not {b}" + ("" if index is None else f" (entry {index})")

    def worst_pair(self, digits: int = TRUSTED_DIGITS) -> tuple[str, str, int | None]:
        """With their index, if there are others."""
        left, right = (side.ravel().tolist() for side in np.broadcast_arrays(self.left, self.right))
        index = int(self._differences.argmax())
        a, b = exactly(left[index], digits), exactly(right[index], digits)
        if a == b and digits < TRUSTED_DIGITS:
            return self.worst_pair()
        return a, b, index if len(left) > 1 else None
