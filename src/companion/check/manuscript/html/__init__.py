"""HTML with MathML: what a reader sees of it. EPUB is made of it, and Markdown may hold it."""

from pathlib import Path
from urllib.parse import unquote

from companion.check.manuscript.html.reader import HtmlReader
from companion.check.manuscript.layers import Layers
from companion.check.manuscript.limits import read_bytes, read_text
from companion.check.manuscript.text import Place, Writer
from companion.reads import note_read


def read(path: Path, writer: Writer) -> None:
    def sheet(address: str) -> bytes | None:
        note_read(file := path.parent / unquote(address))
        return read_bytes(file) if file.is_file() else None

    reader = HtmlReader(Layers(writer.name), sheet)
    reader.read_fragment(read_text(path), Place(writer.name, 1))
    reader.end_file()
    reader.layers.finish(writer)
