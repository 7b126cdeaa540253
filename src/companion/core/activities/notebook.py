"""Lets a notebook's cell be a slide's `illustration.py`, and draws what it defines."""

import posixpath
from importlib.machinery import ModuleSpec
from typing import Any

from companion.core.activities.verdicts import Trial
from companion.core.field import Field
from companion.core.illustration import Illustration
from companion.core.language import Language, current_language, speaking
from companion.core.modules import SourceImporter
from companion.core.numbers import Array
from companion.core.own import Fields, listening
from companion.core.problems import Problem
from companion.core.slide import Bundle, Slide


class Shown:
    def __init__(self, html: str, values: dict[str, Any]) -> None:
        self._html = html
        self.values = values

    def _repr_html_(self) -> str:
        return self._html

    def __repr__(self) -> str:
        return "\n".join(f"{name} = {value}" for name, value in self.values.items())


class _Numbers(Fields):
    """A cell may be run twice, and has no box under which to complain."""

    def value(self, field: Field) -> Array:
        self.declared.clear()
        array = super().value(field)
        if self.complaints:
            raise Problem(f"{field.label}: {self.complaints.popitem()[1]}")
        return array


class Notebook:
    """A reader's own `numbers` are by field, and their `files` by path."""

    def __init__(self, bundle: Bundle, styles: str, cells: dict[str, Any]) -> None:
        """`cells` are the notebook's globals, which need a package for relative imports."""
        self._bundle, self._styles = bundle, styles
        self._language = Language(bundle["locale"])
        current_language.set(self._language)  # for labels that a cell makes as it runs
        self.numbers, self.files = dict[str, str](), bundle["sources"]
        listening.set(_Numbers(self.numbers))
        importer = SourceImporter(self.files, bundle["data"])
        package = importer.load(posixpath.dirname(bundle["python"])).__name__
        spec = ModuleSpec(f"{package}.cells", importer, origin=bundle["python"])  # type: ignore[arg-type]
        cells.update(__spec__=spec, __package__=package)

    def show(self, illustration: Illustration, **changes: object) -> Shown:
        state = illustration.state(changes)
        with speaking(self._language):  # first, so that a mistake has its usual traceback
            values = illustration(**state).values
        slide = Slide(self._bundle, illustration=illustration)
        frame, _ = Trial(slide).frame(state)
        html = (
            f'<style>{self._styles}</style><div class="companion">{frame["figure"]}'
            f"<dl>{frame['readouts']}</dl><ul>{frame['verdicts']}</ul></div>"
        )
        return Shown(html, values)
