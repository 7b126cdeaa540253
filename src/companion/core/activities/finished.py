"""Whether a typed answer has been worked out: 2√2 and (1 + i)/2 have, and 3² + 4² has not."""

import re
from fractions import Fraction

from companion.core.activities.typed import TypedNumber, spelled_out
from companion.core.calculator import Convention, Tree, conventions, evaluate
from companion.core.calculator.parser import BRACKETED, NEGATIVE
from companion.core.reading.keys import NUMBER
from companion.core.reading.words import SCALES

_WRAPPERS = (NEGATIVE, BRACKETED, "%", "degree", *SCALES)
_PRODUCTS = ("×", "beside")
_UNSEEN = re.compile(r"[\s()\[\]{}\u2061-\u2064]")


def is_finished(entry: TypedNumber, question: str) -> bool:
    """`question` is HTML."""
    if not entry.tree or _is_numeral(entry.tree):
        return True
    nodes = list(entry.tree.walk())
    kinds = [node.kind for node in nodes]
    if kinds.count("i") > 1 or {"size", "abs"} & set(kinds):
        return False
    convention = next(conventions(entry.tree))
    if any(_is_a_step(node, convention) for node in nodes):
        return False
    # The question's own √8 is no answer to it, but its own 1 + i may well be one.
    is_plain = set(kinds) <= {NUMBER, "i", "+", "-", "beside", NEGATIVE, BRACKETED}
    asked = re.sub("<[^>]*>", "", question.replace("<msqrt>", "√"))
    return is_plain or _squeezed(entry.text) not in _squeezed(re.sub("[=≈]", ";", asked))


def _squeezed(text: str) -> str:
    return _UNSEEN.sub("", spelled_out(text))


def _is_a_step(node: Tree, convention: Convention) -> bool:
    """Could it be written more simply as a fraction, or multiplied out?"""
    if node.kind == "^" and _has_i(node.parts[0]):
        return True
    factors = list(map(_bare, node.parts)) if node.kind in _PRODUCTS else []
    if any(f.value == 1 for f in factors) and any(f.kind in ("+", "-") for f in factors):
        return True
    if _is_numeral(node) or _has_i(node):
        return False
    value = evaluate(node, convention)
    if isinstance(value, float):  # √2 × √2 or sin 30°; most small denominators divide 720
        return (
            1e-3 < abs(value) < 1e4 and abs(value * 720 - round(value * 720)) < 1e-9
        ) or not value
    return isinstance(value, Fraction)


def _is_numeral(node: Tree) -> bool:
    """3, −0.25, 11/4, 2¾, 12% or 6.6 × 10⁻³⁴."""
    node = _bare(node)
    if node.kind == NUMBER or len(node.parts) != 2:
        return node.kind == NUMBER
    left, right = map(_bare, node.parts)
    if node.kind == "^":
        return left.value == 10 and right.kind == NUMBER and not right.step
    if node.kind in _PRODUCTS:
        return left.kind == NUMBER and right.kind == "^" and _is_numeral(right)
    if node.kind == "+":  # a mixed number has no sign between its parts
        return left.kind == NUMBER and right.kind == "/" and left.stop == right.first
    is_whole = all(each.kind == NUMBER and each.value.denominator == 1 for each in (left, right))
    return node.kind == "/" and is_whole and bool(left.value % right.value)


def _bare(node: Tree) -> Tree:
    return _bare(node.parts[0]) if node.kind in _WRAPPERS else node


def _has_i(node: Tree) -> bool:
    return any(each.kind == "i" for each in node.walk())
