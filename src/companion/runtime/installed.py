"""What native Python has installed, and where it came from."""

import csv
import sys
from collections.abc import Mapping
from functools import lru_cache
from importlib import metadata, util
from pathlib import Path
from typing import NamedTuple

from packaging.utils import canonicalize_name

from companion.reads import stamp_of


class Installed(NamedTuple):
    """One that `is_own` came from a path or a repository, so its name elsewhere is a stranger's."""

    version: str
    is_own: bool
    code: frozenset[str]


def installed(name: str) -> Installed | None:
    try:
        package = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return None
    # conda's packages record the folder in which their maintainers built them.
    is_conda = (package.read_text("INSTALLER") or "").strip() == "conda"
    is_direct = package.read_text("direct_url.json") is not None and not is_conda
    # `setup.py develop` records nothing, but leaves its metadata among the sources.
    folder = Path(str(package.locate_file(""))).name
    in_place = not package.read_text("METADATA") and not folder.endswith("-packages")
    return Installed(package.version, is_direct or in_place, _code_of(package))


def is_namesake(wheel: Path, here: Installed) -> bool:
    """Does this wheel of pure Python have the installed version, but none of its code?

    Nothing else tells of a private package that pip found in a folder or on a private index.
    """
    theirs = {code for each in metadata.distributions(path=[str(wheel)]) for code in _code_of(each)}
    should_match = f"-{here.version}-" in wheel.name and wheel.stem.endswith("-any")
    return should_match and bool(here.code and theirs) and here.code.isdisjoint(theirs)


def _code_of(package: metadata.Distribution) -> frozenset[str]:
    """The recorded hashes of its Python files, apart from empty ones."""
    rows = csv.reader((package.read_text("RECORD") or "").splitlines())
    return frozenset(r[1] for r in rows if r[2:] and r[0].endswith(".py") and r[1] and r[2] != "0")


def is_importable(module: str) -> bool:
    return module in sys.modules or util.find_spec(module) is not None


def packages_with(module: str) -> list[str]:
    """Several, if it is a namespace."""
    owners = _owners(*((folder, stamp_of(folder)) for folder in sys.path))
    return sorted({canonicalize_name(name) for name in owners.get(module, []) if name})


@lru_cache(1)
def _owners(*_folders: object) -> Mapping[str, list[str]]:
    """Too slow to repeat at every save, so it waits for a change in one of the folders."""
    return metadata.packages_distributions()
