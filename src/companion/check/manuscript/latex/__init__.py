"""LaTeX, read by a small and tolerant imitation of TeX that keeps every token's file and line."""

from functools import cache
from pathlib import Path

from companion.check.manuscript.latex import (
    branches,
    conditionals,
    definitions,
    environments,
    expansion,
    files,
    listings,
    maths,
    notation,
    quantities,
    structure,
    unknown,
)
from companion.check.manuscript.latex.engine import Engine, Meaning
from companion.check.manuscript.latex.macros import Macro, standard_macro
from companion.check.manuscript.latex.sources import SourceFiles
from companion.check.manuscript.latex.standard import ANYWHERE, TEXT_ONLY
from companion.check.manuscript.latex.symbols import CHARACTERS
from companion.check.manuscript.latex.tokens import INLINE, is_plain
from companion.check.manuscript.latex.typesetter import Typesetter
from companion.check.manuscript.text import Place, Writer
from companion.core.problems import Problem

_MODULES = (
    branches,
    conditionals,
    definitions,
    environments,
    expansion,
    files,
    listings,
    maths,
    notation,
    quantities,
    structure,
    unknown,
)
_ACTIVE = ("{", "}", "$", "&")  # characters that are commands by themselves


def read(path: Path, writer: Writer) -> None:
    engine = Engine(dict(_standard_meanings()), Typesetter(writer), SourceFiles(path))
    files.read_file(engine, path, ("", Place(str(path))))
    if not engine.page.seen:
        remedy = "Name the book's main file, and see that all the files it includes are there."
        raise Problem("there is no \\begin{document} after \\documentclass", remedy)
    engine.scopes.close_to(1)
    engine.page.end_paragraph()
    _leave_stored_unread(engine, writer)


def _leave_stored_unread(engine: Engine, writer: Writer) -> None:
    """What a macro stored and nothing used may be printed by means that are not imitated."""
    shown = {*writer.places, *(each.place for each in writer.unread)} if engine.stored else set()
    stored = {  # a macro may store one argument twice
        (place, macro.body[index]): None
        for macro in engine.stored.values()
        for index, place in macro.origins.items()
        if place not in shown and is_plain(macro.body[index])
    }
    for place, text in stored:
        writer.leave_unread(place, text, "text that a macro stores")


@cache
def _standard_meanings() -> dict[str, Meaning]:
    meanings: dict[str, Meaning] = {
        "~": Macro((), ("\xa0",), text_only=True),
        "\\ ": Macro((), (" ",), text_only=True),
    }
    for name, character in CHARACTERS.items():
        is_for_maths_too = name.startswith("text") or name in ("degree", "celsius", "euro")
        is_special = character in "%$&#_{}\\~^[]"
        body = (INLINE * is_special + character,)
        meanings[f"\\{name}"] = Macro((), body, text_only=is_special or not is_for_maths_too)
    for rows in (ANYWHERE, TEXT_ONLY):
        for names, signature, template in rows:
            macro = standard_macro(signature, template, text_only=rows is TEXT_ONLY)
            meanings |= {f"\\{name}": macro for name in names.split()}
    for module in _MODULES:
        for names, command in module.COMMANDS.items():
            meanings |= {"\\" * (name not in _ACTIVE) + name: command for name in names.split()}
    return meanings
