"""Does a result follow from its working: as printed, only with rounding, or not at all?"""

import math
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from companion.core.calculator import Convention, Tree, Unworkable, Value, evaluate
from companion.core.calculator.operations import (
    NOISE,
    TOO_LARGE,
    UNDEFINED,
    entries,
    is_array,
    shape,
)
from companion.core.calculator.parser import BRACKETED, LIST, NEGATIVE
from companion.core.calculator.symbols import CONSTANTS
from companion.core.reading.keys import NUMBER
from companion.core.reading.words import SCALES

Fit = Literal["exact", "rounds", "coarse", "inputs", "off"]
"""From best to worst. A `coarse` result is rounded further than it shows, or loosely after ≈.
One that fits by its `inputs` follows only if they were rounded."""
FITS: tuple[Fit, ...] = ("exact", "rounds", "coarse", "inputs", "off")

# Rounded inputs are no plausible cause of more than this share of a result.
MOST_FROM_ROUNDING, MOST_FROM_A_DIFFERENCE = Fraction(1, 10), Fraction(1, 4)
CLOSE = 0.02  # of a result that is whole, or follows ≈
MAX_ROUNDED_INPUTS = 60
LARGEST = Fraction(10**140)  # so that the ratio of two values is a float too
SMALLEST = 1 / LARGEST
_ONE = Fraction(1)


class Item(NamedTuple):
    """One number of a result, or all of a result that has working of its own.

    If it is a plain number, `digits` is its numeral and `value` is in that numeral's units.
    """

    printed: Tree
    digits: Tree | None
    value: Value
    fit: Fit


def numeral_of(node: Tree) -> Tree | None:
    """The digits of a plain number, such as −5, 83%, 4.2 million or 6.4 × 10³."""
    while node.kind in (NEGATIVE, BRACKETED, "%", "degree", *SCALES) or _is_scientific(node):
        node = node.parts[0]
    return node if node.kind == NUMBER else None


def _is_scientific(node: Tree) -> bool:
    return node.kind == "×" and _is_power_of_ten(node.parts[1])


def _is_power_of_ten(node: Tree) -> bool:
    if node.kind != "^" or node.parts[0].value != 10:
        return False
    exponent = numeral_of(node.parts[1])
    return bool(exponent and not exponent.step)


def is_plain(node: Tree) -> bool:
    """Is there nothing in it to work out?"""
    return all(map(is_plain, node.parts)) if node.kind == LIST else bool(numeral_of(node))


def weigh(working: Tree, result: Tree, convention: Convention, approximate: bool) -> list[Item]:
    """Item by item, if the result is a vector or a matrix."""
    value, shown = evaluate(working, convention), evaluate(result, convention)
    if shape(value) != shape(shown):
        raise Unworkable(UNDEFINED)
    sizes = [abs(item) for side in (value, shown) for item in entries(side) if item]
    if not all(SMALLEST < size < LARGEST for size in sizes):
        raise Unworkable(TOO_LARGE)
    scales = _Scales(working, convention, approximate)
    return [scales.item(node, index, value) for node, index in _items(result, ())]


def _items(node: Tree, index: tuple[int, ...]) -> Iterator[tuple[Tree, tuple[int, ...]]]:
    if node.kind != LIST:
        yield node, index
    for number, part in enumerate(node.parts if node.kind == LIST else ()):
        yield from _items(part, (*index, number))


def figures(digits: Tree) -> int:
    """How many significant digits a numeral shows. A whole number's final zeros show none."""
    count = int(digits.value / (digits.step or 1))
    return len(str(count) if digits.step else str(count).rstrip("0"))


def _place(digits: Tree) -> Fraction:
    """The unit of its last significant digit."""
    return digits.step or _ONE * 10 ** (len(str(digits.value)) - max(figures(digits), 1))


class _Scales:
    def __init__(self, working: Tree, convention: Convention, approximate: bool) -> None:
        self.working, self.convention, self.approximate = working, convention, approximate

    @property
    def fewest(self) -> int:
        """Digits that a rounded input has at least. 0.635 ≈ 0.2π has rounded its 0.2."""
        return 1 if self.approximate and _has_constant(self.working) else 2

    @property
    def most(self) -> Fraction:
        cancels = any(node.kind in ("-", "±", NEGATIVE) for node in self.working.walk())
        return MOST_FROM_A_DIFFERENCE if cancels else MOST_FROM_ROUNDING

    def item(self, node: Tree, index: tuple[int, ...], whole: Value) -> Item:
        value = whole[index] if index else whole
        digits = numeral_of(node)
        if not digits or isinstance(value, complex):
            return Item(node, None, value, self.fit_of_working(node, index, value))
        unit = _ONE if node is digits else evaluate(node, self.convention, {digits: _ONE})
        if not SMALLEST < abs(unit) < LARGEST:
            raise Unworkable(UNDEFINED)
        value = value / unit
        fit = self.fit_of_number(value, digits, is_scaled=node.kind not in (NUMBER, NEGATIVE))
        if fit == "off":
            beyond = max(abs(value - digits.value) - _slack(digits) / 2, 0)
            if beyond <= self.most * abs(value) and (
                beyond * abs(unit) < self.reach(self.working, index, self.fewest)
            ):
                fit = "inputs"
        return Item(node, digits, value * (-1 if unit < 0 else 1), fit)

    def fit_of_number(self, value: Value, digits: Tree, is_scaled: bool) -> Fit:
        error, noise = abs(value - digits.value), _noise(value)
        if noise and digits.step and digits.step < noise and error <= noise:
            raise Unworkable("has more digits than were worked out")
        if error <= noise:
            return "exact"
        if digits.step and error <= digits.step / 2 + noise:
            return "rounds"  # a tie may go either way
        if self.approximate:
            if error <= _place(digits) / 2 and (digits.value or not digits.step):
                return "rounds"
            return "coarse" if error < _place(digits) or error <= CLOSE / 2 * abs(value) else "off"
        if digits.step or not digits.value:
            return "off"
        if error <= Fraction(1, 2):  # 100/3 = 33, but 10/3 = 3 is rough
            is_fine = is_scaled or digits.value >= 10 or error <= CLOSE * abs(value)
            return "rounds" if is_fine else "coarse" if 4 * error <= abs(value) else "off"
        if value % 1 or is_scaled:
            return "coarse" if error <= _slack(digits) / 2 else "off"
        # An exact whole number is seldom rounded: 25 × 41 = 1,030 is a slip.
        is_round = _place(digits) >= 100 and error <= _place(digits) / 2
        return "coarse" if is_round and error <= CLOSE / 2 * abs(value) else "off"

    def fit_of_working(self, node: Tree, index: tuple[int, ...], value: Value) -> Fit:
        shown = evaluate(node, self.convention)
        error, size = _largest(value - shown), _largest(value)
        if error <= max(_noise(value), _noise(shown)):
            return "exact"
        if _is_power_of_ten(node) and not is_array(value) and value.real > 0:
            orders = abs(math.log10(_largest(value / shown) or NOISE))
            if orders < (1 if self.approximate else math.log10(1.5)):
                return "coarse"
        if error <= MOST_FROM_A_DIFFERENCE * size:
            # A later step's decimals are results too, however few their digits.
            if error <= self.reach(self.working, index, self.fewest) + self.reach(
                node, (), fewest=1
            ):
                return "inputs"
            if self.approximate:
                return "coarse"
        if self.approximate and not _is_power_of_ten(node):
            raise Unworkable("only approximate")
        return "off"

    def reach(self, tree: Tree, index: tuple[int, ...], fewest: int) -> Value:
        """How far the value moves if each input that may be rounded moves by half a last place."""
        value, total = evaluate(tree, self.convention), 0
        for half, copies in rounded_inputs(tree, fewest):
            moves = []
            for shift in (half, -half):
                try:
                    moved = {each: each.value + shift for each in copies}
                    change = evaluate(tree, self.convention, moved) - value
                    moves.append(_largest(change[index] if index else change))
                except Unworkable:
                    continue
            total += max(moves, default=0)
        return total


def rounded_inputs(tree: Tree, fewest: int) -> list[tuple[Fraction, list[Tree]]]:
    """Decimals and percentages of at least `fewest` significant digits. Equal ones move as one.

    Tidy ones, such as 25%, 0.75 and $2.50, were chosen and not rounded.
    """
    nodes = list(tree.walk())
    percentages = {node.parts[0] for node in nodes if node.kind == "%"}
    groups: dict[tuple[Fraction, Fraction], list[Tree]] = defaultdict(list)
    for node in nodes:
        step = node.step or _ONE * (node in percentages and node.value != 100)
        count = int(node.value / (step or 1))
        is_price_or_rate = node.is_money or (node in percentages and step == 1)
        is_tidy = count % 5 == 0 if is_price_or_rate else step * 100 == 1 and count in (25, 50, 75)
        if (
            node.kind == NUMBER
            and step
            and (fewest == 1 or (len(str(count)) >= fewest and not is_tidy))
        ):
            groups[node.value, step].append(node)
    return [(step / 2, copies) for (_, step), copies in groups.items()][:MAX_ROUNDED_INPUTS]


def _has_constant(tree: Tree) -> bool:
    return any(node.kind in CONSTANTS for node in tree.walk())


def _slack(digits: Tree) -> Fraction:
    """The last place of a result. A whole number may be rounded to two digits, but not to one."""
    return digits.step or min(_place(digits), _ONE * 10 ** max(len(str(digits.value)) - 2, 0))


def _largest(value: Value) -> Value:
    return max(map(abs, entries(value)))


def _noise(value: Value) -> Value:
    return (
        0 if all(isinstance(item, Fraction) for item in entries(value)) else NOISE * _largest(value)
    )
