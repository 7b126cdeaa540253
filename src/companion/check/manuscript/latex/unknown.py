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
_PHRASE = re.compile(r"=|(?<![\\\w])[^\W\d]{2}")
_SHOWN_SETTING = re.compile(r"title|caption|name|note|text *=")


def keep_arguments(engine: Engine, token: Lexeme, as_paragraphs: bool = False) -> None:
    """They stay as text. Only evident settings are dropped."""
    stream, place = engine.stream, token[1]
    arguments: list[list[Lexeme]] = []
    if stream.peek(past_spaces=False) == "*":
        stream.atom()
    while (ahead := stream.peek(past_spaces=False)) in ("{", "["):
        if (tokens := stream.argument() if ahead == "{" else stream.optional()) is None:
            break
        if ahead == "{" or not _is_setting(typed(tokens)):
            arguments.append(tokens)
    bare = sum(not _PHRASE.search(typed(tokens)) for tokens in arguments)
    kept: list[Lexeme] = []
    for tokens in arguments or [[]]:
        # Several bare numbers may be the parts of one, and with no argument a sign may be printed.
        is_text = bool(tokens) and (bare < 2 or _PHRASE.search(typed(tokens)))
        edge = PAR if as_paragraphs else "\\@edge" if is_text else "\\@doubt", place
        kept += [(" ", place)] * bool(kept) + [edge, ("{", place), *tokens, ("}", place), edge]
    if arguments:  # it may be a conditional
        kept = [("\\@guess", place), *kept, ("\\@sure", place)]
    stream.push(kept)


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
    "@edge": Primitive(lambda engine, token: engine.page.add(Sort.EDGE, "", token[1])),
    "@doubt": Primitive(lambda engine, token: engine.page.add(Sort.DOUBT, "", token[1])),
}
