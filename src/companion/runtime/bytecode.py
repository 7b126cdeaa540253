"""Has Pyodide compile Python, and bundles the result in the form that the browser unpacks."""

import json
import tempfile
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from companion.runtime.node import Node

LIBRARY = "/library"  # on PYTHONPATH in interpreter.js and call.mjs
# libdeflate at this level is 4% smaller than zlib at its best, and no slower.
LEVEL = 10
TIMEOUT_SECONDS = 600
RECIPE = ("pack.py", "bytecode.py", "extras.py", "wheels.py", "toolchain.py", "call.mjs")


def recipe() -> list[bytes]:
    return [Path(__file__).with_name(name).read_bytes() for name in RECIPE]


def compile_into(
    pyodide: Path,
    sources: Mapping[str, bytes],
    target: Path,
    base: Path | None = None,
    is_package: bool = False,
) -> None:
    """Pyodide starts sooner from the `base` library, once that has been compiled."""
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        write(Path(scratch), sources)
        mounts = {"/sources": Path(scratch), "/bytecode": target} | (
            {LIBRARY: base} if base else {}
        )
        call(pyodide, f"compile_sources({is_package})", mounts)


def call(pyodide: Path, statement: str, mounts: dict[str, Path]) -> Any:
    job = {"pyodide": pyodide, "call": statement, "mounts": mounts}
    with closing(Node("call.mjs", job)) as node:
        return node.hear(TIMEOUT_SECONDS)


def library_files(library: Path) -> dict[str, bytes]:
    return {
        f"{LIBRARY}/{path.relative_to(library).as_posix()}": path.read_bytes()
        for path in sorted(library.rglob("*"))
        if path.is_file()
    }


def archive(contents: Mapping[str, bytes]) -> bytes:
    """One line of JSON that lists paths and sizes, then the files. `interpreter.js` reads it."""
    index = json.dumps([[name, len(data)] for name, data in contents.items()])
    return b"".join([index.encode(), b"\n", *contents.values()])


def write(folder: Path, contents: Mapping[str, bytes]) -> None:
    for name, data in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
