"""Pyodide's own builds of SciPy, pandas and others. Its pinned lock file gives their hashes."""

import hashlib
import json
import os
from functools import cache
from http.client import HTTPException
from pathlib import Path
from typing import TypedDict
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen

from packaging.utils import canonicalize_name

from companion.cache import cached
from companion.core.problems import Problem
from companion.progress import announce
from companion.runtime.attempts import PATIENCE_SECONDS, Attempts, Unavailable, Unreachable
from companion.runtime.fetch import npm_package
from companion.runtime.pins import DISTRIBUTION, PYODIDE

VARIABLE = "COMPANION_PYODIDE_URL"
SOURCE = "Pyodide's distribution"


class Locked(TypedDict):
    """The file is a wheel, or a zip of shared libraries."""

    name: str
    version: str
    file_name: str
    sha256: str
    depends: list[str]


@cache
def lock() -> dict[str, Locked]:
    packages = json.loads((npm_package(PYODIDE) / "pyodide-lock.json").read_bytes())["packages"]
    return {canonicalize_name(name): locked for name, locked in packages.items()}


def built_by_pyodide(file: Path) -> bool:
    named = [locked["sha256"] for locked in lock().values() if locked["file_name"] == file.name]
    return bool(named) and hashlib.sha256(file.read_bytes()).hexdigest() in named


def locked_file(locked: Locked, attempts: Attempts) -> Path:
    name = locked["file_name"]

    def fill(folder: Path) -> None:
        with attempts.at(SOURCE, address := _address()):
            data = _read(address, name)
        if hashlib.sha256(data).hexdigest() != locked["sha256"]:
            raise Unavailable(f"{SOURCE} sent a {name} with the wrong SHA-256")
        (folder / name).write_bytes(data)

    return cached(f"downloads/{locked['name']}-{locked['sha256'][:16]}", fill) / name


def _address() -> str:
    address = os.environ.get(VARIABLE) or DISTRIBUTION
    if not address.startswith(("https://", "http://", "file://")):
        remedy = "Begin it with https://, http:// or file://, or unset it."
        raise Problem(f"{VARIABLE} is '{address}', which is no address", remedy)
    return address.rstrip("/")


def _read(address: str, name: str) -> bytes:
    try:
        with urlopen(f"{address}/{quote(name)}", timeout=PATIENCE_SECONDS) as response:
            announce(f"Downloading {name}")
            return bytes(response.read())
    except HTTPError as error:
        with error:
            raise Unavailable(f"{SOURCE} answered {error.code} for {name}") from None
    except (OSError, HTTPException, ValueError) as error:
        if isinstance(getattr(error, "reason", None), FileNotFoundError):
            raise Unavailable(f"the folder of {SOURCE} has no {name}") from None
        raise Unreachable from None
