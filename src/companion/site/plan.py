"""Which pages a book has, and which illustrations each of them shows."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from companion.book.config import ChapterConfig
from companion.book.entry import Entry
from companion.book.essay import Essay
from companion.book.load import Book, Chapter, Lab
from companion.book.references import Link
from companion.core.problems import Problem

HOME = "index.html"
CLOSING, HANDOUT = "your-question", "handout"  # each chapter has these beside its slides
THUMBNAILS = 4  # for each chapter or lab, on the home page


@dataclass(frozen=True)
class PagePlan:
    """`kind` names its template. It shows `entries`, and its `links` name settings of `linked`.
    `preview` is the title on the picture for a link to it, which shows the first entry."""

    path: str
    kind: str
    entries: list[Entry]
    preview: str = ""
    chapter: Chapter | None = None
    labs: list[Lab] = field(default_factory=list)
    contents: list[tuple[ChapterConfig, list[str]]] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    linked: list[Entry] = field(default_factory=list)
    essay: Essay | None = None

    @property
    def needs(self) -> list[Entry]:
        return self.entries + self.linked

    @property
    def images(self) -> dict[str, bytes]:
        owners: list[Entry | Essay] = [] if self.path == HOME else [*self.entries]
        owners += [self.essay] if self.essay else []
        return {path: data for owner in owners for path, data in owner.images.items()}


def plan_pages(book: Book) -> dict[str, PagePlan]:
    entries = {entry.path: entry for entry in book.entries}
    plans = [plan for chapter in book.chapters for plan in _chapter(chapter, entries)]
    for lab in book.labs:
        plan = PagePlan(f"{lab.path}/index.html", "lab", lab.entries, lab.essay.title, labs=[lab])
        plans.append(_with_essay(plan, lab.essay, entries))
    return {plan.path: plan for plan in (*plans, _home(book))}


def _chapter(chapter: Chapter, entries: dict[str, Entry]) -> Iterator[PagePlan]:
    folder, title = chapter.config.folder, chapter.config.title
    for entry in chapter.entries:
        if entry.path.lower().endswith((f"/{CLOSING}", f"/{HANDOUT}")):
            cause = "every chapter has a page of this name"
            raise Problem(cause, "Rename the folder.", file=f"chapters/{entry.path}")
        links = _settings(entry.links)
        for name, kind in {"index.html": "slide", "embed.html": "embed"}.items():
            path, preview, linked = (
                f"{entry.path}/{name}",
                entry.document.title,
                _linked(links, entries),
            )
            yield PagePlan(path, kind, [entry], preview, chapter, links=links, linked=linked)
        yield PagePlan(f"{entry.path}/{entry.document.id}.ipynb", "notebook", [entry])
    contents = PagePlan(f"{folder}/index.html", "chapter", chapter.entries, title, chapter)
    yield _with_essay(contents, chapter.essay, entries) if chapter.essay else contents
    yield PagePlan(f"{folder}/{HANDOUT}/index.html", "handout", chapter.entries, title, chapter)
    if has_closing(chapter):
        yield PagePlan(f"{folder}/{CLOSING}/index.html", "closing", chapter.entries, title, chapter)


def has_closing(chapter: Chapter) -> bool:
    """That page gathers the slides whose Python a reader can edit."""
    return not all(entry.precomputed for entry in chapter.entries)


def _with_essay(plan: PagePlan, essay: Essay, entries: dict[str, Entry]) -> PagePlan:
    links = _settings([*essay.links, *(link for entry in plan.entries for link in entry.links)])
    return replace(plan, essay=essay, links=links, linked=_linked(links, entries))


def _home(book: Book) -> PagePlan:
    shown = [entry for chapter in book.chapters for entry in chapter.entries[:THUMBNAILS]]
    shown += [entry for lab in book.labs for entry in lab.entries[-THUMBNAILS:]]
    contents = [(c.config, [e.path for e in c.entries[:THUMBNAILS]]) for c in book.chapters]
    return PagePlan(HOME, "home", shown, book.config.title, labs=book.labs, contents=contents)


def _settings(links: list[Link]) -> list[Link]:
    return [link for link in links if link.setting]


def _linked(links: list[Link], entries: dict[str, Entry]) -> list[Entry]:
    return [entries[link.folder] for link in links if link.folder in entries]
