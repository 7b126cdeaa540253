"""One illustration's folder, read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from companion.book import files
from companion.book.document import Document, parse_document
from companion.book.placeholders import check_names, without_words
from companion.book.references import Link, Pages, References
from companion.book.sources import Sources
from companion.core.exercise import HINT
from companion.core.language import Locale
from companion.core.problems import Problem
from companion.core.slide import Bundle, Part, Slide

PYTHON = "illustration.py"
MARKDOWN = "slide.md"
PRACTICE = "practice.py"
NATIVE_FIGURES = {"matplotlib", "seaborn"}  # far too slow to draw in a browser at every move


def address_of(path: str) -> str:
    """Relative to the site's root, and quoted. A lab's parts share a page."""
    if path.count("/") == 2:
        page, _, part = path.rpartition("/")
        return f"{quote(page)}/#{quote(part)}"
    return f"{quote(path)}/"


@dataclass(frozen=True)
class Entry:
    """`path` is its folder under `chapters/`. `images` are by their published paths.

    If it cannot run in the browser, `precomputed` says why.
    """

    path: str
    document: Document
    bundle: Bundle
    links: list[Link]
    images: dict[str, bytes]
    imports: dict[str, tuple[str, int]]
    precomputed: str = ""

    @property
    def address(self) -> str:
        return address_of(self.path)

    @property
    def is_lab_part(self) -> bool:
        return "#" in self.address

    def open(self, floors: Mapping[str, float] | None = None) -> Slide:
        slide = Slide(self.bundle | {"floors": dict(floors or {})})
        self.check_names(slide)
        return slide

    def check_names(self, slide: Slide) -> None:
        activities = self.document.activities.items()
        check_names(
            slide, [part for name, part in activities if name not in self.bundle["practice"]]
        )

    def without_words(self) -> "Entry":
        """What it computes. Rewording the slide leaves this as it is."""

        def bare(parts: Mapping[str, Part]) -> dict[str, Part]:
            return {name: without_words(part) for name, part in parts.items()}

        old = self.document
        document = Document(
            "", "", 0, "", "", {}, bare(old.activities), old.guesses, (old.predict_at[0], 0)
        )
        bundle = self.bundle | {
            "parts": bare(self.bundle["parts"]),
            "practice": bare(self.bundle["practice"]),
        }
        return replace(self, document=document, bundle=bundle, links=[], images={})

    def without_prose(self) -> "Entry":
        """What a manuscript is checked against: its ID, title, Python and readouts."""
        old, kept = self.document, ("readouts",)
        parts = {name: old.parts[name] for name in kept if name in old.parts}
        document = Document(old.title, old.id, 0, "", "", parts, {}, [], ("", 0))
        live = {name: part for name, part in self.bundle["parts"].items() if name in kept}
        bundle = self.bundle | {"parts": live, "practice": {}}
        return replace(self, document=document, bundle=bundle, links=[], images={})


def read_entry(root: Path, path: str, names: dict[str, str], pages: Pages, locale: Locale) -> Entry:
    """`names` are those of the folder's files, by their lower case."""
    folder = f"chapters/{path}"
    for name in (PYTHON, MARKDOWN):
        if name not in names:
            raise Problem(f"{name} is missing", "Add it beside the other file.", file=folder)
    if "." in path:
        raise Problem("Python cannot import a name with a dot", "Rename the folder.", file=folder)
    python, markdown = f"{folder}/{names[PYTHON]}", f"{folder}/{names[MARKDOWN]}"
    references = References(root, markdown, pages)
    document = parse_document(files.read(root, markdown), markdown, references)
    exercise = f"{folder}/{names[PRACTICE]}" if PRACTICE in names else ""
    practice = {
        name: part
        for name, part in document.activities.items()
        if name in ("practice", "solution") or name.startswith(HINT)
    }
    if practice and not exercise:
        remedy = f"Add {PRACTICE} beside this file, with a function exercise(dice)."
        line = practice["practice"]["lines"][0]
        raise Problem(
            "this exercise has no Python to make its numbers", remedy, file=markdown, line=line
        )
    if exercise and not practice:
        remedy = f"Add '## Practice' and '## Solution' to {MARKDOWN}."
        raise Problem("this exercise has no text to show", remedy, file=exercise, line=1)
    sources = Sources(root, python, exercise)
    bundle: Bundle = {
        "python": python,
        "markdown": markdown,
        "sources": sources.python,
        "data": sources.data,
        "parts": {name: part for name, part in document.parts.items() if len(part["lines"]) > 1},
        "exercise": exercise,
        "practice": practice,
        "floors": {},
        "locale": locale,
    }
    drawn_by = min(NATIVE_FIGURES & sources.imports.keys(), default="")
    why = (
        "its slide.md asks for it"
        if document.precompute
        else drawn_by and f"it draws with {drawn_by}"
    )
    return Entry(path, document, bundle, references.links, references.images, sources.imports, why)
