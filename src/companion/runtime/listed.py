"""Reads the packages that book.toml lists. A mistake there stops the build."""

import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import InvalidWheelFilename, canonicalize_name, parse_wheel_filename

from companion.core.problems import Problem
from companion.reads import note_read
from companion.runtime.installed import installed
from companion.runtime.pins import PLATFORM


class Listed(NamedTuple):
    """`file` is a wheel in the book."""

    requirement: Requirement
    file: Path | None = None


def read_listed(root: Path, lines: Mapping[str, int], file: str) -> dict[str, Listed]:
    """By name. `lines` gives the line of `file` that names each."""
    found: dict[str, Listed] = {}
    for typed, line in lines.items():
        try:
            listed = _local(root, typed) if typed.lower().endswith(".whl") else _named(typed)
            _require_installed(name := canonicalize_name(listed.requirement.name), listed.file)
        except Problem as problem:
            problem.file, problem.line = file, line
            raise
        if listed.file or name not in found:
            found[name] = listed
    return found


def _named(typed: str) -> Listed:
    remedy = 'Write "sympy", "sympy==1.14.0" or "wheels/its-file.whl".'
    try:
        requirement = Requirement(typed)
    except InvalidRequirement:
        raise Problem(f"'{typed}' names no package", remedy) from None
    if requirement.url:
        raise Problem(f"'{typed}' has an address, and the build follows none", remedy)
    return Listed(requirement)


def _local(root: Path, typed: str) -> Listed:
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
    return Listed(Requirement(f"{name}=={version}"), path)


def _require_installed(name: str, file: Path | None) -> None:
    if not installed(name):
        installable = file if file and file.stem.endswith("-any") else name
        remedy = f'The build runs it natively too. Run: pip install "{installable}"'
        raise Problem(f"{name} is not installed", remedy)
