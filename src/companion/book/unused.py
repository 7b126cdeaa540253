"""The author's files that no page is made from, so that none is passed over in silence."""

from collections.abc import Iterator
from pathlib import Path

from companion.book import files
from companion.book.config import FILE
from companion.book.load import CHAPTER_TEXT, LAB_TEXT, Book
from companion.book.references import IMAGE_TYPES

CLAIMS = "claims.txt"


def unused_files(root: Path, book: Book) -> list[str]:
    """Under `chapters/`. A name that starts with _ or . is left out on purpose."""
    used = {FILE, *book.config.packages}
    used |= {f"chapters/{each.config.folder}/{CHAPTER_TEXT}" for each in book.chapters}
    used |= {f"chapters/{lab.path}/{LAB_TEXT}" for lab in book.labs}
    for entry in book.entries:
        used |= {*entry.bundle["sources"], *entry.bundle["data"], entry.bundle["markdown"]}
        used.add(f"chapters/{entry.path}/{CLAIMS}")
    lowered = set(map(str.lower, used))
    images = [each.images for each in book.entries] + [each.images for each in book.essays.values()]
    shown = {data for each in images for data in each.values()}
    manuscripts = {
        path.resolve() for paths in book.config.manuscript_files(root).values() for path in paths
    }
    return [
        name
        for name in _names(root, "chapters")
        if name.lower() not in lowered
        and (root / name).resolve() not in manuscripts
        and not (name.lower().endswith(IMAGE_TYPES) and (root / name).read_bytes() in shown)
    ]


def _names(root: Path, folder: str) -> Iterator[str]:
    for path in sorted(files.listing(root, folder), key=lambda each: each.name):
        if path.name[0] in "._":
            continue
        if path.is_file():
            yield f"{folder}/{path.name}"
        elif not path.is_symlink():
            yield from _names(root, f"{folder}/{path.name}")
