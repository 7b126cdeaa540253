"""Every page of a site, each with the way to write it. None is written until it is asked for."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from companion.book.entry import Entry
from companion.book.load import Book, Chapter, Lab
from companion.book.markup import plain_text
from companion.book.references import Link, published_as
from companion.book.sharing import require_shared_controls_agree
from companion.build.previews import Preview
from companion.core.controls import read_state
from companion.core.problems import Problem
from companion.site.assets import Assets, Files, named_by_content
from companion.site.notebook import notebook
from companion.site.page import Page
from companion.site.rendered import Rendered
from companion.site.theme import Theme

# Each chapter has these pages beside its slides.
CLOSING, HANDOUT = "your-question", "handout"
THUMBNAILS = 4  # for each chapter or lab, on the home page


class Section(NamedTuple):
    """Pages that change only with the `subject` and the `entries`. Each gives all its own files."""

    subject: str
    entries: list[Entry]
    pages: Mapping[str, Callable[[], Files]]


class Site:
    """`checked` lists the editions. A `draft` is for the author alone, and has no previews."""

    def __init__(
        self,
        root: Path,
        book: Book,
        theme: Theme,
        assets: Assets,
        rendered: Callable[[Entry], Rendered],
        draft: bool = False,
    ) -> None:
        self.book, self.checked = book, list[Any]()
        self._root, self._theme, self._assets, self._draft = root, theme, assets, draft
        self._entries = entries = {entry.path: entry for entry in book.entries}
        self._pages = cache(lambda path: Page(entries[path], rendered(entries[path])))

    def sections(self) -> Iterator[tuple[str, Section]]:
        for chapter in self.book.chapters:
            yield chapter.config.folder, self._section("", chapter.entries, self._chapter(chapter))
        for lab in self.book.labs:
            pages = {f"{lab.path}/index.html": partial(self._lab, lab)}
            yield lab.path, self._section(lab.title + lab.opening, lab.entries, pages, lab.links)
        shown = [entry for each in self.book.chapters for entry in each.entries[:THUMBNAILS]]
        shown += [entry for lab in self.book.labs for entry in lab.entries[-THUMBNAILS:]]
        subject = json.dumps([(lab.title, lab.opening) for lab in self.book.labs])
        yield "", Section(subject, shown, {"index.html": self._home})

    def _section(
        self,
        subject: str,
        entries: list[Entry],
        pages: Mapping[str, Callable[[], Files]],
        links: Iterable[Link] = (),
    ) -> Section:
        links = [*links, *(link for entry in entries for link in entry.links)]
        linked = [self._entries[link.folder] for link in links if link.folder in self._entries]
        return Section(subject, entries + linked, pages)

    def _chapter(self, chapter: Chapter) -> dict[str, Callable[[], Files]]:
        folder = chapter.config.folder
        pages: dict[str, Callable[[], Files]] = {}
        for name, template in {
            "": "chapter",
            f"{CLOSING}/": "closing",
            f"{HANDOUT}/": "handout",
        }.items():
            path = f"{folder}/{name}index.html"
            pages[path] = partial(self._overview, path, f"{template}.html", chapter)
        for index, entry in enumerate(chapter.entries):
            if entry.path.lower().endswith((f"/{CLOSING}", f"/{HANDOUT}")):
                cause = "every chapter has a page of this name"
                raise Problem(cause, "Rename the folder.", file=f"chapters/{entry.path}")
            for name, template in {"index.html": "slide.html", "embed.html": "embed.html"}.items():
                path = f"{entry.path}/{name}"
                pages[path] = partial(self._slide, path, template, chapter, index)
            path = f"{entry.path}/{entry.document.id}.ipynb"
            pages[path] = partial(self._notebook, path, entry)
        return pages

    def _pages_of(self, entries: Iterable[Entry]) -> list[Page]:
        return [self._pages(entry.path) for entry in entries]

    def _overview(self, path: str, template: str, chapter: Chapter) -> Files:
        pages = self._pages_of(chapter.entries)
        own = self._images(image for entry in chapter.entries for image in entry.images)
        runs = template == "closing.html"
        return self.write(
            path,
            template,
            own=own,
            packs={pack for page in pages if not page.heavy for pack in page.packs}
            if runs
            else None,
            preview=(chapter.config.title, pages[0]),
            chapter=chapter.config,
            pages=pages,
        )

    def _slide(self, path: str, template: str, chapter: Chapter, index: int) -> Files:
        page = self._pages(chapter.entries[index].path)
        folder = quote(f"{chapter.config.folder}/")
        kept = [folder, f"{folder}{CLOSING}/", f"{folder}{HANDOUT}/"]
        # A slide with packages is stored only by those who open it.
        kept += [e.address for e in chapter.entries if e is page.entry or not self._is_heavy(e)]
        return self._live(
            path,
            template,
            [page],
            kept=kept,
            preview=(page.document.title, page),
            chapter=chapter.config,
            pages=chapter.entries,
            page=page,
            index=index,
        )

    def _is_heavy(self, entry: Entry) -> bool:
        packages = self._assets.packages.values()
        return any(module in entry.imports for package in packages for module in package["modules"])

    def _lab(self, lab: Lab) -> Files:
        parts = self._pages_of(lab.entries)
        require_shared_controls_agree(part.rendered.terms for part in parts)
        self._require_settings(lab.links)
        return self._live(
            f"{lab.path}/index.html",
            "lab.html",
            parts,
            own=self._images(lab.images),
            kept=[quote(f"{lab.path}/")],
            preview=(lab.title, parts[0]),
            lab=self._lab_context(lab, lab.entries),
        )

    def _lab_context(self, lab: Lab, shown: list[Entry]) -> dict[str, Any]:
        summary = plain_text(lab.opening.partition("</p>")[0])
        return vars(lab) | {"summary": summary, "pages": self._pages_of(shown)}

    def _home(self) -> Files:
        book = self.book
        contents = [(c.config, self._pages_of(c.entries[:THUMBNAILS])) for c in book.chapters]
        labs = [self._lab_context(lab, lab.entries[-THUMBNAILS:]) for lab in book.labs]
        preview = self.preview_of_the_book()
        return self.write("index.html", "home.html", preview=preview, contents=contents, labs=labs)

    def _notebook(self, path: str, entry: Entry) -> Files:
        return {path: notebook(entry, self._pages(entry.path).rendered, self.book.config.colours)}

    def _live(
        self, path: str, template: str, live: list[Page], own: Files | None = None, **context: Any
    ) -> Files:
        own = (own or {}) | {page.frames: page.rendered.frames for page in live}
        for page in live:
            self._require_settings(page.entry.links)
            own |= self._images(page.entry.images)
        packs = {pack for page in live for pack in page.packs}
        return self.write(path, template, own=own, packs=packs, live=live, **context)

    def _images(self, names: Iterable[str]) -> Files:
        return {published_as(self._root, name): (self._root / name).read_bytes() for name in names}

    def _require_settings(self, links: Iterable[Link]) -> None:
        for folder, setting, file, line in (link for link in links if link.setting):
            try:
                read_state(self._pages(folder).controls if folder in self._entries else {}, setting)
            except Problem as problem:
                cause = f"in this link, {problem.cause}"
                raise Problem(cause, problem.remedy, file=file, line=line) from None

    def preview_of_the_book(self) -> tuple[str, Page]:
        return self.book.config.title, self._pages(self.book.entries[0].path)

    def write(
        self,
        path: str,
        template: str,
        *,
        own: Files | None = None,
        kept: Sequence[str] = (),
        packs: set[str] | None = None,
        preview: tuple[str, Page] | None = None,
        **context: Any,
    ) -> Files:
        """`own` are files that the page needs, and `kept` are pages that go offline with it."""
        files = dict(own or {})
        needs = self._assets.needs(["", *kept], files, packs)
        files[listed := named_by_content("offline", "needs.json", needs)] = needs
        pictured = ""
        if preview and not self._draft:
            picture = Preview(preview[0], self.book.config).picture(preview[1].rendered.drawings)
            files[pictured := named_by_content("images", "preview.png", picture)] = picture
        root = "../" * path.count("/") or "./"
        context |= self._assets.page_context(root) | {
            "book": self.book.config,
            "root": root,
            "checked": self.checked,
            "needs": listed,
            "preview": pictured,
            "CLOSING": CLOSING,
            "HANDOUT": HANDOUT,
        }
        return files | {path: self._theme.render(template, context)}
