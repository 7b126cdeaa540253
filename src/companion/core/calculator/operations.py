"""Operations on numbers, vectors and matrices. They stay exact fractions wherever they can."""

import cmath
import math
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

Value = Any
"""A Fraction, a float, a complex number, or an array of objects that holds those."""

MAX_BITS = 20_000
MAX_FACTORIAL = 1000
NOISE = 1e-12  # of a float, relative to its size
TOO_LARGE, UNDEFINED = "too large", "undefined"


class Unworkable(Exception):
    """Says why a sum cannot be worked out."""


def is_array(value: Value) -> bool:
    return isinstance(value, np.ndarray)


def shape(value: Value) -> tuple[int, ...]:
    """numpy's own would first make an array of a number, and take ten times as long."""
    return value.shape if is_array(value) else ()


def entries(value: Value) -> Iterable[Value]:
    return value.flat if is_array(value) else (value,)


def modest(value: Value) -> Value:
    for item in entries(value):
        if _bits(item) > MAX_BITS if isinstance(item, Fraction) else not cmath.isfinite(item):
            raise Unworkable(TOO_LARGE)
    return value


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def whole(value: Value) -> int:
    if not isinstance(value, Fraction) or value.denominator > 1:
        raise Unworkable(UNDEFINED)
    return int(value)


def stacked(items: Sequence[Value]) -> Value:
    """A column is a vector, as a row is."""
    if len({shape(item) for item in items}) > 1 or np.ndim(items[0]) > 1:
        raise Unworkable(UNDEFINED)
    return np.array(items, dtype=object)


def add(a: Value, b: Value) -> Value:
    if shape(a) != shape(b):
        raise Unworkable(UNDEFINED)
    if is_array(a):
        return np.frompyfunc(add, 2, 1)(a, b)
    total = a + b
    cancels = not isinstance(total, Fraction) and abs(total) < NOISE * abs(a)
    return 0.0 if cancels else total


def multiply(a: Value, b: Value, vectors: str) -> Value:
    """`vectors` says which product two vectors have."""
    if not is_array(a) or not is_array(b):
        return a * b
    if a.ndim == 2 or b.ndim == 2 or vectors == "dot":
        return _dot(a, b)
    if vectors == "outer":
        return np.outer(a, b)
    if a.shape != (3,) or b.shape != (3,):
        raise Unworkable(UNDEFINED)
    return np.roll(a, -1) * np.roll(b, 1) - np.roll(a, 1) * np.roll(b, -1)


def _dot(a: Value, b: Value) -> Value:
    """numpy's own @ corrupts memory if an object's arithmetic raises an error."""
    if a.shape[-1] != len(b):
        raise Unworkable(UNDEFINED)
    return (a * b).sum(-1) if b.ndim == 1 else (a[..., None] * b).sum(-2)


def power(base: Value, exponent: Value) -> Value:
    if is_array(exponent):
        raise Unworkable(UNDEFINED)
    if is_array(base):
        return _matrix_power(base, whole(exponent))
    if not base and not exponent:
        raise Unworkable(UNDEFINED)
    if not isinstance(exponent, Fraction) or not isinstance(base, Fraction):
        return base**exponent
    above, below = exponent.as_integer_ratio()
    if base < 0 and below > 1:
        if below % 2:
            return (-1) ** (above % 2) * power(-base, exponent)
        return 1j ** (above % 4) * power(-base, exponent) if below == 2 else base**exponent
    if below == 1 and abs(above) * _bits(base) <= MAX_BITS:
        return base**above
    near = float(base) ** float(exponent)
    if base and not near:
        raise Unworkable(TOO_LARGE)
    root = Fraction(near).limit_denominator(10**6)
    is_exact = max(abs(above), below) < 10 and root**below == base**above  # √4 is exactly 2
    return root if is_exact else near


def _matrix_power(matrix: Value, exponent: int) -> Value:
    if abs(exponent) > 64:
        raise Unworkable(TOO_LARGE)
    if exponent < 0:
        _, matrix = _eliminate(matrix)
        if matrix is None:
            raise Unworkable(UNDEFINED)
    product = _identity(matrix)
    for _ in range(abs(exponent)):
        product = modest(_dot(product, matrix))
    return product


def _identity(like: Value) -> Value:
    if np.ndim(like) != 2 or like.shape[0] != like.shape[1]:
        raise Unworkable(UNDEFINED)
    return np.identity(len(like), dtype=object) * Fraction(1)


def _eliminate(matrix: Value) -> tuple[Value, Value]:
    """The determinant and the inverse, if any. numpy's own would turn fractions into floats."""
    rows, determinant = np.hstack([matrix, _identity(matrix)]), Fraction(1)
    size = len(matrix)
    for at in range(size):
        pivot = max(range(at, size), key=lambda row: abs(rows[row, at]))
        if not rows[pivot, at]:
            return Fraction(0), None
        rows[[at, pivot]] = rows[[pivot, at]]
        determinant *= rows[at, at] if pivot == at else -rows[at, at]
        lead = rows[at] / rows[at, at]
        rows = modest(add(rows, -np.outer(rows[:, at], lead)))
        rows[at] = lead
    return determinant, rows[:, size:]


def size(value: Value) -> Value:
    """Between bars: an absolute value, a vector's length or a matrix's determinant."""
    if np.ndim(value) == 1:
        return power(sum(abs(item) ** 2 for item in value), Fraction(1, 2))
    return _eliminate(value)[0] if is_array(value) else abs(value)


def factorial(value: Value) -> Fraction:
    if whole(value) > MAX_FACTORIAL:
        raise Unworkable(TOO_LARGE)
    return Fraction(math.factorial(whole(value)))


def choose(n: Value, k: Value) -> Fraction:
    if min(whole(k), whole(n) - whole(k)) * _bits(n) > MAX_BITS:
        raise Unworkable(TOO_LARGE)
    return Fraction(math.comb(whole(n), whole(k)))


def _of_several(function: Callable[..., Value]) -> Callable[[Value], Value]:
    return lambda items: Fraction(function(*map(whole, items)))


FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "sqrt": lambda value: power(value, Fraction(1, 2)),
    "∛": lambda value: power(value, Fraction(1, 3)),
    "ln": math.log,
    "exp": lambda value: math.e**value,
    "sinh": math.sinh,
    "cosh": math.cosh,
    "tanh": math.tanh,
    "abs": abs,
    "det": lambda matrix: _eliminate(matrix)[0],
    "max": max,
    "min": min,
    "gcd": _of_several(math.gcd),
    "lcm": _of_several(math.lcm),
    "floor": lambda value: Fraction(math.floor(value)),
    "ceil": lambda value: Fraction(math.ceil(value)),
    "C": lambda pair: choose(*pair),
}
OF_AN_ANGLE: dict[str, Callable[[float], float]] = {
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "sec": lambda angle: 1 / math.cos(angle),
    "csc": lambda angle: 1 / math.sin(angle),
    "cot": lambda angle: math.cos(angle) / math.sin(angle),
}
TO_AN_ANGLE: dict[str, Callable[[float], float]] = {
    "arcsin": math.asin,
    "arccos": math.acos,
    "arctan": math.atan,
}
