"""What the parts of the Markdown reader need of the file that is being read."""

from typing import Protocol

from companion.check.manuscript.html.reader import HtmlReader
from companion.check.manuscript.text import Place


class Surroundings(Protocol):
    html: HtmlReader
    is_myst: bool

    def paragraph(self, text: str, place: Place, level: int = 0) -> None:
        """With a `level` it is a heading."""

    def blocks(self, lines: list[str], place: Place) -> None: ...

    def include(self, name: str, place: Place, again: bool = True) -> None:
        """Unless `again`, it passes over a file that the book already holds."""
