"""A slide's readouts with all their digits, since a book may print more than the slide does."""

import ast
from collections.abc import Callable, Iterable
from typing import Any

from jinja2 import Environment, StrictUndefined, Template, Undefined, nodes

from companion.book.markup import readouts
from companion.check.claims.echoes import Echoes
from companion.core import prose
from companion.core.numbers import TRUSTED_DIGITS, printed
from companion.core.plot.shapes import MEANINGS
from companion.core.worked.syntax import AS_MATHS, ProseParser

FITTED = "\ue000"  # marks printed text that depends on a fitted value
COMPUTED = "\ue001"  # marks printed text that is no echo
_ONLY_PRINTING = (*MEANINGS, "digits", "decimals", "join", "series", AS_MATHS)


def _full(value: Any) -> str:
    return str(value) if isinstance(value, Undefined) else printed(value, TRUSTED_DIGITS)


def _each(joiner: Callable[..., str]) -> Callable[..., str]:
    return lambda items, *arguments: joiner(map(_full, items), *arguments)


def _one(printer: Callable[..., str]) -> Callable[..., str]:
    return lambda value, *arguments: printer(_full(value), *arguments)


_environment = Environment(undefined=StrictUndefined, autoescape=True)
_environment.filters.update(
    {name: _each(getattr(prose, name)) for name in ("join", "series", "plus")}
    | {name: _one(getattr(prose, name)) for name in ("factor", "counted")}
    | dict.fromkeys((*MEANINGS, "string", "digits", "decimals"), lambda value, *_: _full(value))
    | {AS_MATHS: lambda value: f"{_full(value)} "}  # the space parts it from the next sign
    | {"marked": lambda value, marks: marks + _full(value)}
)


def _as_python(node: nodes.Node | None) -> ast.expr:
    """As far as it only hands a value on. The rest becomes an expression of no known kind."""
    match node:
        case nodes.Const(value=value):
            return ast.Constant(value)
        case nodes.Name(name=name):
            return ast.Name(name)
        case nodes.Call(node=nodes.Name(name="at")):
            return ast.Call(ast.Name("at"), [], [])
        case nodes.Getattr(node=inner, attr=name):
            return ast.Attribute(_as_python(inner), name)
        case nodes.Getitem(node=inner, arg=index):
            return ast.Subscript(_as_python(inner), _as_python(index))
        case nodes.Filter(node=inner, name=name) if name in _ONLY_PRINTING:
            return _as_python(inner)
        case nodes.Concat(nodes=parts):
            return ast.List(list(map(_as_python, parts)))
    return ast.expr()


def full_readouts(template: str, echoes: Echoes, fitted: Iterable[str]) -> list[tuple[str, str]]:
    scope = echoes.scope
    tree, tainted = ProseParser(_environment, template, results_only=True).parse(), set(fitted)

    def is_fitted(node: nodes.Node) -> bool:
        parts = [node, *node.find_all((nodes.Name, nodes.Getattr))]
        return any(getattr(n, "attr", getattr(n, "name", "")) in tainted for n in parts)

    for binding in tree.find_all((nodes.For, nodes.Assign)):
        assert isinstance(binding, nodes.For | nodes.Assign)
        if is_fitted(binding.iter if isinstance(binding, nodes.For) else binding.node):
            targets = [binding.target, *binding.target.find_all(nodes.Name)]
            tainted |= {target.name for target in targets if isinstance(target, nodes.Name)}
    for printing in list(tree.find_all((nodes.Output, nodes.Concat))):
        assert isinstance(printing, nodes.Output | nodes.Concat)
        for index, node in enumerate(printing.nodes):
            if not isinstance(node, nodes.TemplateData):
                computed = not echoes.is_typed(_as_python(node))
                marks = FITTED * is_fitted(node) + COMPUTED * computed
                printing.nodes[index] = nodes.Filter(
                    node, "marked", [nodes.Const(marks)], [], None, None, lineno=node.lineno
                )
    tree.set_environment(_environment)
    code = _environment.compile(tree, filename="readouts")
    with scope.slide.running(scope.state):
        return readouts(
            Template.from_code(_environment, code, _environment.globals).render(scope.shown)
        )
