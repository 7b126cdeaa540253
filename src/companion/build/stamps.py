"""Which files a site is made from, and whether they have been touched, without reading them."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.book.config import Config, read_config
from companion.core.problems import Problem

FOLDERS = ("chapters", "templates", "static")


class Stamps(NamedTuple):
    """`files` gives each one's time of change in nanoseconds, then more that a save alters."""

    folders: set[str]
    files: dict[str, tuple[int, ...]]


def stamps(trees: Iterable[Path], others: Iterable[Path] = ()) -> Stamps:
    found, paths = Stamps(set(), {}), list[str]()
    for tree in trees:
        for folder, inner, names in os.walk(tree, followlinks=True):
            inner[:] = [name for name in inner if name[0] != "." and name != "__pycache__"]
            found.folders.add(folder)
            paths += [f"{folder}/{name}" for name in names if name[0] != "."]
    for path in others:
        paths.append(str(path))
        if path.parent.is_dir():
            found.folders.add(str(path.parent))
    for name in sorted(paths):
        with suppress(OSError):
            status = os.stat(name)  # noqa: PTH116  (a third of pathlib's time)
            found.files[name] = status.st_ctime_ns, status.st_mtime_ns, status.st_size
    return found


def book_stamps(root: Path) -> Stamps:
    others = []
    with suppress(Problem, OSError):
        config = read_config(root)
        others = [*manuscripts(root, config), *(root / name for name in config.packages)]
    found = stamps((root / name for name in FOLDERS), others)
    found.folders.add(str(root))
    return found


def manuscripts(root: Path, config: Config) -> list[Path]:
    """With whatever LaTeX may \\input."""
    paths = [path for paths in config.manuscript_files(root).values() for path in paths]
    tops = {path.parent for path in paths if path.suffix.lower() == ".tex"}
    return paths + [path for top in sorted(tops) for path in sorted(top.rglob("*.tex"))]
