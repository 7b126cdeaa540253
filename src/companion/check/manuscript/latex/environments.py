"""\\begin and \\end, groups, and the environments that are drawings."""

from itertools import groupby

from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.macros import Macro
from companion.check.manuscript.latex.tokens import Lexeme, is_typed_there, typed
from companion.check.manuscript.latex.typesetter import Sort
from companion.check.manuscript.latex.unknown import keep_arguments

DRAWINGS = (
    "tikzpicture picture pspicture pspicture* pgfpicture circuitikz tikzcd forest asy mpost xy"
)


def begin(engine: Engine, name: str, token: Lexeme) -> None:
    engine.scopes.open(name)
    if isinstance(engine.meanings.get(f"\\{name}"), Macro | Primitive):
        engine.stream.push([(f"\\{name}", token[1])])
    else:
        keep_arguments(engine, token, as_paragraphs=True)


def end(engine: Engine, name: str, token: Lexeme) -> None:
    is_known = isinstance(engine.meanings.get(f"\\end{name}"), Macro | Primitive)
    ending = f"\\end{name}" if is_known else "\\par"
    engine.stream.push([(text, token[1]) for text in (ending, "\\@close", name or "?")])


def _close(engine: Engine, _: Lexeme) -> None:
    if name := engine.stream.next():
        engine.scopes.close(name[0])


def content(engine: Engine, name: str) -> list[Lexeme] | None:
    """Unexpanded, up to the first \\end, or macro for one, that is not of something inside."""
    depth, has_run_on = 0, False

    def is_end(text: str) -> bool:
        nonlocal depth, has_run_on
        meaning = engine.meanings.get(text)
        body = meaning.body if isinstance(meaning, Macro) else (text,)
        depth += body.count("\\begin") - body.count("\\end") - body.count(f"\\end{name}")
        has_run_on = text in ("\\chapter", "\\section", "\\subsection")
        return depth < 0 or has_run_on

    if (tokens := engine.stream.until("\\end", is_end)) is None:
        return None
    is_unclosed = has_run_on
    if tokens[-1][0] == "\\end":
        closed, place = engine.name(), tokens[-1][1]
        engine.stream.push([(text, place) for text in ("{", closed or "?", "}")])
        is_unclosed = closed == "document"
    engine.stream.push(tokens if is_unclosed else tokens[-1:])
    return None if is_unclosed else tokens[:-1]


def _leave_unread(engine: Engine, tokens: list[Lexeme]) -> None:
    """The part that a macro supplies, such as a frame, is recorded at its first use only."""
    if not engine.page.seen:
        return
    supplied = "drawing", typed(token for token in tokens if not is_typed_there(token))
    tokens = list(filter(is_typed_there, tokens)) if supplied in engine.done else tokens
    engine.done.add(supplied)
    for place, line in groupby(tokens, lambda token: token[1]):
        engine.page.leave_unread(typed(line), place, "a drawing")


def _drawing(engine: Engine, token: Lexeme) -> None:
    _leave_unread(engine, content(engine, token[0][1:]) or [])
    engine.page.add(Sort.DOUBT, " ", token[1])


def _small_drawing(engine: Engine, token: Lexeme) -> None:
    stream = engine.stream
    stream.optional()
    tokens = stream.argument() if stream.peek() == "{" else stream.delimited(";", True)
    _leave_unread(engine, tokens or [])
    engine.page.add(Sort.DOUBT, " ", token[1])


def _computed(engine: Engine, token: Lexeme) -> None:
    engine.stream.argument()
    if engine.page.seen:
        engine.page.leave_unread("", token[1], "computed when the book is made")
    engine.stream.push([("\\@illegible", token[1])])


COMMANDS = {
    "begin": Primitive(lambda engine, token: begin(engine, engine.name(), token)),
    "end": Primitive(lambda engine, token: end(engine, engine.name(), token)),
    "@close": Primitive(_close, anywhere=True),
    "{ bgroup": Primitive(lambda engine, _: engine.scopes.open("{")),
    "} egroup": Primitive(lambda engine, _: engine.scopes.close("{")),
    "begingroup": Primitive(lambda engine, _: engine.scopes.open("\\begingroup"), anywhere=True),
    "endgroup": Primitive(lambda engine, _: engine.scopes.close("\\begingroup"), anywhere=True),
    DRAWINGS: Primitive(_drawing, anywhere=True),
    "tikz": Primitive(_small_drawing, anywhere=True),
    "Sexpr py sage pgfmathprintnumber directlua fpeval inteval": Primitive(
        _computed, anywhere=True
    ),
}
