"""What a book's templates can print, as far as their own text decides it.

Pages hold the address of `static/`, which is made from the files in it. So those files have to be
chosen before any page is rendered.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from typing import Any

from jinja2 import TemplateSyntaxError, Undefined, nodes

from companion.resources import page_environment

UNKNOWN = "\ufffd"  # printed for a value that only the page knows
_JINJA = page_environment()

Scope = dict[str, list[Any]]
"""The values that each name may have."""


def possible_pages(templates: Mapping[str, str], used: Iterable[str], static: str) -> set[str]:
    """Texts that between them take every branch of the `used` templates and of all they use."""
    outline = _Outline(templates)
    pages = [page for name in used for page in outline.template(name, {"static": [static]})]
    return {text for text in (*pages, *outline.fragments) if static in text}


class _Outline:
    """Each method gives a list of alternatives."""

    def __init__(self, templates: Mapping[str, str]) -> None:
        self.fragments: list[str] = []  # of macros, which one of our templates may call
        self._templates = templates
        self._macros: dict[str, nodes.Macro] = {}
        self._running: list[object] = []  # against recursion

    def template(self, name: str, scope: Scope) -> list[str]:
        return self._enter(name, _statements(self._templates.get(name, "")), scope)

    def _enter(self, what: object, body: list[nodes.Node], scope: Scope) -> list[str]:
        if what in self._running:
            return [""]
        self._running.append(what)
        texts = self._texts(body, scope)
        self._running.pop()
        return texts

    def _texts(self, body: Iterable[nodes.Node], scope: Scope) -> list[str]:
        return _joined([self._statement(node, scope) for node in body])

    def _statement(self, node: nodes.Node, scope: Scope) -> list[str]:
        match node:
            case nodes.Expr():
                return [str(value) for value in self._values(node, scope)]
            case nodes.If():
                return self._branches(node, scope)
            case nodes.For():
                rounds = [
                    self._texts(node.body, scope | _bound(node.target, [item]))
                    for items in self._values(node.iter, scope)
                    for item in (items if isinstance(items, list | tuple | dict) else [UNKNOWN])
                ]
                return _joined([*rounds, self._texts(node.else_, scope)])
            case nodes.With():
                inner = dict(scope)
                for target, value in zip(node.targets, node.values, strict=True):
                    inner |= _bound(target, self._values(value, scope))
                return self._texts(node.body, inner)
            case nodes.Include() | nodes.Extends() | nodes.Import() | nodes.FromImport():
                names = self._values(node.template, scope)
                texts = [text for name in names for text in self.template(str(name), scope)]
                for imported in getattr(node, "names", ()):
                    if isinstance(imported, tuple) and imported[0] in self._macros:
                        self._macros[imported[1]] = self._macros[imported[0]]
                return texts
            case nodes.Assign():
                scope |= _bound(node.target, self._values(node.node, scope))
            case nodes.AssignBlock():
                scope |= _bound(node.target, self._texts(node.body, scope))
            case nodes.Macro():
                self._macros[node.name] = node
                self.fragments += self._call(node, {}, scope)
            case nodes.Block():
                return self._texts(node.body, dict(scope))
            case _:
                return self._texts(node.iter_child_nodes(), scope)
        return [""]

    def _branches(self, node: nodes.If, scope: Scope) -> list[str]:
        bodies = [each.body for each in (node, *node.elif_) if each.test != nodes.Const(False)]
        scopes = [dict(scope) for _ in (*bodies, node.else_)]
        texts = [self._texts(*each) for each in zip((*bodies, node.else_), scopes, strict=True)]
        for name in {name for each in scopes for name in each if each[name] is not scope.get(name)}:
            values = {id(value): value for each in scopes for value in each.get(name, [])}
            scope[name] = list(values.values())
        return [text for each in texts for text in each]

    def _call(self, macro: nodes.Macro, given: Scope, scope: Scope) -> list[str]:
        inner = scope | {argument.name: [UNKNOWN] for argument in macro.args}
        for argument, default in zip(macro.args[::-1], macro.defaults[::-1], strict=False):
            inner[argument.name] = self._values(default, scope)
        return self._enter(id(macro), macro.body, inner | given)

    def _values(self, node: nodes.Node, scope: Scope) -> list[Any]:
        match node:
            case nodes.TemplateData():
                return [node.data]
            case nodes.Name():
                return scope.get(node.name, [UNKNOWN])
            case nodes.CondExpr():
                otherwise = self._values(node.expr2, scope) if node.expr2 else [""]
                return self._values(node.expr1, scope) + otherwise
            case nodes.Call(node=nodes.Name(name=name) | nodes.Getattr(attr=name)):
                if macro := self._macros.get(name):
                    typed = dict(zip((each.name for each in macro.args), node.args, strict=False))
                    typed |= {keyword.key: keyword.value for keyword in node.kwargs}
                    given = {key: self._values(value, scope) for key, value in typed.items()}
                    return self._call(macro, given, scope)
        return [self._constant(each) for each in self._filled(node, scope)]

    def _filled(self, node: nodes.Node, scope: Scope) -> list[nodes.Node]:
        """Copies of the node with a constant in place of each expression within it."""

        def filled(field: Any) -> list[Any]:
            if isinstance(field, list):
                return list(map(list, _side_by_side([filled(each) for each in field])))
            if isinstance(field, nodes.Expr):
                return [nodes.Const(value) for value in self._values(field, scope)]
            return self._filled(field, scope) if isinstance(field, nodes.Node) else [field]

        copies = []
        for fields in _side_by_side([filled(field) for _, field in node.iter_fields()]):
            copies.append(copy(node))
            vars(copies[-1]).update(zip(node.fields, fields, strict=True))
        return copies

    def _constant(self, node: Any) -> Any:
        with suppress(nodes.Impossible):
            value = node.as_const(nodes.EvalContext(_JINJA))
            # What is worked out from an unknown is unknown, though a list or a text may hold one.
            known = UNKNOWN in f"{value!r}" or nodes.Const(UNKNOWN) not in node.iter_child_nodes()
            return value if known and not isinstance(value, Undefined) else UNKNOWN
        return UNKNOWN


@lru_cache(maxsize=64)
def _statements(template: str) -> list[nodes.Node]:
    try:
        body = _JINJA.parse(template).body
    except TemplateSyntaxError:  # rendering reports it
        return []
    if not any(isinstance(node, nodes.Extends) for node in body):
        return body
    # Jinja runs a child's other statements, then its parent, and then its blocks.
    body.sort(key=lambda node: (type(node) is nodes.Block, type(node) is nodes.Extends))
    return [each for node in body for each in (node, nodes.TemplateData("\n"))]


def _bound(target: nodes.Node, values: list[Any]) -> Scope:
    if isinstance(target, nodes.Name):
        return {target.name: values}
    scope: Scope = {}
    targets = list(target.iter_child_nodes())
    rows = [row for row in values if isinstance(row, list | tuple) and len(row) == len(targets)]
    for index, each in enumerate(targets):
        scope |= _bound(each, [row[index] for row in rows] or [UNKNOWN])
    return scope


def _joined(parts: Sequence[list[str]]) -> list[str]:
    return ["".join(texts) for texts in _side_by_side(parts)]


def _side_by_side(parts: Sequence[list[Any]]) -> list[tuple[Any, ...]]:
    """Every alternative of each part appears. Every combination of them would be too many."""
    count = max(map(len, parts), default=1)
    return [tuple(part[index % len(part)] for part in parts) for index in range(count)]
