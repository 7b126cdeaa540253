"""Each = and ≈ of a text, worked out under the reading that is kindest to it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from companion.check.arithmetic.reach import RELATIONS
from companion.check.arithmetic.sides import sides
from companion.check.arithmetic.weighing import (
    FITS,
    Fit,
    Item,
    figures,
    is_plain,
    numeral_of,
    weigh,
)
from companion.core.calculator import Tree, Unworkable, conventions, parse
from companion.core.calculator.parser import BRACKETED, LIST, MAX_TOKENS
from companion.core.calculator.symbols import name_of
from companion.core.reading import Tokens
from companion.core.reading.keys import NUMBER, OVER
from companion.core.reading.words import SCALES

NO_WORKING = "has nothing to work out"


class Equality(NamedTuple):
    working: Tree
    result: Tree
    items: list[Item]

    @property
    def fit(self) -> Fit:
        return max((item.fit for item in self.items), key=FITS.index)


def signs(tokens: Tokens) -> Iterator[int]:
    """An arrow counts where it leads from a ± b to its two ends."""
    last_margin = -MAX_TOKENS
    for at, token in enumerate(tokens):
        if token.key in RELATIONS:
            yield at
        elif token.key == "±":
            last_margin = at
        elif token.key == "→" and tokens.key(at + 1) == "(" and at - last_margin < MAX_TOKENS:
            yield from [at] * (last_margin in sides(tokens, at)[0].within)


def work_out(tokens: Tokens, sign: int, left: range, right: range) -> Equality:
    approximate = tokens.key(sign) == "≈" or tokens.key(right.stop) == "…"
    best, reason = None, Unworkable()
    for first, second in _readings(tokens, left, right):
        working, result = (second, first) if _comes_first(first, second) else (first, second)
        if is_plain(working) and not _converts(working, result):
            reason = Unworkable(NO_WORKING)  # but 6 = 3! has another reading
            continue
        for convention in conventions(working, result):
            try:
                items = weigh(working, result, convention, approximate)
            except Unworkable as error:
                reason = error
                continue
            found = Equality(working, result, items)
            if not best or FITS.index(found.fit) < FITS.index(best.fit):
                best = found
            if best.fit in ("exact", "rounds"):
                return best
    if not best or (best.fit == "off" and str(reason) == NO_WORKING):
        raise reason
    return best


def _readings(tokens: Tokens, left: range, right: range) -> Iterator[tuple[Tree, Tree]]:
    """1/2 ÷ 1/4 has two, and so have 1/4 × 100 = 25% and a result before an exclamation mark."""
    last = tokens.key(right[-1])
    shorter = [right[:-1]] * (last == "!" or (last == "%" and _is_in_percent(tokens, left)))
    usual = parse(tokens, left), parse(tokens, right)
    for result in (*shorter, right):
        for tight in (False, True):
            with suppress(Unworkable):
                is_usual = result == right and not tight
                pair = (
                    usual
                    if is_usual
                    else (parse(tokens, left, tight), parse(tokens, result, tight))
                )
                if is_usual or pair != usual:
                    yield pair


def _is_in_percent(tokens: Tokens, within: range) -> bool:
    """A % is only a unit after a product with 100, or after a sum of numbers over 1."""
    if {name_of(tokens, at) for at in within} <= {NUMBER, "+", "-", "(", ")"}:
        numerals = [numeral for at in within if (numeral := tokens[at].numeral)]
        is_a_product = any(tokens.key(at) == "(" and not tokens.gap(at) for at in within[1:])
        if len(numerals) > 1 and not is_a_product:
            return all(abs(numeral.value) > 1 for numeral in numerals)
    return any(
        tokens.text[tokens[at].start : tokens[at].end] == "100"
        and {name_of(tokens, at - 1), name_of(tokens, at + 1)} & {"×", "(", ")", NUMBER}
        and name_of(tokens, at - 1) not in ("/", OVER)
        and tokens.key(at + 1) != "%"
        for at in within
    )


def _comes_first(first: Tree, second: Tree) -> bool:
    """The result is the side that is a plain number, or of two the coarser, or else the later."""
    if not is_plain(first) or not is_plain(second):
        return is_plain(first) or (first.kind == LIST and second.kind != LIST)
    a, b = numeral_of(first), numeral_of(second)
    return bool(a and b and figures(a) < figures(b))


def _converts(a: Tree, b: Tree) -> bool:
    """0.25 = 25%, and 3 × 10² = 300."""
    kinds = [{node.kind for node in tree.walk()} for tree in (a, b)]
    return bool((kinds[0] | kinds[1]) & {"%", "×", *SCALES}) and BRACKETED not in (a.kind, b.kind)
