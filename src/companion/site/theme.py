"""Our templates and static files, under those of the book that have the same names."""

import json
import re
import traceback
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, TemplateSyntaxError

from companion.book import files
from companion.book.config import read_config
from companion.book.language import read_words
from companion.core.language import Language, speaking
from companion.core.numbers import printed
from companion.core.problems import Problem
from companion.reads import note_read
from companion.resources import STATIC, TEMPLATES, page_environment
from companion.site import addresses
from companion.site.outline import possible_pages
from companion.words import CATALOGUE

OWN_STYLES = "book.css"
SIGNS = "js/signs.json"  # the build puts in those of the book's language
ORIGINALS = "companion/"  # {% extends "companion/base.html" %} reaches past an override
UNPUBLISHED = ("js/package.json", ".d.ts")
MAX_STATIC_BYTES = 20_000_000


@dataclass(frozen=True)
class Theme:
    """`overridden` names the book's own templates, and `published` its static files in use.

    The `sources` are bundled, and the `static` files go into the site as they are.
    """

    templates: dict[str, str]
    overridden: list[str]
    sources: dict[str, bytes]
    static: dict[str, bytes]
    published: list[str]

    def render(self, template: str, context: Mapping[str, Any]) -> bytes:
        try:
            jinja = _environment(tuple(self.templates.items()), self.sources[CATALOGUE])
            with speaking(Language(context["book"].locale)):
                html = jinja.get_template(template).render(context)
            return addresses.without_comments(html).encode()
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
    typed = [name for name in _names(root / "templates") if name.endswith(".html")]
    texts = {name: files.read(root, f"templates/{name}") for name in typed}
    theirs = {name: text for name, text in texts.items() if text != ours.get(name)}
    for name, text in theirs.items():
        _require_closed_comments(name, text)
    templates = ours | {ORIGINALS + name: text for name, text in ours.items()} | theirs
    served = [name for name in _names(STATIC) if not name.endswith(UNPUBLISHED)]
    static = {name: _read(STATIC / name) for name in served}
    pages = possible_pages(theirs, tuple(name for name in theirs if name in ours), addresses.STATIC)
    referred = {name for page in pages for name in addresses.from_page(page)}
    own = _own_static(root, {*static, OWN_STYLES, *referred})
    own = {name: data for name, data in own.items() if data != static.get(name)}
    published = [f"static/{name}" for name in own]
    scripts = {name: static.pop(name) for name in served if name.startswith("js/")}
    sheets = {n: static.pop(n) for n in served if n.endswith(".css") and n not in own}
    config = read_config(root)
    signs = {"decimal": config.locale["decimal"], "group": config.locale["group"]}
    for name, data in {CATALOGUE: read_words(root, config.language).phrases, SIGNS: signs}.items():
        own.pop(name, None)
        if name in scripts:
            scripts[name] = json.dumps(data).encode()
    if own.keys() & scripts:  # a script that replaces one of ours may import any of the book's
        scripts |= {name: own[name] for name in own if name.endswith((".js", ".mjs", ".json"))}
    return Theme(templates, list(theirs), scripts | sheets, static | own, published)


def _own_static(root: Path, wanted: set[str]) -> dict[str, bytes]:
    """Only what is `wanted`, or is referred to by a file that is published itself."""
    waiting, added = set(_names(root / "static")), {}
    while found := sorted(wanted & waiting):
        for name in found:
            waiting.remove(name)
            added[name] = files.locate(root, f"static/{name}", MAX_STATIC_BYTES).read_bytes()
            wanted |= addresses.from_file(name, added[name])
    return added


def _require_closed_comments(name: str, text: str) -> None:
    for found in re.finditer(r"(?s)\{#.*?#\}|\{\{.*?\}\}|<!(?=--).*?-->|(<!--)", text):
        if found[1]:
            file, line = f"templates/{name}", text.count("\n", 0, found.start()) + 1
            raise Problem("this comment is never closed", "End it with -->.", file=file, line=line)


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
def _environment(templates: tuple[tuple[str, str], ...], catalogue: bytes) -> Environment:
    texts = dict(templates)
    jinja = page_environment(
        FunctionLoader(
            lambda name: (texts[name], f"templates/{name}", None) if name in texts else None
        ),
        catalogue,
    )
    jinja.globals["printed"] = printed
    jinja.policies["json.dumps_kwargs"] = {"ensure_ascii": False}
    return jinja
