"""Reads the starter's files, and writes new ones: all of them or none."""

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from companion.core.problems import Problem
from companion.resources import TEMPLATES

STARTER = TEMPLATES.with_name("starter")


def read_folder(folder: Path) -> dict[str, bytes]:
    """Without what Python, an editor or the system has left there."""
    found = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        name.as_posix(): path.read_bytes()
        for name, path in found.items()
        if not any(part.startswith((".", "__pycache__")) for part in name.parts)
    }


@contextmanager
def creating(root: Path, files: Mapping[str, bytes]) -> Iterator[None]:
    """Takes the files away again if the block fails."""
    for path in (root / name for name in files):
        blocked = [each for each in path.parents if os.path.lexists(each) and not each.is_dir()]
        if blocked or os.path.lexists(path):
            remedy = "Nothing was changed. Move it, or choose another folder."
            raise Problem(f"{blocked[0] if blocked else path} already exists", remedy)
    with ExitStack() as undo:
        for name, data in files.items():
            path = root / name
            for folder in reversed(path.parents):
                if not folder.is_dir():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            with path.open("xb") as file:
                undo.callback(path.unlink)
                file.write(data)
        yield
        undo.pop_all()
