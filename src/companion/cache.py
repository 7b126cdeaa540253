"""The user's cache: one store for the results of stages, and for folders that are downloaded or
compiled. An entry appears whole or not at all, and one that is damaged is made again."""

import hashlib
import json
import os
import pickle
import sys
import time
import zlib
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from platformdirs import user_cache_path

from companion.reads import UNKNOWN, Reads, are_current, note, recording, short_hash, state_of
from companion.resources import PACKAGE
from companion.staging import clear_abandoned, staging, writing

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

STAGES = "stages"
CONTENTS = ".contents"  # beside a folder, so that damage to it shows
UNUSED_SECONDS = 7 * 24 * 3600
MOST_BYTES = 1_000_000_000
MOST_IN_MEMORY = 2000
_METADATA = {"dist-info": "METADATA", "egg-info": "PKG-INFO"}


class Stored(NamedTuple):
    """A stage's result, and the files that went into it."""

    result: Any
    reads: Reads


_in_memory: OrderedDict[str, Stored] | None = None


def cache_root() -> Path:
    return _root(os.environ.get("COMPANION_CACHE", ""))


@cache
def _root(chosen: str) -> Path:
    return Path(chosen or user_cache_path("companion")).absolute()


def digest(*values: object) -> str:
    """Of plain data, paths and frozen dataclasses. A field with `compare=False` is left out."""
    return short_hash(json.dumps(values, default=_as_plain_data).encode())


def _as_plain_data(value: Any) -> object:
    if isinstance(value, bytes):
        return {"bytes": short_hash(value)}
    if isinstance(value, Path):
        return {"path": os.path.abspath(value)}  # noqa: PTH100
    if "_digest" not in vars(value):  # it is frozen, so once is enough
        fields = [field for field in value.__dataclass_fields__.values() if field.compare]
        vars(value)["_digest"] = digest(*(getattr(value, field.name) for field in fields))
    return {type(value).__name__: value._digest}


@cache
def salt() -> str:
    """Changes with our code, with Python, and with the version of any installed library."""
    total = hashlib.sha256(sys.version.encode())
    for folder, _, names in sorted(os.walk(PACKAGE)):
        for name in sorted(name for name in names if name.endswith((".py", ".mjs", ".txt"))):
            total.update(name.encode() + _start_of(f"{folder}/{name}"))
    for folder in sys.path:
        with suppress(OSError):
            for name in sorted(os.listdir(folder or ".")):  # noqa: PTH208
                if file := _METADATA.get(name.rpartition(".")[2]):
                    path = os.path.abspath(f"{folder or '.'}/{name}/{file}")  # noqa: PTH100
                    total.update(os.fsencode(path) + _start_of(path, 1000))
    return total.hexdigest()


def _start_of(path: str, size: int = -1) -> bytes:
    with suppress(OSError), open(path, "rb", 0) as file:  # noqa: PTH123  (a third of pathlib's time)
        return file.read(size)
    return b""


def memo(stage: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """What `stage` returns. It runs only if our code, a library, an argument or a file that it
    read has changed. A failure is not kept, and nor is a result that cannot be written."""
    if not (stored := recall(stage, *arguments)):
        with recording() as reads:
            made = stage(*arguments)
        stored = _store(_key(stage, arguments), made, reads)
        note(stored.reads)
    result: Result = stored.result
    return result


def recall(stage: Callable[..., object], *arguments: object) -> Stored | None:
    """Only if the stage need not run. Whichever stage is running now depends on its files too."""
    if stored := _look_up(_key(stage, arguments)):
        note(stored.reads)
    return stored


def require_writable() -> None:
    """For a build, whose workers hand over their results through the cache."""
    with _writing(folder := cache_root() / STAGES), staging(folder):
        pass


def last_reads(stage: Callable[..., object], *arguments: object) -> Reads:
    """The files that went into the stage when it last ran, whether or not they have changed."""
    record = _record(_key(stage, arguments))
    return record[0] if record else {}


@contextmanager
def kept_in_memory() -> Iterator[None]:
    """For a process that will ask for the same results again and again."""
    global _in_memory
    _in_memory = OrderedDict()
    try:
        yield
    finally:
        _in_memory = None


def _key(stage: Callable[..., Any], arguments: object) -> str:
    return f"{stage.__name__}-{digest(salt(), stage.__module__, arguments)}"


def _look_up(key: str) -> Stored | None:
    if _in_memory and (found := _in_memory.get(key)) and are_current(found.reads):
        _in_memory.move_to_end(key)
        return found
    if not (record := _record(key)):
        return None
    reads, name, pickled = record
    if not are_current(reads):
        return None
    with suppress(OSError):  # a cache that is read-only can still be read
        os.utime(f"{cache_root()}/{STAGES}/{key}")
    return _hold(key, Stored(_named(pickle.loads(pickled), name), reads))


def _record(key: str) -> tuple[Reads, str, bytes] | None:
    """What went into a result, its digest, and its pickle."""
    record: tuple[Reads, str, bytes] | None = _unsealed(_start_of(f"{cache_root()}/{STAGES}/{key}"))
    return record


def _store(key: str, result: object, reads: Reads) -> Stored:
    pickled, folder = pickle.dumps(result), cache_root() / STAGES
    if not are_current(reads):  # a file was saved while the stage was reading it
        reads = reads | UNKNOWN
    stored = Stored(_named(result, name := short_hash(pickled)), reads)
    with suppress(OSError), staging(folder) as scratch:
        (scratch / key).write_bytes(_sealed((reads, name, pickled)))
        (scratch / key).replace(folder / key)
    return _hold(key, stored)


def _named(result: object, name: str) -> object:
    """Spares working out its digest, when it is an argument of a later stage."""
    if hasattr(result, "__dataclass_fields__"):
        vars(result)["_digest"] = name
    return result


def _hold(key: str, stored: Stored) -> Stored:
    if _in_memory is not None:
        _in_memory[key] = stored
        if len(_in_memory) > MOST_IN_MEMORY:
            _in_memory.popitem(last=False)
    return stored


def _sealed(record: object) -> bytes:
    data = pickle.dumps(record)
    return zlib.crc32(data).to_bytes(4) + data


def _unsealed(sealed: bytes) -> Any:
    data = memoryview(sealed)[4:]
    return pickle.loads(data) if data and zlib.crc32(data).to_bytes(4) == sealed[:4] else None


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """The folder `name`, filled first if need be. Its name must say all that goes into it.

    Unlike a stage's result it outlives a new library, so that nothing is downloaded twice.
    """
    folder = cache_root() / name
    if not _is_whole(folder):
        with _writing(folder.parent), staging(folder.parent) as scratch:
            clear_abandoned(folder.parent)
            draft = scratch / "new"
            draft.mkdir()
            fill(draft)
            files = [path for path in draft.rglob("*") if path.is_file()]
            contents = {path.relative_to(draft).as_posix(): state_of(path) for path in files}
            (scratch / CONTENTS).write_bytes(_sealed(contents))
            if not _is_whole(folder):  # otherwise another build got there first
                with suppress(FileNotFoundError):
                    folder.rename(scratch / "damaged")
                (scratch / CONTENTS).replace(f"{folder}{CONTENTS}")
                draft.rename(folder)
    return folder


def _is_whole(folder: Path) -> bool:
    contents = _unsealed(_start_of(f"{folder}{CONTENTS}"))
    return contents is not None and are_current(contents, f"{folder}/")


def _writing(folder: Path) -> AbstractContextManager[None]:
    return writing(folder, "set COMPANION_CACHE to another folder")


def tidy() -> None:
    """Drops results that no build has used for a week, and the oldest while there are too many."""
    folder, room = cache_root() / STAGES, MOST_BYTES
    clear_abandoned(folder)
    with suppress(OSError):  # another build may be at it too
        entries = [(path.stat(), path) for path in folder.glob("*-" + "[0-9a-f]" * 16)]
        for status, path in sorted(entries, key=lambda entry: -entry[0].st_mtime):
            room -= status.st_size
            if room < 0 or status.st_mtime < time.time() - UNUSED_SECONDS:
                path.unlink()
