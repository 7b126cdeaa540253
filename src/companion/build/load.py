"""The first stage: reads everything that a site is made from."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from companion.book.config import FILE
from companion.book.load import Book, load_book
from companion.cache import memo, remember
from companion.core.problems import Problem
from companion.runtime.pack import Runtime, packed_runtime
from companion.site.assets import runtime_assets, static_assets
from companion.site.pages import Common
from companion.site.plan import PagePlan, plan_pages
from companion.site.theme import Theme, read_theme
from companion.verify.packs import BUILT_IN, require_imports


@dataclass(frozen=True)
class Inputs:
    """`plans` are by the path of their page."""

    root: Path
    book: Book
    common: Common
    runtime: Runtime
    plans: dict[str, PagePlan]


def load(root: Path) -> Inputs:
    """Quick checks come first, so that a mistake shows before any download."""
    book, theme = load_book(root, memo), memo(read_theme, root)
    plans = plan_pages(book)
    _require_manuscripts_stay_private(root, book, theme)
    with ThreadPoolExecutor(1) as beside:  # the first time, each waits for a Node of its own
        bundling = beside.submit(remember, static_assets, theme, book.config.colours)
        runtime = packed_runtime()
        static = bundling.result().use()
    imports = {module for entry in book.entries for module in entry.imports} - BUILT_IN
    if book.config.packages or imports:
        from companion.runtime.extras import with_packages
        from companion.runtime.packages import gather

        wheels, lacking = gather(root, book.config.packages, imports, FILE)
        if lacking:
            raise Problem("; ".join(lacking.values()), file=FILE)
        runtime = with_packages(runtime, wheels)
    for entry in book.entries:
        require_imports(entry, runtime.packages)
    common = Common(book.config, theme, static, memo(runtime_assets, runtime))
    return Inputs(root, book, common, runtime, plans)


def _require_manuscripts_stay_private(root: Path, book: Book, theme: Theme) -> None:
    named = [*theme.published, *(name for entry in book.entries for name in entry.bundle["data"])]
    private = {
        path.resolve() for paths in book.config.manuscript_files(root).values() for path in paths
    }
    for name in dict.fromkeys(named) if private else ():
        if (root / name).resolve() in private:
            remedy = "Copy the part that the page needs into a file of its own."
            raise Problem("a page would publish this manuscript", remedy, file=name)
