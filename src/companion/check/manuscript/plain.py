"""Plain text, with TeX between dollars."""

from pathlib import Path

from companion.check.manuscript import tex
from companion.check.manuscript.limits import read_prose
from companion.check.manuscript.text import Place, Writer


def read(path: Path, writer: Writer) -> None:
    tex.write_prose(writer, read_prose(path), Place(writer.name, 1))
