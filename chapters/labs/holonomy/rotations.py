"""Rotations of space. A vector v stands for a turn of |v| radians about itself."""

import math

import numpy as np

from companion import Array


def skew(v: Array) -> Array:
    """The matrix of x -> v × x. (..., 3) -> (..., 3, 3)."""
    A = np.zeros((*v.shape, 3), v.dtype)
    A[..., 2, 1], A[..., 0, 2], A[..., 1, 0] = v[..., 0], v[..., 1], v[..., 2]
    return np.asarray(A - A.mT)


def unskew(M: Array) -> Array:
    """The vector of M - Mᵀ."""
    return np.asarray((M - M.mT)[..., (2, 0, 1), (1, 2, 0)])


def _series(v: Array) -> tuple[Array, Array, Array]:
    """A, its angle θ, and (1 - cos θ) / θ². The tiny term spares θ = 0 a case of its own."""
    theta = np.sqrt((v * v).sum(-1) + 1e-20)[..., None, None]
    return skew(v), theta, 2 * (np.sin(theta / 2) / theta) ** 2


def exp(v: Array) -> Array:
    """e^A for A = skew(v), by Rodrigues' formula."""
    A, theta, versine = _series(v)
    return np.asarray(np.eye(3, dtype=v.dtype) + np.sin(theta) / theta * A + versine * (A @ A))


def through_exp(v: Array, torque: Array) -> Array:
    """A loss's gradient in v, from its gradient in a small further turn: exp(v) exp(δ)."""
    A, theta, versine = _series(v)
    once = A @ torque[..., None]
    return np.asarray(
        torque + (versine * once + (theta - np.sin(theta)) / theta**3 * (A @ once))[..., 0]
    )


def wrapped(v: Array) -> Array:
    """The same rotations, with vectors that have strayed well past a half turn brought back."""
    size = np.sqrt((v * v).sum(-1, keepdims=True) + 1e-20)
    return np.asarray(v * np.where(size > 1.1 * np.pi, 1 - 2 * np.pi / size, 1))


def degrees(R: Array) -> Array:
    """How far each rotation turns. An arccosine would lose half its digits near 0 and 180."""
    sine = np.sqrt((unskew(R) ** 2).sum(-1))
    return np.asarray(np.degrees(np.arctan2(sine, R.trace(axis1=-2, axis2=-1) - 1)))


def between(P: Array, Q: Array) -> float:
    """The degrees of the turn that takes one rotation to the other."""
    return float(degrees(P.T @ Q))


def log(R: Array) -> Array:
    """The vector of one rotation. A half turn could go either way; rounding does not decide."""
    angle, axis = math.radians(float(degrees(R))), unskew(R)
    if angle > 3:
        rows = R + R.T - 2 * math.cos(angle) * np.eye(3)  # each is a multiple of the axis
        row = rows[rows.diagonal().round(9).argmax()]
        axis = -row if row @ axis < -1e-9 else row
    return np.asarray(angle * axis / math.hypot(*axis)) if angle > 1e-9 else np.zeros(3)
