"""Where each name of a function or a module gets its value."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

_MUTATORS = ("append", "extend", "insert", "update", "add", "fill", "sort", "setdefault")

Keys = tuple[object, ...]
"""The indices and names that are still to be looked up in a value. None stands for any."""


class Definition(NamedTuple):
    """A name is `node[keys]`. Without a node, it is changed in a way that is not followed."""

    node: ast.AST | None
    keys: Keys = ()


@lru_cache(maxsize=64)
def parsed(source: str) -> ast.Module:
    return ast.parse(source)


def _statements(scope: ast.AST) -> Iterator[ast.AST]:
    """Its statements at any depth, without the insides of the functions that it defines."""
    for node in ast.iter_child_nodes(scope):
        if not isinstance(node, ast.expr):
            yield node
            if not isinstance(node, ast.FunctionDef | ast.ClassDef):
                yield from _statements(node)


@lru_cache(maxsize=256)
def returns(function: ast.FunctionDef) -> list[ast.expr | None]:
    return [node.value for node in _statements(function) if isinstance(node, ast.Return)]


@lru_cache(maxsize=256)
def definitions(scope: ast.AST) -> dict[str, Definition]:
    """A name that is given a value twice, or changed in place, is worked out."""
    found: dict[str, list[Definition]] = defaultdict(list)

    def bind(target: ast.expr, value: ast.AST | None, keys: Keys = ()) -> None:
        match target:
            case ast.Name(id=name):
                found[name].append(Definition(value, keys))
            case ast.Tuple(elts=items) | ast.List(elts=items):
                starred = any(isinstance(item, ast.Starred) for item in items)
                for number, item in enumerate(items):
                    bind(
                        getattr(item, "value", item) if starred else item,
                        value,
                        (*keys, None if starred else number),
                    )
            case ast.Subscript(value=inner) | ast.Attribute(value=inner):
                bind(inner, None)

    for node in _statements(scope):
        match node:
            case ast.Assign(targets=targets, value=value):
                for target in targets:
                    bind(target, value)
            case ast.AnnAssign(target=target, value=annotated):
                bind(target, annotated)
            case ast.AugAssign(target=target) | ast.For(target=target):
                bind(target, None)
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=changed, attr=method))):
                if method in _MUTATORS:
                    bind(changed, None)
            case ast.FunctionDef(name=name):
                found[name].append(Definition(node))
            case ast.ImportFrom(names=aliases):
                for alias in aliases:
                    found[alias.asname or alias.name].append(Definition(node, (alias.name,)))
    return {name: each[0] if len(each) == 1 else Definition(None) for name, each in found.items()}
