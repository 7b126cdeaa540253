"""Rotations of the plane, shared by the chapter's illustrations."""

import numpy as np
from numpy.typing import ArrayLike

from companion import Array

QUARTER_TURNS = (0, 90, 180, 270)
POWERS_OF_I = np.array([1, 1j, -1, -1j])


def rotation(degrees: ArrayLike) -> Array:
    """Counter-clockwise. Angles of shape (...) give matrices of shape (..., 2, 2).

    Whole quarter turns are exact, since a function with a jump would notice cos 90° = 6e-17.
    """
    quarters, rest = np.divmod(degrees, 90)
    z = np.exp(np.radians(rest) * 1j).round(15) * POWERS_OF_I[quarters.astype(int) % 4]
    R = np.empty((*z.shape, 2, 2))
    R[..., 0, 0] = R[..., 1, 1] = z.real
    R[..., 1, 0], R[..., 0, 1] = z.imag, -z.imag
    return R + 0.0  # which makes every −0 a 0
