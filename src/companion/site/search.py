"""The book's text, for `static/js/search/` to look through."""

import json
from collections.abc import Iterator, Mapping
from urllib.parse import quote

import deflate

from companion.book.load import Book
from companion.book.markup import plain_text
from companion.site.rendered import Rendered

SEARCH = "search.bin"  # not named by its content, or every edit would change every page
UNSEARCHED = ("answer", "description")  # one would be given away, and the other is not in view


def search_index(book: Book, rendered: Mapping[str, Rendered]) -> bytes:
    """Gzipped JSON: for each page or part its address, title, place in the book, and text."""
    return bytes(
        deflate.gzip_compress(
            json.dumps(list(_records(book, rendered)), ensure_ascii=False).encode()
        )
    )


def _records(book: Book, rendered: Mapping[str, Rendered]) -> Iterator[tuple[str, str, str, str]]:
    groups = [(c.config.folder, c.config.title, c.config.summary, c.entries) for c in book.chapters]
    groups += [(lab.path, lab.essay.title, "", lab.entries) for lab in book.labs]
    for folder, title, summary, entries in groups:
        essay = book.essays.get(folder)
        prose = plain_text(" ".join([essay.opening, *essay.after.values()])) if essay else ""
        yield f"{quote(folder)}/", title, "", f"{summary} {prose}".strip()
        for entry in entries:
            document, frame = entry.document, rendered[entry.path].frame
            texts = [
                f"{document.headings.get(name, '')} {frame.get(name, part['template'])}"
                for name, part in document.parts.items()
                if name not in UNSEARCHED
            ]
            yield (
                entry.address,
                document.title,
                f"{title} · {document.id}",
                f"{plain_text(' '.join(texts))} {document.book_sections}".strip(),
            )
