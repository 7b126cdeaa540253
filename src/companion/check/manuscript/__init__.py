"""Readers that turn a book's files into plain text that remembers where it came from."""

from pathlib import Path

from companion.check.manuscript.binder import Binder
from companion.check.manuscript.limits import require_few_numbers
from companion.check.manuscript.text import Manuscript, Place
from companion.core.problems import Problem
from companion.reads import note_read

__all__ = ["Manuscript", "Place", "read_manuscript"]


def read_manuscript(path: Path) -> Manuscript:
    """Of a file with all that it includes or lists, or of a folder."""
    note_read(path)
    try:
        return _read(path)
    except Problem as problem:
        problem.file = problem.file or str(path)
        raise


def _read(path: Path) -> Manuscript:
    if not (path.is_file() or path.is_dir()):
        raise Problem("there is no such file", "Name the manuscript's file.")
    if path.is_file() and not path.stat().st_size:
        raise Problem("this file is empty", "Save or export it again.")
    manuscript = Binder().read(path).finish()
    if not any(map(str.isalnum, manuscript.text)):
        cause = f"this {'folder' if path.is_dir() else 'file'} holds no text"
        raise Problem(cause, "Name the file that holds the book's words.")
    require_few_numbers(manuscript.text)
    return manuscript
