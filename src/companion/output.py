"""Puts finished files in place, touching none that an earlier run did not write."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from companion.core.problems import Problem
from companion.reads import note_written
from companion.staging import PREFIX, clear_abandoned, staging, writing

MANIFEST = "companion-site.json"


def owned_files(out: Path, manifest: str = MANIFEST) -> set[str]:
    """What earlier builds wrote into `out`. Refuses a folder that holds only other things."""
    remedy = "Nothing was changed. Give --out a new or empty folder."
    if not out.exists():
        return set()
    if not out.is_dir():
        raise Problem(f"{out} is a file, not a folder", remedy)
    if all(path.name.startswith(PREFIX) for path in out.iterdir()):
        return set()
    with suppress(OSError, ValueError, KeyError, TypeError):
        names = set(json.loads((out / manifest).read_bytes())["files"])
        if all(_stays_inside(out, name) for name in names):
            return names
    raise Problem(f"{out} is not empty, and companion did not write it", remedy)


def publish(
    out: Path, files: Mapping[str, bytes], manifest: str = MANIFEST, *, prune: bool = True
) -> None:
    """Everything that can fail for lack of space happens before the first file is replaced.

    `prune` removes what an earlier run wrote and this one does not.
    """
    owned = owned_files(out, manifest)
    stale = owned - set(files) if prune else set()
    for name in files:
        _require_free(out, name, owned)
    changed = [name for name, data in files.items() if not _holds(out / name, data)]
    # Pages go last, so that no page ever points at an asset that has not arrived.
    changed.sort(key=lambda name: name.endswith(".html"))

    clear_abandoned(out)
    with writing(out, "give --out another folder"), staging(out) as scratch:
        # The first manifest claims old and new files alike, in case we are interrupted.
        steps = [
            (manifest, _manifest(owned | set(files))),
            *((name, files[name]) for name in changed),
            (manifest, _manifest((owned - stale) | set(files))),
        ]
        drafts = [(scratch / str(index), out / name) for index, (name, _) in enumerate(steps)]
        for (draft, _), (_, data) in zip(drafts, steps, strict=True):
            draft.write_bytes(data)
        for draft, target in drafts[:-1]:
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(target)
        for name in stale:
            _remove(out, name)
        drafts[-1][0].replace(out / manifest)
    for name in ("", manifest, *files):
        note_written(out / name)


def _stays_inside(out: Path, name: str) -> bool:
    """False too if the way there leads through a link."""
    return (out / name).resolve() == out.resolve().joinpath(
        *name.split("/")
    ) and ".." not in name.split("/")


def _require_free(out: Path, name: str, owned: set[str]) -> None:
    in_the_way = [parent for parent in Path(name).parents if (out / parent).is_file()]
    foreign = name not in owned and (out / name).exists()
    if in_the_way or foreign or (out / name).is_dir() or not _stays_inside(out, name):
        path = out / (in_the_way[0] if in_the_way else name)
        raise Problem(
            f"{path} is in the way, and companion did not write it",
            "Nothing was changed. Move it, or give --out another folder.",
        )


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _manifest(names: Iterable[str]) -> bytes:
    return json.dumps({"files": sorted(names)}, indent=1).encode()


def _remove(out: Path, name: str) -> None:
    (out / name).unlink(missing_ok=True)
    for parent in Path(name).parents[:-1]:
        with suppress(OSError):  # rmdir spares a folder that still holds anything
            (out / parent).rmdir()
