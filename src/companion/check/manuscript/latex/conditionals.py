"""What each conditional tests. None means that the source does not settle it."""

import operator
import re
from functools import partial

from companion.check.manuscript.latex.branches import UNDECIDED, Test, choose, conditional
from companion.check.manuscript.latex.engine import Engine, Meaning, Primitive
from companion.check.manuscript.latex.macros import NO_VALUE, TRUE, Macro, atoms, texts
from companion.check.manuscript.latex.quantities import quantity
from companion.check.manuscript.latex.tokens import Lexeme, is_plain, typed

_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_UNDEFINED = ("\\undefined", "\\@undefined")


def _same_meaning(engine: Engine) -> bool | None:
    names = [(engine.stream.atom(past_spaces=False) or ("\\relax",))[0] for _ in range(2)]
    meanings: list[Meaning] = [engine.meanings.get(name, name) for name in names]
    if meanings[0] == meanings[1]:
        return True
    unknown = [m for m in meanings if isinstance(m, str) and m[0] == "\\" and m not in _UNDEFINED]
    return None if unknown and all(name[0] == "\\" for name in names) else False


def _same_character(engine: Engine) -> bool | None:
    found: list[str] = []
    while len(found) < 2 and (token := engine.stream.atom(past_spaces=False)):
        if token[0] in ("\\else", "\\fi"):
            engine.stream.push([token])
            return None
        found += [] if engine.expand(token) else [token[0]]
    if any(text[0] == "\\" and text != "\\relax" for text in found):
        return None
    return len(set(found)) == 1


def _compare(engine: Engine) -> bool | None:
    left = quantity(engine)
    relation = next((each for sign, each in _RELATIONS.items() if engine.stream.accept(sign)), None)
    right = quantity(engine)
    return None if left is None or right is None or not relation else relation(left, right)


def _after_quantity(engine: Engine) -> None:
    quantity(engine)


def _is_defined(engine: Engine, name: str) -> bool | None:
    """A package that is not read may define what the book does not."""
    return True if name in engine.meanings else None


def _name_is_defined(engine: Engine) -> bool | None:
    name = engine.spelled(engine.stream.delimited(["\\endcsname"], within_paragraph=True) or [])
    return _is_defined(engine, f"\\{name}")


def _is_undefined(engine: Engine) -> bool | None:
    return False if _is_defined(engine, "\\" + engine.name()) else None


def _next_is(engine: Engine, token: Lexeme) -> None:
    stream = engine.stream
    is_star = token[0] == "\\@ifstar"
    wanted = "*" if is_star else typed(stream.argument()).strip()
    present, absent = stream.argument(), stream.argument()
    ahead = stream.peek()
    holds = stream.accept("*") if is_star else wanted.replace("\\bgroup", "{") in (ahead, ahead[:1])
    stream.push(present if holds else absent)


def _equal(engine: Engine, *sides: list[Lexeme]) -> bool | None:
    left, right = (atoms(texts(engine.expanded(side))) for side in sides)
    return left == right if left == right or all(map(is_plain, left + right)) else None


def _flag(engine: Engine, name: str) -> bool | None:
    meaning = engine.meanings.get(f"\\if{name}")
    return True if meaning is _ALWAYS else False if meaning is _NEVER else None


def _if_then_else(engine: Engine) -> bool | None:
    condition, results = engine.stream.argument(), list[bool | None]()

    def decide() -> None:
        stream = engine.stream
        is_negated = stream.accept("\\not") or stream.accept("\\NOT")
        if stream.accept("\\boolean"):
            holds = _flag(engine, engine.name())
        elif stream.accept("\\equal"):
            holds = _equal(engine, stream.argument(), stream.argument())
        elif stream.accept("\\isempty"):
            holds = not stream.argument()
        else:
            holds = _compare(engine)
        results.append(None if holds is None or stream.peek() else holds != is_negated)

    if condition:
        engine.within([condition], condition[0], decide)
    return results[0] if results else None


def _set_flag(engine: Engine, _: Lexeme) -> None:
    name, value = engine.name(), engine.name().lower()
    flag = {"true": _ALWAYS, "false": _NEVER}.get(value, UNDECIDED)
    is_certain = not engine.guessing or engine.meanings.get(f"\\if{name}", flag) is flag
    if f"\\if{name}" not in engine.standard:
        engine.scopes.define(f"\\if{name}", flag if is_certain else UNDECIDED, not is_certain)


def _new_if(engine: Engine, token: Lexeme) -> None:
    name = re.sub(r"^\\if", "", typed(engine.stream.argument()).strip()) or "?"
    for value in ("true", "false"):
        body = ("\\setboolean", "{", name, "}", "{", value, "}")
        engine.scopes.define(f"\\{name}{value}", Macro((), body))
    engine.stream.push([(text, token[1]) for text in body])


def _is_given(engine: Engine, marker: str) -> bool:
    return texts(engine.stream.argument()) == (marker,)


_ALWAYS, _NEVER = conditional(lambda _: True), conditional(lambda _: False)
_CHOICES: dict[str, Test] = {
    "ifthenelse": _if_then_else,
    "@ifundefined ifcsundef": _is_undefined,
    "ifdef": lambda engine: _is_defined(engine, typed(engine.stream.argument()).strip()),
    "iftoggle ifbool": lambda engine: _flag(engine, engine.name()),
    "ifstrequal": lambda engine: _equal(engine, engine.stream.argument(), engine.stream.argument()),
    "ifstrempty ifblank @ifempty @ifmtarg": lambda e: not typed(e.stream.argument()).strip(),
    "@ifpackageloaded @ifclassloaded": lambda engine: None if engine.name() else False,
    "ifdefempty": lambda engine: _equal(engine, engine.stream.argument(), []),
}
_ARGUMENT_TESTS: dict[str, Test] = {
    "IfNoValue": partial(_is_given, marker=NO_VALUE),
    "IfValue": lambda engine: not _is_given(engine, NO_VALUE),
    "IfBoolean": partial(_is_given, marker=TRUE),
}
COMMANDS = {
    "iftrue": _ALWAYS,
    "iffalse": _NEVER,
    "ifx": conditional(_same_meaning),
    "if": conditional(_same_character),
    "ifnum ifdim": conditional(_compare),
    "ifcase ifodd ifvoid ifeof": conditional(_after_quantity),
    "ifmmode": conditional(lambda engine: engine.in_maths),
    "ifdefined": conditional(lambda e: _is_defined(e, typed(e.stream.argument()).strip())),
    "ifcsname": conditional(_name_is_defined),
    "@ifnextchar @ifstar kernel@ifnextchar": Primitive(_next_is, expands=True),
    "newif": Primitive(_new_if, anywhere=True),
    "setboolean setbool settoggle": Primitive(_set_flag, anywhere=True),
    **{names: Primitive(partial(choose, test), expands=True) for names, test in _CHOICES.items()},
    **{
        name + branches: Primitive(partial(choose, test, branches=branches), expands=True)
        for name, test in _ARGUMENT_TESTS.items()
        for branches in ("TF", "T", "F")
    },
}
