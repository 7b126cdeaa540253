"""Makes a perturbed run take the same whole-number steps as the usual one.

A hair's change can tip `int(T / dt)`, `t < T` or the length of `np.arange(0, 1, 0.1)`. A real
result would then move by a whole step, and look like rounding error.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from typing import Any

import numpy as np

WATCH = "__watch__"  # the name under which an author's rewritten code finds its watcher
STEPWISE = {"arange", "ceil", "fix", "floor", "rint", "round", "sign", "trunc"}

Steps = dict[str, list[Any]]
"""What each watched expression came to, time after time. None where that was no step."""


class Watching(ast.NodeTransformer):
    """Passes the result of each call, comparison, power and whole division through the watcher."""

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):  # these look like expressions, but take no calls
            return node
        self.generic_visit(node)
        operation = getattr(node, "op", None) if isinstance(node, ast.BinOp) else None
        is_division = isinstance(operation, ast.FloorDiv)
        if not (is_division or isinstance(operation, ast.Pow) or isinstance(node, _WATCHED)):
            return node
        assert isinstance(node, ast.expr)
        called = getattr(node, "func", None)
        name = getattr(called, "attr", getattr(called, "id", ""))
        span = f"{node.lineno} {node.col_offset} {node.end_lineno} {node.end_col_offset}"
        given = [node, ast.Constant(span), ast.Constant("//" if is_division else name)]
        return ast.copy_location(ast.Call(ast.Name(WATCH, ast.Load()), given, []), node)


_WATCHED = (ast.Call, ast.Compare)


class Recorder:
    def __init__(self) -> None:
        self.steps: Steps = defaultdict(list)

    def __call__(self, file: str, value: Any, span: str, name: str) -> Any:
        self.steps[f"{file} {span}"].append(copy(value) if _is_step(value, name) else None)
        return value


class Replayer:
    def __init__(self, steps: Steps) -> None:
        self._steps: dict[str, Iterator[Any]] = {at: iter(each) for at, each in steps.items()}

    def __call__(self, file: str, value: Any, span: str, name: str) -> Any:
        usual = next(self._steps.get(f"{file} {span}", iter(())), None)
        if usual is None or not _is_step(value, name):
            return value
        is_alike = np.shape(usual) == np.shape(value)
        if is_alike and (name == "arange" or np.array_equal(usual, value)):
            return value
        return copy(usual)


def _is_step(value: Any, name: str) -> bool:
    kinds = "biuf" if name in STEPWISE or name == "//" else "biu"
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in kinds
    return isinstance(value, int) or (isinstance(value, float) and "f" in kinds)
