"""Reads a wheel: the modules in it, and what it requires in the browser."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

from companion.runtime.pins import PYTHON_VERSION

BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
    "python_version": PYTHON_VERSION,
    "python_full_version": f"{PYTHON_VERSION}.0",
}


def modules_in(file: Path) -> list[str]:
    """Top-level ones. A zip of shared libraries has none."""
    with zipfile.ZipFile(file) as opened:
        code = [name for name in opened.namelist() if name.endswith((".py", ".so"))]
    tops = {re.split(r"[/.]", name)[0] for name in code} - {"tests", "benchmarks", ""}
    return [] if file.suffix == ".zip" else sorted(tops)


def requirements_of(file: Path, extras: Iterable[str] = ()) -> Iterator[Requirement]:
    settings = [BROWSER | {"extra": extra} for extra in ("", *extras)]
    for distribution in metadata.distributions(path=[str(file)]):
        for each in map(Requirement, distribution.requires or []):
            if not each.marker or any(map(each.marker.evaluate, settings)):
                yield each
