"""What becomes of a command that is neither standard nor the book's own."""

import re

from companion.check.manuscript.latex.branches import UNDECIDED, is_conditional
from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.quantities import REGISTER, UNIT
from companion.check.manuscript.latex.tokens import PAR, Lexeme, typed
from companion.check.manuscript.latex.typesetter import Sort

LENGTH = re.compile(rf"\s*[-+]?(?:[\d.]+ *{UNIT}|[\d.]*\\\w*(?:width|height|skip))\s*")
_ASSIGNMENT = re.compile(rf"= *-?[\d.]+ *{UNIT}\b|-?[\d.]+(?:pt|em|ex)\b")
_SETTINGS = re.compile(r"(?:[a-zA-Z ]+,)*\s*[a-zA-Z][a-zA-Z ./-]*[a-zA-Z] ?=|[htbpH!]+\Z")
_SHOWN_SETTING = re.compile(r"title|caption|name|note|text *=")


def keep_arguments(engine: Engine, token: Lexeme, edge: str = "\\@doubt") -> None:
    """They stay as text, between two of `edge`. Only evident settings are dropped."""
    stream, place = engine.stream, token[1]
    kept: list[Lexeme] = []
    if stream.peek(past_spaces=False) == "*":
        stream.atom()
    while (ahead := stream.peek(past_spaces=False)) in ("{", "["):
        if (tokens := stream.argument() if ahead == "{" else stream.optional()) is None:
            break
        if ahead == "{" or not _is_setting(typed(tokens)):
            around = " " if edge != PAR and _is_whole_equation(tokens) else edge, place
            kept += [(" ", place)] * bool(kept)
            kept += [around, ("{", place), *tokens, ("}", place), around]
    if kept:  # it may be a conditional
        stream.push([("\\@guess", place), *kept, ("\\@sure", place)])
    else:
        stream.push([(edge, place)])


def _is_whole_equation(tokens: list[Lexeme]) -> bool:
    """No command makes that a part of a number, or gives it a sign."""
    marks = [text for text, _ in tokens if text == "$" or "=" in text]
    return len(marks) > 2 and marks[0] == marks[-1] == "$" and set(marks) != {"$"}


def _is_setting(source: str) -> bool:
    if _SETTINGS.match(source[:200]):
        return not _SHOWN_SETTING.search(source)
    return bool(LENGTH.fullmatch(source))


def _unknown(engine: Engine, token: Lexeme) -> None:
    if is_conditional(engine, token[0]):
        UNDECIDED.run(engine, token)
    elif token[0].startswith("\\end") and f"\\{token[0][4:]}" in engine.meanings:
        engine.page.end_paragraph()
    elif _ASSIGNMENT.match(engine.stream.peek()):
        REGISTER.run(engine, token)
    else:
        keep_arguments(engine, token)


def _unless_settings(engine: Engine, _: Lexeme) -> None:
    tokens = engine.stream.argument()
    engine.stream.push([] if _is_setting(typed(tokens)) else tokens)


COMMANDS = {
    "@unlesssettings": Primitive(_unless_settings, expands=True),
    "@unknown": Primitive(_unknown),
    "@doubt": Primitive(lambda engine, token: engine.page.add(Sort.DOUBT, "", token[1])),
}
