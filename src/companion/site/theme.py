"""Our templates and static files, under those of the book that have the same names."""

import re
import traceback
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, TemplateSyntaxError

from companion.book import files
from companion.cache import digest
from companion.core.problems import Problem
from companion.resources import STATIC, TEMPLATES, page_environment
from companion.site import addresses
from companion.site.outline import possible_pages

OWN_STYLES = "book.css"
ORIGINALS = "companion/"  # {% extends "companion/base.html" %} reaches past an override
MAX_STATIC_BYTES = 20_000_000


class Theme:
    def __init__(self, root: Path) -> None:
        ours = {name: (TEMPLATES / name).read_text("utf-8") for name in _names(TEMPLATES)}
        theirs = {
            name: files.read(root, f"templates/{name}")
            for name in _names(root / "templates")
            if name.endswith(".html")
        }
        for name, text in theirs.items():
            _require_closed_comments(name, text)
        self._overridden = {name for name, text in theirs.items() if text != ours.get(name)}
        self._templates = ours | {ORIGINALS + name: text for name, text in ours.items()} | theirs
        self.key = digest(*self._templates, *self._templates.values())
        served = [name for name in _names(STATIC) if not name.endswith(".d.ts")]
        self.static = {name: (STATIC / name).read_bytes() for name in served}
        used = tuple(name for name in theirs if name in ours)
        self.published = self._add_static(root, _referred_to(tuple(theirs.items()), used))

    def _add_static(self, root: Path, referred: Iterable[str]) -> list[str]:
        """Only what replaces one of ours, or is referred to by a file that is published itself."""
        waiting, added = set(_names(root / "static")), []
        wanted = {*self.static, OWN_STYLES, *referred}
        while found := sorted(wanted & waiting):
            for name in found:
                waiting.remove(name)
                added.append(f"static/{name}")
                self.static[name] = files.locate(root, added[-1], MAX_STATIC_BYTES).read_bytes()
                wanted |= addresses.from_file(name, self.static[name])
        return added

    def render(self, template: str, context: Mapping[str, Any]) -> bytes:
        try:
            jinja = _environment(tuple(self._templates.items()))
            return addresses.without_comments(jinja.get_template(template).render(context)).encode()
        except TemplateSyntaxError as error:
            file, line = str(error.filename), error.lineno
            raise Problem(
                str(error.message), "Correct the template.", file=file, line=line
            ) from None
        except Exception as error:
            theirs = {f"templates/{name}" for name in self._overridden}
            trace = traceback.extract_tb(error.__traceback__)
            places = [(at.filename, at.lineno or 1) for at in trace if at.filename in theirs]
            if not theirs:
                raise
            file, line = places[-1] if places else (min(theirs), 1)
            remedy = "Compare it with the template that it replaces."
            raise Problem(
                f"{type(error).__name__}: {error}", remedy, file=file, line=line
            ) from None


@lru_cache(maxsize=1)  # the server asks again at every save
def _referred_to(templates: tuple[tuple[str, str], ...], used: tuple[str, ...]) -> frozenset[str]:
    pages = possible_pages(dict(templates), used, addresses.STATIC)
    return frozenset(name for page in pages for name in addresses.from_page(page))


def _require_closed_comments(name: str, text: str) -> None:
    for found in re.finditer(r"(?s)\{#.*?#\}|\{\{.*?\}\}|<!(?=--).*?-->|(<!--)", text):
        if found[1]:
            file, line = f"templates/{name}", text.count("\n", 0, found.start()) + 1
            raise Problem("this comment is never closed", "End it with -->.", file=file, line=line)


def _names(folder: Path) -> list[str]:
    inner = [path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file()]
    return [path.as_posix() for path in inner if not any(part[0] == "." for part in path.parts)]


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
