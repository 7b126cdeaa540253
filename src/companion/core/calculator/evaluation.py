"""The value of a tree, under each convention by which it could fairly be read."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from companion.core.calculator import operations
from companion.core.calculator.operations import (
    FUNCTIONS,
    NOISE,
    OF_AN_ANGLE,
    TO_AN_ANGLE,
    TOO_LARGE,
    UNDEFINED,
    Unworkable,
    Value,
    is_array,
)
from companion.core.calculator.parser import BRACKETED, LIST, NEGATIVE, Tree
from companion.core.calculator.symbols import TRANSPOSED
from companion.core.reading.keys import NUMBER
from companion.core.reading.words import SCALES

_CONSTANTS = {"π": math.pi, "e": math.e, "i": 1j}
_FACTORS = {"%": Fraction(1, 100), NEGATIVE: -1, BRACKETED: 1, **SCALES}


class Convention(NamedTuple):
    """What notation leaves open. `sign` is that of ±, and `vectors` the product of two.

    If `relative`, 80 − 25% is 60.
    """

    log_base: float = 10
    in_degrees: bool = False
    vectors: str = "dot"
    relative: bool = False
    sign: int = 1


def conventions(*trees: Tree) -> Iterator[Convention]:
    """Those that could make a difference to these trees, the likeliest first."""
    nodes = [node for tree in trees for node in tree.walk()]
    kinds = {node.kind for node in nodes}
    bases = (10, math.e, 2) if kinds & {"log", "lg"} else (10,)
    # An angle with no mark is in radians, unless it is too large for anyone to mean that.
    arguments = [part for node in nodes if node.kind in OF_AN_ANGLE for part in node.walk()]
    unmarked = "π" not in kinds and any(part.value >= 10 for part in arguments)
    angles = [True, False] if unmarked or "degree" in kinds else [False]
    angles += [True] * bool(kinds & set(TO_AN_ANGLE))
    products = ("dot", "cross", "outer") if LIST in kinds else ("dot",)
    relatives = (True, False) if any(map(_adds_a_percentage, nodes)) else (False,)
    return (Convention(*each) for each in product(bases, angles, products, relatives))


def _adds_a_percentage(node: Tree) -> bool:
    if node.kind not in ("+", "-") or node.parts[1].kind != "%":
        return False
    return node.parts[0].kind == NUMBER and node.parts[0].value > 1


def evaluate(tree: Tree, convention: Convention, moved: Mapping[Tree, Fraction] = {}) -> Value:
    """`moved` gives some numbers another value. A sum with ± has two: the lower and the upper."""
    try:
        if any(node.kind == "±" for node in tree.walk()):
            ends = [_value(tree, convention._replace(sign=sign), moved) for sign in (-1, 1)]
            return operations.stacked(sorted(ends))
        return _value(tree, convention, moved)
    except OverflowError:
        raise Unworkable(TOO_LARGE) from None
    except (ArithmeticError, ValueError, TypeError):  # ln 0, or a matrix where a number must be
        raise Unworkable(UNDEFINED) from None


def _value(node: Tree, convention: Convention, moved: Mapping[Tree, Fraction]) -> Value:
    if node.kind == NUMBER:
        return moved.get(node, node.value) if moved else node.value
    values = [_value(part, convention, moved) for part in node.parts]
    if convention.relative and _adds_a_percentage(node):
        values[1] *= values[0]
    return operations.modest(_apply(node.kind, values, convention))


def _apply(kind: str, values: list[Value], convention: Convention) -> Value:
    per_degree = math.pi / 180 if convention.in_degrees else 1
    match kind, values:
        case (("+" | "-" | "±"), [a, b]):
            return operations.add(a, b * {"+": 1, "-": -1, "±": convention.sign}[kind])
        case (("×" | "beside"), [a, b]):
            return operations.multiply(a, b, convention.vectors)
        case "/", [a, b] if not is_array(b):
            return a / b
        case "^", [a, b]:
            return operations.power(a, b)
        case "choose", [a, b]:
            return operations.choose(a, b)
        case _, [] if kind in _CONSTANTS:
            return _CONSTANTS[kind]
        case _, items if kind == LIST:
            return operations.stacked(items)
        case _, [a] if kind in _FACTORS:
            return a * _FACTORS[kind]
        case "degree", [a]:
            return a if convention.in_degrees else a * math.pi / 180
        case "!", [a]:
            return operations.factorial(a)
        case "size", [a]:
            return operations.size(a)
        case _, [a] if kind == TRANSPOSED and is_array(a):
            return a.T
        case _, [a] if kind in FUNCTIONS:
            return FUNCTIONS[kind](a)
        case _, [a] if kind in OF_AN_ANGLE:
            return _without_noise(OF_AN_ANGLE[kind](a * per_degree), a)
        case _, [a] if kind in TO_AN_ANGLE:
            return TO_AN_ANGLE[kind](a) / per_degree
        case _, [a] if kind == "lg" or kind.startswith("log"):
            base = kind[3:]
            return math.log(a, math.e if base == "e" else int(base or 0) or convention.log_base)
    raise Unworkable(UNDEFINED)


def _without_noise(value: float, angle: Value) -> float:
    """sin π is 0, and tan 90° is nothing."""
    if abs(angle) > 1 and abs(value) > 1 / NOISE:
        raise Unworkable(UNDEFINED)
    return 0.0 if abs(angle) > 1 and abs(value) < NOISE else value
