"""Conditionals. Of one that cannot be decided, every branch is read."""

import operator
import re
from collections.abc import Callable
from functools import partial

from companion.check.manuscript.latex.engine import Engine, Meaning, Primitive
from companion.check.manuscript.latex.macros import NO_VALUE, TRUE, Macro, atoms, texts
from companion.check.manuscript.latex.quantities import quantity
from companion.check.manuscript.latex.tokens import Lexeme, is_plain, typed

Test = Callable[[Engine], bool | None]
_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_UNDEFINED = ("\\undefined", "\\@undefined")


class Conditional(partial[None]):
    """The action of a command that a \\fi ends."""


def conditional(test: Test) -> Primitive:
    return Primitive(Conditional(_branch, test), expands=True)


def is_conditional(engine: Engine, name: str) -> bool:
    """Of the token just taken. Those of packages that take braces have no \\fi."""
    meaning = engine.meanings.get(name)
    if meaning is None or isinstance(meaning, str):
        return name.startswith("\\if") and name != "\\iff" and engine.stream.peek() != "{"
    return isinstance(meaning, Primitive) and isinstance(meaning.run, Conditional)


def _up_to(engine: Engine, *endings: str) -> list[Lexeme] | None:
    depth = 0

    def is_end(text: str) -> bool:
        nonlocal depth
        if text in endings and not depth:
            return True
        if text[0] == "\\":
            depth += is_conditional(engine, text) - (text in ("\\fi", "\\newif"))
        return False

    return engine.stream.until("\\fi", is_end)


def _branch(test: Test, engine: Engine, token: Lexeme) -> None:
    holds = test(engine)
    if holds is None:
        branches = []
        while branch := _up_to(engine, "\\else", "\\or", "\\fi"):
            # Which of them would act on the text after \fi is not known, so none does.
            acts_after = [text for text, _ in branch[-3:-1]].count("\\expandafter")
            branches.append(branch[: -3 if acts_after else -1])
            if branch[-1][0] == "\\fi":
                break
        _read_all(engine, token, branches)
    elif not holds:
        _up_to(engine, "\\else", "\\fi")


def _read_all(engine: Engine, token: Lexeme, branches: list[list[Lexeme]]) -> None:
    engine.guesses += 1
    place = token[1]
    shown = [branch for branch in branches if branch]
    between = [each for branch in shown for each in (*branch, ("\\@doubt", place))]
    if shown:
        engine.stream.push([("\\@guess", place), ("\\@doubt", place), *between, ("\\@sure", place)])


def _choose(test: Test, engine: Engine, token: Lexeme, branches: str = "TF") -> None:
    """A conditional whose branches are arguments."""
    holds = test(engine)
    taken = {letter: engine.stream.argument() for letter in branches}
    if holds is None:
        _read_all(engine, token, list(taken.values()))
    else:
        engine.stream.push(taken.get("T" if holds else "F", []))


def _guess(engine: Engine, _: Lexeme, step: int) -> None:
    engine.guessing = max(engine.guessing + step, 0)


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
        engine.scopes.define(f"\\if{name}", flag if is_certain else UNDECIDED, is_global=False)


def _new_if(engine: Engine, token: Lexeme) -> None:
    name = re.sub(r"^\\if", "", typed(engine.stream.argument()).strip()) or "?"
    for value in ("true", "false"):
        body = ("\\setboolean", "{", name, "}", "{", value, "}")
        engine.scopes.define(f"\\{name}{value}", Macro((), body))
    engine.stream.push([(text, token[1]) for text in body])


def _is_given(engine: Engine, marker: str) -> bool:
    return texts(engine.stream.argument()) == (marker,)


_ALWAYS, _NEVER = conditional(lambda _: True), conditional(lambda _: False)
UNDECIDED = conditional(lambda _: None)
_CHOICES: dict[str, Test] = {
    "ifthenelse": _if_then_else,
    "@ifundefined ifcsundef": _is_undefined,
    "ifdef": lambda engine: _is_defined(engine, typed(engine.stream.argument()).strip()),
    "iftoggle ifbool": lambda engine: _flag(engine, engine.name()),
    "ifstrequal": lambda engine: _equal(engine, engine.stream.argument(), engine.stream.argument()),
    "ifstrempty ifblank @ifempty @ifmtarg": lambda e: not typed(e.stream.argument()).strip(),
    "@ifpackageloaded @ifclassloaded": lambda engine: None if engine.name() else False,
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
    "else": Primitive(lambda engine, _: _up_to(engine, "\\fi"), expands=True),
    "fi or": Primitive(lambda *_: None, expands=True),
    "@guess": Primitive(partial(_guess, step=1), expands=True),
    "@sure": Primitive(partial(_guess, step=-1), expands=True),
    "@ifnextchar @ifstar kernel@ifnextchar": Primitive(_next_is, expands=True),
    "newif": Primitive(_new_if, anywhere=True),
    "setboolean setbool settoggle": Primitive(_set_flag, anywhere=True),
    **{names: Primitive(partial(_choose, test), expands=True) for names, test in _CHOICES.items()},
    **{
        name + branches: Primitive(partial(_choose, test, branches=branches), expands=True)
        for name, test in _ARGUMENT_TESTS.items()
        for branches in ("TF", "T", "F")
    },
}
