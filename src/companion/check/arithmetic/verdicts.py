"""Puts what was worked out into a finding, in the book's own way of writing the result."""

import math
from fractions import Fraction

from companion.check.arithmetic.weighing import Fit, Item
from companion.check.claims.compare import corrected
from companion.check.findings import Finding, Number, Stretch, Verdict, worst
from companion.check.manuscript import Manuscript
from companion.core.calculator import Tree, Value
from companion.core.calculator.operations import is_array
from companion.core.language import current_language
from companion.core.reading import Reading, Tokens

_VERDICTS: dict[Fit, Verdict] = {
    "exact": "ok",
    "rounds": "ok",
    "coarse": "rounded",
    "inputs": "rounded",
    "off": "wrong",
}


def stretch(manuscript: Manuscript, tokens: Tokens, node: Tree) -> Stretch:
    return Stretch(manuscript, tokens[node.first].start, tokens[node.stop - 1].end)


def judged(manuscript: Manuscript, tokens: Tokens, item: Item) -> Number:
    at = stretch(manuscript, tokens, item.printed)
    if item.digits:
        suffix = manuscript.text[tokens[item.digits.first].end : at.end].rstrip(")]")
        shown = _written(item.value, item.digits.step) + suffix
    elif scaled := _over_the_same(item):
        below = stretch(manuscript, tokens, item.printed.parts[1]).text
        shown = f"{_written(scaled)}/{below}"
    else:
        has_decimals = any(node.step for node in item.printed.walk())
        shown = _written(item.value, as_fraction="/" in at.text and not has_decimals)
    return Number(at, shown, _VERDICTS[item.fit])


def _over_the_same(item: Item) -> Fraction | None:
    """The whole number that should stand over a printed fraction's denominator."""
    if item.printed.kind != "/" or not isinstance(item.value, Fraction):
        return None
    above = item.value * item.printed.parts[1].value
    return above if above.denominator == 1 < item.value.denominator else None


def finding(at: Stretch, working: str, numbers: list[Number]) -> Finding:
    verdict = worst(number.verdict for number in numbers)
    off = [number for number in numbers if number.verdict == verdict != "ok"]
    printed = " and ".join(number.at.text for number in off)
    right = " and ".join(number.recomputed for number in off)
    verb = "is" if len(numbers) == 1 else "gives"
    message = f"printed {printed}, but {working} {verb} {right}" * bool(off)
    fix = f"Change {printed} to {right}, or correct the other side." * (verdict == "wrong")
    return Finding("sum", verdict, at.text, None, at, tuple(numbers), message, fix)


def _written(value: Value, step: Fraction = Fraction(0), as_fraction: bool = False) -> str:
    if is_array(value):
        items = [_written(item, step, as_fraction) for item in value]
        return f"({current_language.get().separator.join(items)})"
    if isinstance(value, Fraction):
        if value and not Fraction(1, 10**60) < abs(value) < 10**60:
            power = math.log10(abs(value.numerator)) - math.log10(value.denominator)
            return f"about {'−' * (value < 0)}{10 ** (power % 1):.3g} × 10^{math.floor(power)}"
        if value.denominator == 1:
            value = int(value)
        elif not as_fraction or value.denominator >= 10**9:
            value = float(value)
    if isinstance(value, float) and abs(value) >= 1000:
        step = step or Fraction(1)
    return corrected(value, Reading(0, 0, 0, Fraction(0), step), "")
