"""Reading what an author typed."""

import os
from pathlib import Path

from companion.core.problems import Problem
from companion.reads import note_read

MAX_BYTES = 500_000


def locate(root: Path, name: str, limit: int = MAX_BYTES) -> Path:
    """`name` is relative to the book's `root`, and is how messages refer to the file."""
    note_read(path := root / name)
    real, top = path.resolve(), root.resolve()
    if not real.is_relative_to(top):
        raise Problem("this is a link to a file outside the book", "Copy it in.", file=name)
    if any(part.startswith(".") for part in real.parts[len(top.parts) :]):
        raise Problem("this is a link to a hidden file", "Copy it in.", file=name)
    if path.stat().st_size > limit:
        raise Problem(f"{path.name} is over {limit:,} bytes", "Make it smaller.", file=name)
    return path


def is_public(root: Path, name: str) -> bool:
    """May a page publish this file, if it names it?"""
    note_read(root / name)
    return name.startswith("chapters/") and "/." not in name and (root / name).is_file()


def listing(root: Path, name: str) -> list[os.DirEntry[str]]:
    note_read(folder := f"{root}/{name}")
    with os.scandir(folder) as found:
        return list(found)


def read(root: Path, name: str) -> str:
    try:
        return locate(root, name).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Problem(
            "this is not UTF-8", "Save the file as UTF-8.", file=name, line=line
        ) from None
