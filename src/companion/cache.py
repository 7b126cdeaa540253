"""The user's cache. Entries are named by what went into them, and appear whole or not at all."""

import hashlib
import os
import pickle
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

Kept = TypeVar("Kept")
UNUSED_SECONDS = 7 * 24 * 3600


def cache_root() -> Path:
    return Path(os.environ.get("COMPANION_CACHE") or user_cache_path("companion")).absolute()


def digest(*contents: str | bytes) -> str:
    total = hashlib.sha256()
    for content in contents:
        data = content.encode() if isinstance(content, str) else content
        total.update(len(data).to_bytes(8) + data)
    return total.hexdigest()[:16]


def holds(name: str) -> bool:
    """Asking counts as a use."""
    with suppress(FileNotFoundError):
        os.utime(cache_root() / name)
        return True
    return False


def forget_unused(kind: str) -> None:
    """Drops the entries under `kind` that no one has asked for in a week."""
    oldest = time.time() - UNUSED_SECONDS
    for folder in (cache_root() / kind).glob("[0-9a-f]" * 16):
        with suppress(FileNotFoundError):  # another build may be at it too
            if folder.stat().st_mtime < oldest:
                with tempfile.TemporaryDirectory(dir=folder.parent, prefix="partial-") as scratch:
                    folder.rename(Path(scratch) / "entry")


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """The folder `name`, filled first if it is not there yet."""
    folder = cache_root() / name
    if not holds(name):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix="partial-") as scratch:
            draft = Path(scratch) / "entry"
            draft.mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # otherwise another build got there first
                    raise
    return folder


def book_slot(root: Path, name: str) -> str:
    return f"books/{digest(str(root.resolve()))}/{digest(name)}"


def latest(slot: str, key: str, make: Callable[[], Kept]) -> Kept:
    """What `make` gives for `key`. A slot keeps only its last, so edits do not fill the disk."""
    if (found := recalled(slot, key)) is None:
        keep(slot, key, found := make())
    return cast(Kept, found)


def recalled(slot: str, key: str) -> Any:
    with suppress(FileNotFoundError), (cache_root() / slot).open("rb") as file:
        if file.readline() == f"{key}\n".encode():
            return pickle.load(file)
    return None


def keep(slot: str, key: str, value: object) -> None:
    path = cache_root() / slot
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix="partial-") as scratch:
        draft = Path(scratch) / "entry"
        draft.write_bytes(f"{key}\n".encode() + pickle.dumps(value))
        draft.replace(path)
