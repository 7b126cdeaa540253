"""Paragraphs, headings, footnotes and tables."""

import re
from functools import partial

from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.tokens import Lexeme, typed
from companion.check.manuscript.latex.typesetter import Sort
from companion.check.manuscript.latex.unknown import LENGTH

MAX_SPAN = 100
_TABLE = "\\@table"  # the name of its group
_LEVELS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph")


def _heading(engine: Engine, token: Lexeme, level: int) -> None:
    stream, page = engine.stream, engine.page
    stream.accept("*")
    while stream.optional() is not None:
        pass
    if stream.peek() != "{":  # the exam class has a \part that is an item
        page.end_paragraph()
        return
    title = stream.argument()
    while engine.scopes.is_open(_TABLE) and level <= 3:  # one that was never closed
        engine.scopes.close(_TABLE)
    page.end_paragraph()
    page.add(Sort.HEADING, str(level), token[1])
    engine.run(title)
    page.end_paragraph()


def _start_section(engine: Engine, token: Lexeme) -> None:
    _kind, level, *_layout = (typed(engine.stream.argument()) for _ in range(6))
    _heading(engine, token, int(level) + 2 if re.fullmatch("[0-5]", level) else len(_LEVELS))


def _title(engine: Engine, token: Lexeme) -> None:
    """It is seen, though it stands in the preamble."""
    was_seen, engine.page.seen = engine.page.seen, True
    _heading(engine, token, 1)
    engine.page.seen = was_seen


def _footnote(engine: Engine, _: Lexeme) -> None:
    while engine.stream.optional() is not None:
        pass
    tokens = engine.stream.argument()
    with engine.page.footnote():
        engine.run(tokens)


def _begin_table(engine: Engine, token: Lexeme) -> None:
    page = engine.page
    page.end_paragraph()
    page.tables += 1

    def finish() -> None:
        page.tables = max(page.tables - 1, 0)
        if not page.tables:
            page.add(Sort.TABLE_END, "", token[1])
        page.end_paragraph()

    engine.scopes.open(_TABLE)
    engine.scopes.groups[-1].on_close = finish


def _in_cell(engine: Engine) -> bool:
    """Directly, and not in a box or a second table there."""
    return engine.page.tables == 1 and engine.scopes.groups[-1].name == _TABLE


def _end_cell(engine: Engine, token: Lexeme) -> None:
    if engine.page.tables == 1:
        engine.page.add(Sort.SEPARATOR, "\t", token[1])
    else:
        engine.page.write(" | " if engine.page.tables else " ", token[1])


def _end_row(engine: Engine, token: Lexeme) -> None:
    stream, place = engine.stream, token[1]
    if stream.peek(past_spaces=False).startswith("*"):
        stream.atom()
    is_attached = stream.peek(past_spaces=False) == "["
    if (gap := stream.optional()) and not (is_attached or LENGTH.fullmatch(engine.spelled(gap))):
        stream.push([("[", place), *gap, ("]", place)])
    if _in_cell(engine):
        engine.page.add(Sort.SEPARATOR, "\n", place)
    else:
        engine.page.end_line(place)


def _multicolumn(engine: Engine, token: Lexeme) -> None:
    span, _columns, tokens = engine.name(), engine.stream.argument(), engine.stream.argument()
    more = min(int(span), MAX_SPAN) - 1 if re.fullmatch("[0-9]{1,4}", span) else 0
    place = token[1]
    engine.stream.push([("{", place), *tokens, ("}", place), *[("&", place)] * more])


COMMANDS = {
    "par": Primitive(lambda engine, _: engine.page.end_paragraph()),
    "newline": Primitive(lambda engine, token: engine.page.end_line(token[1])),
    **{name: Primitive(partial(_heading, level=n)) for n, name in enumerate(_LEVELS, start=1)},
    "@startsection": Primitive(_start_section),
    "title": Primitive(_title),
    "footnote footnotetext endnote thanks marginpar sidenote": Primitive(_footnote, anywhere=True),
    "@table": Primitive(_begin_table),
    "@endtable": Primitive(lambda engine, _: engine.scopes.close(_TABLE)),
    "&": Primitive(_end_cell),
    "\\ tabularnewline cr": Primitive(_end_row),
    "multicolumn": Primitive(_multicolumn),
}
