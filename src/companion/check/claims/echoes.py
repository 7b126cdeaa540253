"""Tells a placeholder that recomputes a number from one that only repeats what was typed."""

import ast
import inspect
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from companion.check.claims.scope import Scope
from companion.check.claims.tracer import Tracer, called_name
from companion.core.problems import Problem


class Echoes:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.is_typed = scope, Tracer(scope).is_typed

    def is_echo(self, node: ast.expr, names: set[str]) -> bool:
        """It is typed, or none of its `names` is the book's, or its arithmetic is only for show."""
        if self.is_typed(node) or not any(map(self._is_the_books, names)):
            return True
        if not isinstance(_unconverted(node), ast.BinOp | ast.UnaryOp):
            decimals = set(_decimals(node))  # max(0.5, 0*mean)
            return bool(decimals) and isinstance(v := self._value(node), float) and v in decimals
        formula = _Formula(node)
        with suppress(Problem, TypeError, ValueError, ArithmeticError), np.errstate(all="ignore"):
            leaves = [np.asarray(self._value(leaf), complex) for leaf in formula.leaves]
            nudged = list(map(_nudged, formula.leaves, leaves))
            result = formula.at(nudged)
            if _same(result, formula.at(leaves)):  # 0.5 + 0*mean
                return True
            # 100 * share is the same input, in other units.
            scale = np.log10(abs(result / nudged[0]))
            converted = len(leaves) == 1 and _same(scale + 1, np.round(np.mean(scale)) + 1)
            return converted and self.is_typed(formula.leaves[0])
        return False

    def _value(self, node: ast.expr) -> Any:
        return self.scope.evaluate(ast.Expression(node))

    def _is_the_books(self, name: str) -> bool:
        """As np and sqrt are not."""
        value = self.scope.names.get(name)
        if name in self.scope.shown or not (inspect.ismodule(value) or callable(value)):
            return name in self.scope.names
        home = getattr(value, "__name__" if inspect.ismodule(value) else "__module__", "")
        return str(home).startswith(self.scope.slide.importer.package)


class _Formula:
    """The arithmetic of a placeholder, as a function of the `leaves` that it is done on."""

    def __init__(self, node: ast.expr) -> None:
        self.leaves: list[ast.expr] = []
        self.tree = ast.fix_missing_locations(ast.Expression(self._copy(node)))

    def _copy(self, node: ast.expr) -> ast.expr:
        match node := _unconverted(node):
            case ast.BinOp(left=left, op=operator, right=right):
                return ast.BinOp(self._copy(left), operator, self._copy(right))
            case ast.UnaryOp(op=sign, operand=inner):
                return ast.UnaryOp(sign, self._copy(inner))
            case ast.Constant():
                return node
        self.leaves.append(node)
        return ast.Name(f"leaf{len(self.leaves) - 1}", ast.Load())

    def at(self, values: list[Any]) -> Any:
        names = {f"leaf{number}": value for number, value in enumerate(values)}
        return eval(compile(self.tree, "<placeholder>", "eval"), {"__builtins__": {}}, names)


def _decimals(node: ast.AST) -> Iterator[float]:
    """Those that are typed in it, other than as settings."""
    if isinstance(node, ast.Constant) and isinstance(node.value, float):
        yield node.value
    for child in () if isinstance(node, ast.keyword) else ast.iter_child_nodes(node):
        yield from _decimals(child)


def _unconverted(node: ast.expr) -> ast.expr:
    """The x of np.float64(x)."""
    while isinstance(node, ast.Call) and called_name(node).startswith("float") and node.args:
        node = node.args[0]
    return node


def _nudged(leaf: ast.expr, value: Any) -> Any:
    """Alike for leaves that are typed alike, so that mean - mean stays 0."""
    share = zlib.crc32(ast.dump(leaf).encode()) / 2**32
    return value * (1.1 + share) + 1.3 + share


def _same(one: Any, other: Any) -> bool:
    return bool(np.allclose(one, other, rtol=1e-9, atol=0))
