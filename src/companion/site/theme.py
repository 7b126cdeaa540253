"""Our templates and static files, under those of the book that have the same names."""

import traceback
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FunctionLoader, TemplateSyntaxError

from companion.book import files
from companion.cache import digest
from companion.core.problems import Problem
from companion.resources import STATIC, TEMPLATES, page_environment

OWN_STYLES = "book.css"
ORIGINALS = "companion/"  # {% extends "companion/base.html" %} reaches past an override
MAX_STATIC_BYTES = 20_000_000
MAY_NAME_OTHERS = (".css", ".js", ".svg")


class Theme:
    def __init__(self, root: Path) -> None:
        ours = {name: (TEMPLATES / name).read_text("utf-8") for name in _names(TEMPLATES)}
        theirs = {
            name: files.read(root, f"templates/{name}")
            for name in _names(root / "templates")
            if name.endswith(".html")
        }
        self._overridden = {name for name, text in theirs.items() if text != ours.get(name)}
        self._templates = ours | {ORIGINALS + name: text for name, text in ours.items()} | theirs
        self.key = digest(*self._templates, *self._templates.values())
        self.static = {name: (STATIC / name).read_bytes() for name in _names(STATIC)}
        self.published = self._add_static(root, "".join(theirs.values()))

    def _add_static(self, root: Path, mentions: str) -> list[str]:
        """Only what replaces one of ours, or is named by a file that is published itself."""
        waiting, added = _names(root / "static"), []
        while wanted := [
            name
            for name in waiting
            if name in self.static or name == OWN_STYLES or name.rpartition("/")[2] in mentions
        ]:
            for name in wanted:
                waiting.remove(name)
                added.append(f"static/{name}")
                self.static[name] = files.locate(root, added[-1], MAX_STATIC_BYTES).read_bytes()
                if name.endswith(MAY_NAME_OTHERS):
                    mentions += self.static[name].decode(errors="replace")
        return added

    def render(self, template: str, context: Mapping[str, Any]) -> bytes:
        try:
            jinja = _environment(tuple(self._templates.items()))
            return jinja.get_template(template).render(context).encode()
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
