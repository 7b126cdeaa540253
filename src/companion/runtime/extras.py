"""Packs a book's further packages, each by itself, for the pages that import them."""

import json
import tempfile
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import deflate

from companion.cache import cached, digest
from companion.progress import announce
from companion.runtime import bytecode
from companion.runtime.bytecode import LEVEL
from companion.runtime.pack import PACKAGE_PREFIX, STARTING_PACKS, Package, Runtime, compiled_base
from companion.runtime.pins import PYODIDE
from companion.runtime.wheels import modules_in


def with_packages(runtime: Runtime, wheels: Mapping[str, tuple[Path, list[str]]]) -> Runtime:
    """`wheels` gives each package's file, and the names of those that it requires."""
    packs, packages = dict(runtime.packs), dict[str, Package]()
    # An import that is broken off for a late pack leaves a package half made. So it gets them all.
    late = [pack for pack in runtime.packs if pack not in STARTING_PACKS]
    for name, (wheel, _) in wheels.items():
        key = digest(PYODIDE.sha256, wheel.read_bytes(), *bytecode.recipe())
        folder = cached(f"packages/{name}-{key}", partial(_pack_wheel, runtime.pyodide, wheel))
        needed = [name]
        for each in needed:
            needed += [
                other for other in wheels[each][1] if other in wheels and other not in needed
            ]
        packs[f"{PACKAGE_PREFIX}{name}"] = folder / "wheel.pack"
        packages[f"{PACKAGE_PREFIX}{name}"] = {
            "modules": json.loads((folder / "modules.json").read_bytes()),
            "packs": [*late, *(PACKAGE_PREFIX + each for each in needed)],
        }
    key = digest(runtime.key, *(path.parent.name for path in packs.values()))
    files = tuple(wheel for wheel, _ in wheels.values())
    return replace(runtime, key=key, packs=packs, packages=packages, wheels=files)


def _pack_wheel(pyodide: Path, wheel: Path, target: Path) -> None:
    announce(f"Compiling {wheel.name.partition('-')[0]} for the browser")
    with zipfile.ZipFile(wheel) as opened:
        contents = {
            name: opened.read(name)
            for name in opened.namelist()
            if not name.endswith(("/", ".pyi", "/RECORD"))
            and {"tests", "benchmarks", "..", ""}.isdisjoint(name.split("/"))
        }
    sources = {name: contents.pop(name) for name in list(contents) if name.endswith(".py")}
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        bytecode.write(Path(scratch), contents)
        if sources:
            base = compiled_base(pyodide)
            bytecode.compile_into(pyodide, sources, Path(scratch), base, is_package=True)
        pack = bytes(
            deflate.gzip_compress(bytecode.archive(bytecode.library_files(Path(scratch))), LEVEL)
        )
    bytecode.write(
        target, {"wheel.pack": pack, "modules.json": json.dumps(modules_in(wheel)).encode()}
    )
