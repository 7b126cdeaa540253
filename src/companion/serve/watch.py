"""Notices when a file that a site is made from is saved, added or removed."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from watchfiles import watch

from companion.book.config import read_config
from companion.core.problems import Problem
from companion.reads import Stamp, stamp_of

FOLDERS = ("chapters", "templates", "static")
QUIET_MS = 15  # an editor may save in several steps
LONGEST_BURST_MS = 200
POLL_MS = 1000  # for drives that send no notice


class Snapshot(NamedTuple):
    folders: set[str]
    files: dict[str, Stamp]


class Watcher:
    def __init__(self, root: Path) -> None:
        self._root = root.absolute()
        self._others: dict[str, Stamp] = {}
        self._seen = self._look()

    def follow(self, files: Iterable[str]) -> None:
        """Also these, which a build has read: what a manuscript includes, for one."""
        manuscripts = [os.path.abspath(path) for path in self._named()]  # noqa: PTH100
        self._others = {
            name: stamp_of(name)
            for name in files
            # A folder's stamp changes when a file is added to it, as a new chapter is.
            if not Path(name).is_dir() or any(map(Path(name).is_relative_to, manuscripts))
        }

    def changes(self) -> Iterator[None]:
        """Folders are watched one by one, since the book's own may hold a huge .venv or .git."""
        while True:
            folders = self._seen.folders
            notices = watch(
                *folders,
                recursive=False,
                watch_filter=None,
                step=QUIET_MS,
                debounce=LONGEST_BURST_MS,
                rust_timeout=POLL_MS,
                yield_on_timeout=True,
            )
            with suppress(FileNotFoundError):  # a folder has gone since we looked
                for _ in notices:
                    if self._has_changed():
                        yield
                    if self._seen.folders != folders:
                        break
                continue
            self._seen = self._look()
            yield

    def _has_changed(self) -> bool:
        before, self._seen = self._seen, self._look()
        others = self._others
        changed = {n: now for n, was in others.items() if (now := stamp_of(n)) != was}
        others.update(changed)
        return bool(changed) or self._seen.files != before.files

    def _look(self) -> Snapshot:
        folders, paths = {str(self._root)}, list[str]()
        for tree in FOLDERS:
            for folder, inner, names in os.walk(self._root / tree, followlinks=True):
                inner[:] = [name for name in inner if name[0] != "." and name != "__pycache__"]
                folders.add(folder)
                paths += [f"{folder}/{name}" for name in names if name[0] != "."]
        for path in self._named():
            paths.append(str(path))
            folders.update(str(each) for each in (path, path.parent) if each.is_dir())
        return Snapshot(folders, {name: stamp_of(name) for name in paths})

    def _named(self) -> list[Path]:
        """The manuscripts, which may be folders, and the packages."""
        with suppress(Problem, OSError):
            config = read_config(self._root)
            named = [path for each in config.manuscript_files(self._root).values() for path in each]
            return [*named, *(self._root / name for name in config.packages)]
        return []
