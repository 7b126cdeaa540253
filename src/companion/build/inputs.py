"""Everything that a site is made from."""

from pathlib import Path
from typing import NamedTuple

from companion.book.config import FILE
from companion.book.load import Book, Memory, load_book
from companion.core.problems import Problem
from companion.runtime.pack import Runtime, packed_runtime
from companion.site.assets import Assets
from companion.site.theme import Theme


class Inputs(NamedTuple):
    book: Book
    theme: Theme
    runtime: Runtime
    assets: Assets


def read_inputs(root: Path, memory: Memory) -> Inputs:
    """Quick checks come first, so that a mistake shows before any download."""
    book, theme = load_book(root, memory), Theme(root)
    _require_manuscripts_stay_private(root, book, theme)
    runtime = packed_runtime()
    if book.config.packages:
        from companion.runtime.extras import with_packages
        from companion.runtime.packages import gather_wheels

        runtime = with_packages(runtime, gather_wheels(root, book.config.packages, FILE))
    return Inputs(book, theme, runtime, Assets(runtime, book.config, theme))


def _require_manuscripts_stay_private(root: Path, book: Book, theme: Theme) -> None:
    named = [*theme.published, *(name for entry in book.entries for name in entry.bundle["data"])]
    private = {
        path.resolve() for paths in book.config.manuscript_files(root).values() for path in paths
    }
    for name in named if private else ():
        if (root / name).resolve() in private:
            remedy = "Copy the part that the page needs into a file of its own."
            raise Problem("a page would publish this manuscript", remedy, file=name)
