"""Follows a value back through the book's Python, to see whether it was typed or worked out.

A typed value is a literal or a control that is only handed on: named, stored, looked up or
converted. Whatever cannot be followed counts as worked out.
"""

import ast
import posixpath
from collections.abc import Callable, Mapping
from typing import NamedTuple

from companion.check.claims.definitions import Definition, Keys, definitions, parsed, returns
from companion.check.claims.scope import Scope
from companion.core.controls import Task
from companion.core.illustration import location

MAX_STEPS = 300  # for one value, so that recursion in the book's code ends
_CONVERSIONS = """float int complex round abs list tuple range Fraction Decimal own array asarray
    arange float64 float32 int64 int32 copy"""
_CONVERTING_METHODS = ("tolist", "item", "copy", "round", "astype")
_RECORDS = ("View", "dict", "SimpleNamespace")


class _Frame(NamedTuple):
    """`arguments` have the frame of their caller. A parameter without one is a control."""

    file: str
    function: ast.FunctionDef | None = None
    arguments: Mapping[str, tuple[ast.expr, "_Frame"]] = {}
    in_a_placeholder: bool = False


class Tracer:
    def __init__(self, scope: Scope) -> None:
        self.scope, self.files, self.steps = scope, scope.slide.bundle["sources"], 0

    def is_typed(self, placeholder: ast.expr) -> bool:
        self.steps = 0
        frame = _Frame(self.scope.slide.bundle["python"], in_a_placeholder=True)
        return self._typed(placeholder, frame, ())

    def _shown(self, name: str, keys: Keys) -> bool:
        """For a name that the slide's prose sees."""
        illustration = self.scope.slide.illustration
        if name in self.scope.values:
            return self._result(illustration.function, (name, *keys))
        if name in illustration.example_functions:
            return self._result(illustration.example_functions[name], keys)
        control = illustration.controls.get(name)
        return control is not None and not isinstance(control, Task)

    def _result(self, function: Callable[..., object], keys: Keys) -> bool:
        file, line = location(function)
        for node in parsed(self.files.get(file, "")).body:
            if isinstance(node, ast.FunctionDef) and node.lineno >= line:
                return self._returned(_Frame(file, node), keys)
        return False

    def _typed(self, node: ast.AST | None, frame: _Frame, keys: Keys) -> bool:
        self.steps += 1
        key, rest = keys[0] if keys else None, keys[1:]
        match node if self.steps < MAX_STEPS else None:
            case ast.Constant() | ast.List() | ast.Tuple() if key in ("size", "shape"):
                return False  # counted, as by len()
            case ast.Constant():
                return True
            case ast.UnaryOp(operand=inner) | ast.Starred(value=inner):
                return self._typed(inner, frame, keys)
            case ast.Name(id=name):
                return self._named(name, frame, keys)
            case ast.Attribute(value=inner, attr=name):
                return self._typed(inner, frame, (name, *keys))
            case ast.Subscript(value=inner, slice=index):
                chosen = isinstance(index, ast.Slice) or self._typed(index, frame, ())
                return chosen and self._typed(inner, frame, (literal(index), *keys))
            case ast.List(elts=items) | ast.Tuple(elts=items):
                starred = any(isinstance(item, ast.Starred) for item in items)
                if isinstance(key, int) and -len(items) <= key < len(items) and not starred:
                    items = [items[key]]
                plain = [item for item in items if not _is_literal(item)]
                return all(self._typed(item, frame, rest) for item in plain)
            case ast.Dict(keys=names, values=values):
                known = [name and literal(name) for name in names]
                return self._field(list(zip(known, values, strict=True)), frame, keys)
            case ast.Call() as call:
                return self._called(call, frame, keys)
        return False

    def _field(self, fields: list[tuple[object, ast.expr]], frame: _Frame, keys: Keys) -> bool:
        """A field without a name is spread, as in {**others}."""
        if not keys or keys[0] is None:
            return all(self._typed(value, frame, keys[1:]) for _, value in fields)
        if named := [value for name, value in fields if name == keys[0]]:
            return self._typed(named[-1], frame, keys[1:])
        return any(self._typed(value, frame, keys) for name, value in fields if name is None)

    def _called(self, call: ast.Call, frame: _Frame, keys: Keys) -> bool:
        name = called_name(call)
        if frame.in_a_placeholder and name == "at" and keys:
            return self._shown(str(keys[0]), keys[1:])
        function, file = self._global(name, frame.file)
        if isinstance(call.func, ast.Name) and isinstance(function.node, ast.FunctionDef):
            signature = function.node.args
            names = [each.arg for each in signature.args]
            defaults = zip(reversed(names), reversed(signature.defaults), strict=False)
            given = [*zip(names, call.args, strict=False)]
            given += [(each.arg or "", each.value) for each in call.keywords]
            if any(not key or isinstance(value, ast.Starred) for key, value in given):
                return False
            arguments = {key: (value, _Frame(file)) for key, value in defaults}
            arguments |= {key: (value, frame) for key, value in given}
            return self._returned(_Frame(file, function.node, arguments), keys)
        if name in _RECORDS:
            return self._field([(each.arg, each.value) for each in call.keywords], frame, keys)
        given_on = converted(call)
        return bool(given_on) and all(self._typed(each, frame, keys) for each in given_on)

    def _returned(self, frame: _Frame, keys: Keys) -> bool:
        """Several returns are a decision, unless each hands back a record with the value typed."""
        assert frame.function
        results = returns(frame.function)
        decided = len(results) > 1 and not keys
        return bool(results) and not decided and all(self._typed(r, frame, keys) for r in results)

    def _named(self, name: str, frame: _Frame, keys: Keys) -> bool:
        if frame.in_a_placeholder and name in self.scope.shown:
            return self._shown(name, keys)
        if function := frame.function:
            local = definitions(function).get(name)
            if name in [each.arg for each in (*function.args.args, *function.args.kwonlyargs)]:
                given = frame.arguments.get(name)
                return not local and (not given or self._typed(*given, keys))
            if local:
                return self._typed(local.node, frame, (*local.keys, *keys))
        found, file = self._global(name, frame.file)
        return self._typed(found.node, _Frame(file), (*found.keys, *keys))

    def _global(self, name: str, file: str) -> tuple[Definition, str]:
        for _ in self.files:  # no chain of imports is longer
            found = definitions(parsed(self.files.get(file, ""))).get(name, Definition(None))
            if not isinstance(found.node, ast.ImportFrom) or not found.node.level:
                return found, file
            steps = [*[".."] * found.node.level, *(found.node.module or "").split(".")]
            name, file = str(found.keys[0]), posixpath.normpath("/".join([file, *steps])) + ".py"
        return Definition(None), file


def called_name(call: ast.Call) -> str:
    return str(getattr(call.func, "id", "") or getattr(call.func, "attr", ""))


def converted(call: ast.Call) -> list[ast.expr]:
    """What a call hands on in another form, if it does no more than that."""
    name, func = called_name(call), call.func
    if isinstance(func, ast.Attribute) and getattr(func.value, "id", "") not in ("np", "numpy"):
        return [func.value] * (name in _CONVERTING_METHODS)
    values = [each for each in call.args if getattr(each, "id", "") not in ("int", "float")]
    return values if name in _CONVERSIONS.split() else []


def _is_literal(node: ast.expr) -> bool:
    """A long table of them takes no steps."""
    if isinstance(node, ast.List | ast.Tuple):
        return all(map(_is_literal, node.elts))
    return isinstance(getattr(node, "operand", node), ast.Constant)


def literal(node: ast.expr) -> object:
    """A number or a string, or a list of them, as it is typed; else None."""
    try:
        return ast.literal_eval(node)
    except (ValueError, TypeError):
        return None
