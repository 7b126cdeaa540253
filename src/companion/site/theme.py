"""Our templates and static files, under those of the book that have the same names."""

import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, TemplateSyntaxError

from companion.book import files
from companion.core.problems import Problem
from companion.reads import note_read
from companion.resources import STATIC, TEMPLATES, page_environment

OWN_STYLES = "book.css"
ORIGINALS = "companion/"  # {% extends "companion/base.html" %} reaches past an override
MAX_STATIC_BYTES = 20_000_000
MAY_NAME_OTHERS = (".css", ".js", ".svg")


@dataclass(frozen=True)
class Theme:
    """`overridden` names the book's own templates, and `published` its static files in use."""

    templates: dict[str, str]
    overridden: list[str]
    static: dict[str, bytes]
    published: list[str]

    def render(self, template: str, context: Mapping[str, Any]) -> bytes:
        try:
            jinja = _environment(tuple(self.templates.items()))
            return jinja.get_template(template).render(context).encode()
        except TemplateSyntaxError as error:
            file, line = str(error.filename), error.lineno
            raise Problem(
                str(error.message), "Correct the template.", file=file, line=line
            ) from None
        except Exception as error:
            theirs = {f"templates/{name}" for name in self.overridden}
            trace = traceback.extract_tb(error.__traceback__)
            places = [(at.filename, at.lineno or 1) for at in trace if at.filename in theirs]
            if not theirs:
                raise
            file, line = places[-1] if places else (min(theirs), 1)
            remedy = "Compare it with the template that it replaces."
            raise Problem(
                f"{type(error).__name__}: {error}", remedy, file=file, line=line
            ) from None


def read_theme(root: Path) -> Theme:
    ours = {name: _read(TEMPLATES / name).decode() for name in _names(TEMPLATES)}
    theirs = {
        name: files.read(root, f"templates/{name}")
        for name in _names(root / "templates")
        if name.endswith(".html")
    }
    overridden = [name for name, text in theirs.items() if text != ours.get(name)]
    templates = ours | {ORIGINALS + name: text for name, text in ours.items()} | theirs
    static = {name: _read(STATIC / name) for name in _names(STATIC)}
    own = _own_static(root, static, theirs)
    return Theme(templates, overridden, static | own, [f"static/{name}" for name in own])


def _own_static(
    root: Path, ours: Mapping[str, bytes], templates: Mapping[str, str]
) -> dict[str, bytes]:
    """Only what replaces one of ours, or is named by a file that is published itself."""
    waiting, added, mentions = _names(root / "static"), {}, "".join(templates.values())
    while wanted := [
        name
        for name in waiting
        if name in ours or name == OWN_STYLES or name.rpartition("/")[2] in mentions
    ]:
        for name in wanted:
            waiting.remove(name)
            added[name] = files.locate(root, f"static/{name}", MAX_STATIC_BYTES).read_bytes()
            if name.endswith(MAY_NAME_OTHERS):
                mentions += added[name].decode(errors="replace")
    return added


def _read(path: Path) -> bytes:
    note_read(path)
    return path.read_bytes()


def _names(folder: Path) -> list[str]:
    """Of the files below it that are not hidden."""
    note_read(folder)
    names = []
    for path in sorted(folder.glob("[!.]*")):
        if path.is_file():
            names.append(path.name)
        elif not path.is_symlink():
            names += [f"{path.name}/{inner}" for inner in _names(path)]
    return names


@lru_cache(maxsize=1)  # compiling takes longer than rendering a whole chapter
def _environment(templates: tuple[tuple[str, str], ...]) -> Environment:
    texts = dict(templates)
    jinja = page_environment(
        FunctionLoader(
            lambda name: (texts[name], f"templates/{name}", None) if name in texts else None
        )
    )
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return jinja
