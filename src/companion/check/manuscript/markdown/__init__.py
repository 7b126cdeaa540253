"""Markdown as books write it: CommonMark, and the dialects of Pandoc, Quarto, knitr and MyST.

No one parser reads them all, or keeps the line of a word. This reader only takes away the markup
that it knows, so that what it does not know stays in the text.
"""

from pathlib import Path

from companion.check.manuscript.limits import read_prose
from companion.check.manuscript.markdown.page import Include, MarkdownFile
from companion.check.manuscript.text import Place, Writer


def read(path: Path, writer: Writer, include: Include) -> None:
    file = MarkdownFile(writer.name, include)
    file.write(read_prose(path), Place(writer.name, 1))
    file.finish(writer)
