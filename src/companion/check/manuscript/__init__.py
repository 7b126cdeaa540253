"""Readers that turn a book's file into plain text that remembers where it came from."""

from importlib import import_module
from pathlib import Path

from companion.check.manuscript.limits import MAX_FILE_BYTES, megabytes
from companion.check.manuscript.text import Manuscript, Place, Writer
from companion.core.problems import Problem
from companion.reads import note_read

__all__ = ["Manuscript", "Place", "read_manuscript"]

READERS = {
    **dict.fromkeys((".txt", ".text"), "plain"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".tex", ".latex"), "latex"),
    ".epub": "epub",
    ".docx": "docx",
    ".pdf": "pdf",
}


def read_manuscript(path: Path) -> Manuscript:
    note_read(path)
    try:
        writer = Writer(str(path))
        import_module(f"{__name__}.{_reader(path)}").read(path, writer)
        manuscript = writer.finish()
        if not any(map(str.isalnum, manuscript.text)):
            raise Problem("this file holds no text", "Name the file that holds the book's words.")
    except Problem as problem:
        problem.file = problem.file or str(path)
        raise
    except OSError as error:
        raise Problem(error.strerror or str(error), "Check the file.", file=str(path)) from None
    return manuscript


def _reader(path: Path) -> str:
    if not path.is_file():
        cause = "this is a folder" if path.is_dir() else "there is no such file"
        raise Problem(cause, "Name the manuscript's file.")
    if path.suffix.lower() not in READERS:
        raise Problem("this kind of file cannot be read", f"Use one of {', '.join(READERS)}.")
    if not path.stat().st_size:
        raise Problem("this file is empty", "Save or export it again.")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise Problem(f"this file is over {megabytes(MAX_FILE_BYTES)}", "Split it by chapter.")
    return READERS[path.suffix.lower()]
