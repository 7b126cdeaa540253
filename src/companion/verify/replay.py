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
_WATCHED = {ast.Call, ast.Compare, ast.Pow, ast.FloorDiv}

Steps = dict[str, list[Any]]
"""What each watched expression came to, time after time. None where that was no step."""


def watched(source: str) -> tuple[ast.Module, list[ast.Constant]]:
    """Its tree, in which each call, comparison, power and whole division passes its result through
    the watcher; and the floats that it spells out."""
    tree, floats = ast.parse(source), []
    waiting: list[ast.AST] = [tree]

    def rewritten(node: Any) -> Any:
        kind = type(node)
        if kind is ast.Constant:
            floats.extend([node] * (type(node.value) is float))
        elif kind is not ast.Name and isinstance(node, ast.AST):
            waiting.append(node)
        operation = type(node.op) if kind is ast.BinOp else kind
        is_watched = operation in _WATCHED and isinstance(node, ast.expr)
        return _through_watcher(node) if is_watched else node

    for parent in waiting:
        for name in parent._fields:
            child = getattr(parent, name)
            inner = list(map(rewritten, child)) if type(child) is list else rewritten(child)
            setattr(parent, name, inner)
    return tree, floats


def _through_watcher(node: ast.expr) -> ast.Call:
    called = getattr(node, "func", None)
    name = getattr(called, "attr", getattr(called, "id", ""))
    name = "//" if isinstance(getattr(node, "op", None), ast.FloorDiv) else name
    at = {key: getattr(node, key) for key in node._attributes}
    given = [node, ast.Constant(str(at.values()), **at), ast.Constant(name, **at)]
    return ast.Call(ast.Name(WATCH, ast.Load(), **at), given, [], **at)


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
