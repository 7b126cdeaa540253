"""Which picture stands for a page when its link is shared. Each is drawn only once."""

from typing import NamedTuple

from companion.book.config import Config
from companion.book.load import Book
from companion.cache import cached, digest
from companion.core.plot.shapes import Drawing
from companion.resources import generator_key


class Preview(NamedTuple):
    title: str
    config: Config

    def picture(self, drawings: list[Drawing]) -> bytes:
        subject = drawings, self.title, self.config.title, self.config.colours

        def draw() -> bytes:
            from companion.press.preview import preview  # matplotlib is slow to import

            return preview(*subject)

        name = f"previews/{digest(generator_key(), repr(subject))}"
        return (cached(name, lambda to: (to / "png").write_bytes(draw())) / "png").read_bytes()


def previews_by_entry(book: Book) -> dict[str, list[Preview]]:
    """A slide shows its own figure. The book, a chapter and a lab show their first."""
    titles = {e.path: [] if e.is_lab_part else [e.document.title] for e in book.entries}
    titles[book.entries[0].path].append(book.config.title)
    for chapter in book.chapters:
        titles[chapter.entries[0].path].append(chapter.config.title)
    for lab in book.labs:
        titles[lab.entries[0].path].append(lab.title)
    return {path: [Preview(title, book.config) for title in each] for path, each in titles.items()}
