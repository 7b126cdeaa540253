"""The branches of a conditional. Of one that cannot be decided, every branch is read."""

from collections.abc import Callable
from functools import partial

from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.tokens import Lexeme, is_typed_there

Test = Callable[[Engine], bool | None]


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
        text = "\\fi" if text == "\\repeat" else text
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
            if branch[-1][0] not in ("\\else", "\\or"):
                break
        _read_all(engine, token, branches)
    elif not holds:
        _up_to(engine, "\\else", "\\fi")


def _read_all(engine: Engine, token: Lexeme, branches: list[list[Lexeme]]) -> None:
    engine.guesses += 1
    place = token[1]
    shown = _distinct(branches)
    between = [each for branch in shown for each in (*branch, ("\\@doubt", place))]
    if shown:
        engine.stream.push([("\\@guess", place), ("\\@doubt", place), *between, ("\\@sure", place)])


def _distinct(branches: list[list[Lexeme]]) -> list[list[Lexeme]]:
    """Of those that set the same arguments in different ways, one is enough."""
    kept, seen = [], set[int]()
    for branch in filter(None, branches):
        arguments = set(map(id, filter(is_typed_there, branch)))
        if not arguments or not arguments <= seen:
            kept.append(branch)
        seen |= arguments
    return kept


def choose(test: Test, engine: Engine, token: Lexeme, branches: str = "TF") -> None:
    """A conditional whose branches are arguments."""
    holds = test(engine)
    taken = {letter: engine.stream.argument() for letter in branches}
    if holds is None:
        _read_all(engine, token, list(taken.values()))
    else:
        engine.stream.push(taken.get("T" if holds else "F", []))


def _guess(engine: Engine, _: Lexeme, step: int) -> None:
    engine.guessing = max(engine.guessing + step, 0)


UNDECIDED = conditional(lambda _: None)
COMMANDS = {
    "else": Primitive(lambda engine, _: _up_to(engine, "\\fi"), expands=True),
    "fi or repeat loop": Primitive(lambda *_: None, expands=True),
    "@guess": Primitive(partial(_guess, step=1), expands=True),
    "@sure": Primitive(partial(_guess, step=-1), expands=True),
}
