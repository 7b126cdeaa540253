"""The further packages that a book lists, with all that they require, as WebAssembly wheels.

The browser gets the version that is installed here if it can, and otherwise the newest.
"""

import zipfile
from collections.abc import Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from companion.core.problems import Problem
from companion.reads import note_read
from companion.runtime.fetch import first_wasm_wheel
from companion.runtime.pins import PLATFORM, PYTHON_VERSION

ALREADY_THERE = ("numpy", "jinja2", "markupsafe")
BROWSER = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
    "python_version": PYTHON_VERSION,
    "python_full_version": f"{PYTHON_VERSION}.0",
}


class Wheel(NamedTuple):
    file: Path
    requires: list[str]


def gather_wheels(root: Path, listed: Mapping[str, int], file: str) -> dict[str, Wheel]:
    """By name. `listed` gives the line of `file` that names each."""
    wheels: dict[str, Wheel] = {}
    # Local wheels come first, since another package may require one of them.
    for typed in sorted(listed, key=lambda typed: not _is_wheel(typed)):
        try:
            if _is_wheel(typed):
                _add(wheels, *_local(root, typed))
            else:
                _add(wheels, _requirement(typed))
        except Problem as problem:
            problem.file, problem.line = file, listed[typed]
            raise
    return wheels


def _is_wheel(typed: str) -> bool:
    return typed.lower().endswith(".whl")


def _requirement(typed: str) -> Requirement:
    try:
        return Requirement(typed)
    except InvalidRequirement:
        remedy = 'Write "sympy", "sympy==1.14.0" or "wheels/its-file.whl".'
        raise Problem(f"'{typed}' names no package", remedy) from None


def _local(root: Path, typed: str) -> tuple[Requirement, Path]:
    note_read(path := root / typed.replace("\\", "/"))
    if not path.resolve().is_relative_to(root.resolve()) or not zipfile.is_zipfile(path):
        raise Problem(f"there is no wheel '{typed}' in the book", "Give its path from the book.")
    try:
        name, version, _, tags = parse_wheel_filename(path.name)
    except InvalidWheelFilename:
        raise Problem(f"'{path.name}' is no wheel's name", "Keep the name that it had.") from None
    if not any(tag.platform in ("any", PLATFORM) for tag in tags):
        remedy = f"It has to be pure Python, or built by 'pyodide build' for {PLATFORM}."
        raise Problem(f"the browser cannot run {path.name}", remedy)
    return Requirement(f"{name}=={version}"), path


def _add(wheels: dict[str, Wheel], wanted: Requirement, file: Path | None = None) -> None:
    name = canonicalize_name(wanted.name)
    if name in ALREADY_THERE or name in wheels:
        return
    try:
        version = metadata.version(name)
    except metadata.PackageNotFoundError:
        installable = file if file and file.stem.endswith("-any") else name
        remedy = f'The build runs it natively too. Run: pip install "{installable}"'
        raise Problem(f"{name} is not installed", remedy) from None
    same = [f"=={version}"] * wanted.specifier.contains(version, prereleases=True)
    file = file or first_wasm_wheel(name, [*same, str(wanted.specifier)])
    needed = list(_requires(file, wanted.extras))
    wheels[name] = Wheel(file, [canonicalize_name(each.name) for each in needed])
    for each in needed:
        _add(wheels, each)


def _requires(file: Path, extras: set[str]) -> Iterator[Requirement]:
    for distribution in metadata.distributions(path=[str(file)]):
        for each in map(Requirement, distribution.requires or []):
            settings = [BROWSER | {"extra": extra} for extra in ("", *extras)]
            if not each.marker or any(map(each.marker.evaluate, settings)):
                yield each
