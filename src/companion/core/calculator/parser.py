"""A stretch of tokens as a tree, by recursive descent."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from companion.core.calculator.operations import TOO_LARGE, Unworkable
from companion.core.calculator.symbols import (
    BARS,
    BRACKETS,
    CONSTANTS,
    SUFFIXES,
    TRANSPOSED,
    is_fractional_part,
    is_function,
    symbols,
)
from companion.core.reading import Tokens
from companion.core.reading.keys import CURRENCIES, NUMBER, OVER

MAX_TOKENS = 500
MAX_DEPTH = 40
NEAR = "\u2002"  # the space between two factors of an equation
CUT_OFF = "cut off"
LIST, NEGATIVE, BRACKETED = "list", "negative", "bracketed"
_ENCLOSED = {"⌊": "floor", "⌈": "ceil", **dict.fromkeys(BARS, "size")}


class Tree(NamedTuple):
    """Tokens `first` up to `stop`. A number has no sign, and `step` is its last printed place."""

    kind: str
    first: int
    stop: int
    parts: tuple["Tree", ...] = ()
    value: Fraction = Fraction(0)
    step: Fraction = Fraction(0)
    is_money: bool = False

    def walk(self) -> Iterator["Tree"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += reversed(node.parts)


def parse(tokens: Tokens, within: range, tight: bool = False) -> Tree:
    """If `tight`, 1/2 is one number, and so is 3 × 10⁸, and the π/3 of cos π/3.

    6/2(1 + 2) then divides by all that follows the slash, and 3½ is a product.
    """
    if len(within) > MAX_TOKENS:
        raise Unworkable(TOO_LARGE)
    parser = _Parser(tokens, within, tight)
    tree = parser.item()
    if parser.peek():
        raise Unworkable(CUT_OFF)
    return tree


def _joined(kind: str, *parts: Tree) -> Tree:
    return Tree(kind, parts[0].first, parts[-1].stop, parts)


class _Parser:
    def __init__(self, tokens: Tokens, within: range, tight: bool) -> None:
        self.tokens, self.symbols, self.tight = tokens, list(symbols(tokens, within)), tight
        self.at = self.depth = 0
        self.open_bar = ""

    def peek(self, ahead: int = 0) -> str:
        at = self.at + ahead
        return self.symbols[at].name if at < len(self.symbols) else ""

    def take(self, *names: str) -> str:
        name = self.peek()
        self.at += name in names
        return name if name in names else ""

    def since(self, start: int, kind: str, *parts: Tree) -> Tree:
        return Tree(kind, self.symbols[start].at, self.symbols[self.at - 1].at + 1, parts)

    def sum(self) -> Tree:
        tree = self.product()
        while name := self.take("+", "-", "±"):
            tree = _joined(name, tree, self.product())
        return tree

    def item(self) -> Tree:
        tree = self.sum()
        return _joined("choose", tree, self.sum()) if self.take("choose") else tree

    def product(self) -> Tree:
        tree = self.run() if self.tight else self.signed()
        while (name := self.take("×", "/")) or self.abuts():
            tree = _joined(name or "beside", tree, self.run() if self.tight else self.signed())
        return tree

    def run(self, of_functions: bool = True) -> Tree:
        """Factors with no sign between them."""
        tree = self.signed()
        within = (*CONSTANTS, "sqrt", "(" * self.tight)  # a function's bare argument
        while self.abuts() and (of_functions or self.peek() in within):
            tree = _joined("beside", tree, self.signed())
        return tree

    def abuts(self) -> bool:
        name = self.peek()
        if name == NUMBER:
            is_set_close = self.tokens.gap(self.symbols[self.at].at).startswith(NEAR)
            return self.symbols[self.at - 1].name != NUMBER or is_set_close
        opens = name in BRACKETS or (name in BARS and name != self.open_bar)
        return opens or name in CONSTANTS or is_function(name)

    def signed(self) -> Tree:
        start = self.at
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unworkable(TOO_LARGE)
        if sign := self.take("+", "-"):
            inner = self.signed()
            tree = self.since(start, NEGATIVE, inner) if sign == "-" else inner
        else:
            tree = self.power()
            if self.tight and self.peek() == "×" and self.peek(2) == "^" and self.is_ten(1):
                self.at += 1
                tree = _joined("×", tree, self.power())
        self.depth -= 1
        return tree

    def is_ten(self, ahead: int) -> bool:
        numeral = self.symbols[self.at + ahead].numeral
        return bool(numeral and numeral.value == 10)

    def power(self, is_exponent: bool = False) -> Tree:
        start = self.at
        tree = self.suffixed(start, self.operand() if is_exponent else self.fraction())
        if self.take("^"):
            if self.take(TRANSPOSED):
                return self.since(start, TRANSPOSED, tree)
            tree = _joined("^", tree, self.exponent())
        return tree

    def exponent(self) -> Tree:
        start = self.at
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unworkable(TOO_LARGE)
        sign, tree = self.take("+", "-"), self.power(is_exponent=True)
        self.depth -= 1
        return self.since(start, NEGATIVE, tree) if sign == "-" else tree

    def suffixed(self, start: int, tree: Tree) -> Tree:
        while name := self.take(*SUFFIXES):
            if name == tree.kind:
                raise Unworkable(CUT_OFF)  # 5!! is no factorial of a factorial
            tree = self.since(start, name, tree)
        return tree

    def fraction(self) -> Tree:
        tree = self.operand()
        if self.take(OVER) or (tree.kind == NUMBER and self.tight and self.take_close_slash()):
            return _joined("/", tree, self.operand())
        if self.peek(2) == NUMBER and is_fractional_part(self.tokens, self.symbols[self.at].at):
            above, self.at = self.operand(), self.at + 1
            return _joined("×" if self.tight else "+", tree, _joined("/", above, self.operand()))
        return tree

    def take_close_slash(self) -> bool:
        at = self.symbols[self.at - 1].at + 1
        close = self.peek(1) == NUMBER and not self.tokens.gap(at) + self.tokens.gap(at + 1)
        goes_on = self.peek(2) in ("^", "(") or (self.peek(4) == "^" and self.is_ten(3))
        return close and not goes_on and bool(self.take("/"))

    def operand(self) -> Tree:
        start, name = self.at, self.peek()
        self.at += 1
        if name == NUMBER and (numeral := self.symbols[start].numeral):
            if numeral.doubt:
                raise Unworkable("holds an unreadable number")
            at = self.symbols[start].at
            is_money = self.tokens.key(at - 1) in CURRENCIES
            return Tree(NUMBER, at, at + 1, (), abs(numeral.value), numeral.step, is_money)
        if name in CONSTANTS:
            return self.since(start, name)
        if name in BRACKETS or name in BARS:
            return self.enclosed(start, name)
        if is_function(name):
            return self.applied(start, name)
        raise Unworkable(CUT_OFF)

    def enclosed(self, start: int, opening: str) -> Tree:
        """A bracketed sum, a vector (1, 2) or (1; 2), or a matrix [1, 2; 3, 4]."""
        outer, self.open_bar = self.open_bar, opening
        rows = [[self.item()]]
        while separator := self.take(",", ";"):
            rows += [[]] * (separator == ";")
            rows[-1].append(self.item())
        self.open_bar = outer
        if not self.take(BRACKETS.get(opening, opening)):
            raise Unworkable(CUT_OFF)
        lines = [row[0] if len(row) == 1 else _joined(LIST, *row) for row in rows]
        inner = lines[0] if len(lines) == 1 else _joined(LIST, *lines)
        if opening in _ENCLOSED:
            return self.since(start, _ENCLOSED[opening], inner)
        if opening == "⟨" and [part.kind for part in inner.parts] == [LIST, LIST]:
            return self.since(start, "×", *inner.parts)  # an inner product
        if len(rows) == len(rows[0]) == 1:
            return self.since(start, BRACKETED, inner)
        return self.since(start, "set" if opening == "{" else LIST, *inner.parts)

    def applied(self, start: int, name: str) -> Tree:
        """sin(x)² and sin² x are squares of the sine, and sin 2π is a sine."""
        exponent = self.exponent() if self.take("^") else None
        if exponent and exponent.kind == NEGATIVE:
            name, exponent = f"arc{name}" if exponent.parts[0].value == 1 else "", None
        if self.peek() in BRACKETS:
            argument = self.operand()
            if self.peek() == OVER and name != "sqrt":
                self.at += 1  # the bracket is only the top of a built-up fraction
                argument = _joined("/", argument, self.operand())
        else:
            argument = self.run(of_functions=False)
            if self.tight and self.take_close_slash():
                argument = _joined("/", argument, self.operand())
        tree = self.since(start, name, argument)
        return self.since(start, "^", tree, exponent) if exponent else tree
