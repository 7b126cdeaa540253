"""The first stage: reads everything that a site is made from."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from companion.book.config import FILE
from companion.book.entry import Entry
from companion.book.load import Book, load_book
from companion.cache import memo
from companion.core.problems import Problem
from companion.runtime.pack import Runtime, packed_runtime
from companion.site.assets import runtime_assets, static_assets
from companion.site.pages import Common
from companion.site.plan import PagePlan, plan_pages
from companion.site.theme import Theme, read_theme
from companion.verify.packs import BUILT_IN, require_imports


@dataclass(frozen=True)
class Inputs:
    """`plans` are by the path of their page. A book that is all precomputed has no `runtime`."""

    root: Path
    book: Book
    common: Common
    runtime: Runtime | None
    plans: dict[str, PagePlan]
    unproven: dict[str, str]


def load(root: Path, unproven: dict[str, str] | None = None) -> Inputs:
    """Quick checks come first, so that a mistake shows before any download.

    `unproven` says, by an illustration's folder, how the browser's Python failed it.
    """
    book, theme = load_book(root, memo), memo(read_theme, root)
    plan_pages(book)
    _require_manuscripts_stay_private(root, book, theme)
    static = partial(memo, static_assets, theme, book.config.colours)
    with ThreadPoolExecutor(1) as beside:  # the first time, each waits for a Node of its own
        bundling = beside.submit(copy_context().run, static)
        book, runtime = _for_the_browser(root, _precomputing(book, unproven or {}))
        assets = bundling.result()
    common = Common(book.config, theme, assets, memo(runtime_assets, runtime))
    return Inputs(root, book, common, runtime, plan_pages(book), unproven or {})


def _for_the_browser(root: Path, book: Book) -> tuple[Book, Runtime | None]:
    """An illustration runs live if the browser can have all that it imports."""
    imports = {module for entry in _live(book) for module in entry.imports} - BUILT_IN
    if not (book.config.packages or imports):
        return book, packed_runtime() if _live(book) else None
    from companion.runtime.extras import with_packages
    from companion.runtime.packages import gather

    wheels, lacking = gather(root, book.config.packages, imports, FILE)
    reasons = {e.path: lacking[m] for e in _live(book) for m in e.imports if m in lacking}
    if not _live(book := _precomputing(book, reasons)):
        return book, None
    runtime = with_packages(packed_runtime(), wheels)
    for entry in _live(book):
        require_imports(entry, runtime.packages)
    return book, runtime


def _live(book: Book) -> list[Entry]:
    return [entry for entry in book.entries if not entry.precomputed]


def _precomputing(book: Book, reasons: dict[str, str]) -> Book:
    return book.with_entries(
        lambda entry: (
            replace(entry, precomputed=reasons[entry.path]) if entry.path in reasons else entry
        )
    )


def _require_manuscripts_stay_private(root: Path, book: Book, theme: Theme) -> None:
    named = [*theme.published, *(name for entry in book.entries for name in entry.bundle["data"])]
    private = {
        path.resolve() for paths in book.config.manuscript_files(root).values() for path in paths
    }
    for name in dict.fromkeys(named) if private else ():
        if (root / name).resolve() in private:
            remedy = "Copy the part that the page needs into a file of its own."
            raise Problem("a page would publish this manuscript", remedy, file=name)
