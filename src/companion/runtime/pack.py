"""Packs the standard library, numpy, Jinja and our core for the browser: trimmed, as bytecode."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import accumulate
from pathlib import Path
from typing import TypedDict

import deflate

from companion.cache import cached, digest
from companion.progress import announce
from companion.resources import PACKAGE
from companion.runtime import bytecode
from companion.runtime.bytecode import LEVEL, LIBRARY
from companion.runtime.fetch import npm_package, wasm_wheel
from companion.runtime.pins import NUMPY, PYODIDE

# What Pyodide starts with; then numpy, Jinja and our core. Other packs come when imported.
STARTING_PACKS = ("core", "numpy")
PACKAGE_PREFIX = "package-"
LATE_MODULES = "/late-modules.json"
# Folders of numpy that nothing public imports.
LEFT_OUT = {"tests", "_pyinstaller", "_examples"}


class Package(TypedDict):
    """Importing one of its `modules` takes all of its `packs`."""

    modules: list[str]
    packs: list[str]


@dataclass(frozen=True)
class Runtime:
    """`key` changes whenever anything that runs in the browser's Python does."""

    key: str
    pyodide: Path
    wasm: Path
    packs: dict[str, Path]
    packages: dict[str, Package] = field(default_factory=dict)
    wheels: tuple[Path, ...] = ()


def packed_runtime() -> Runtime:
    pyodide, ours = npm_package(PYODIDE), _our_sources()
    key = digest(_base_key(), *ours, *ours.values())

    def fill(folder: Path) -> None:
        _pack(pyodide, compiled_base(pyodide), ours, folder)

    folder = cached(f"runtimes/{key}", fill)
    packs = {path.stem: path for path in sorted(folder.glob("*.pack"))}
    return Runtime(key, pyodide, folder / "python.wasm.gz", packs)


def compiled_base(pyodide: Path) -> Path:
    """The standard library and numpy, as a folder of bytecode."""
    return cached(
        f"bytecode/{_base_key()}", lambda to: _compile_base(pyodide, wasm_wheel(NUMPY), to)
    )


def _base_key() -> str:
    return digest(PYODIDE.sha256, NUMPY.sha256, *bytecode.recipe())


def _our_sources() -> dict[str, bytes]:
    """The very Jinja that renders natively goes to the browser too."""
    sources = {
        "companion/__init__.py": (PACKAGE / "__init__.py").read_bytes(),
        "sitecustomize.py": Path(__file__).with_name("sitecustomize.py").read_bytes(),
    }
    folders = {name: Path(str(files(name))) for name in ("jinja2", "markupsafe")}
    for name, folder in (folders | {"companion/core": PACKAGE / "core"}).items():
        for path in sorted(folder.rglob("*.py")):
            inner = path.relative_to(folder).as_posix()
            sources[f"{name}/{inner}"] = path.read_bytes()
    return sources


def _compile_base(pyodide: Path, wheel: Path, target: Path) -> None:
    announce("Compiling Python and numpy for the browser")
    contents = {}
    for archive in (pyodide / "python_stdlib.zip", wheel):
        with zipfile.ZipFile(archive) as opened:
            for name in opened.namelist():
                if name.endswith((".py", ".so")) and LEFT_OUT.isdisjoint(name.split("/")):
                    contents[name] = opened.read(name)
    bytecode.write(target, {name: data for name, data in contents.items() if name.endswith(".so")})
    bytecode.compile_into(
        pyodide, {n: data for n, data in contents.items() if n.endswith(".py")}, target
    )


def _pack(pyodide: Path, base: Path, ours: Mapping[str, bytes], target: Path) -> None:
    announce("Packing the runtime")
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        library = Path(shutil.copytree(base, Path(scratch) / "library"))
        bytecode.compile_into(pyodide, ours, library, base)
        traced = bytecode.call(pyodide, "trace_imports()", {LIBRARY: library})
        rest = bytecode.library_files(library)
    packs = {pack: {name: rest.pop(name) for name in names} for pack, names in traced.items()}
    packs["rest"] = rest
    packs["core"][LATE_MODULES] = json.dumps(_late_modules(packs)).encode()

    outputs = {f"{pack}.pack": bytecode.archive(held) for pack, held in packs.items()}
    outputs["python.wasm.gz"] = (pyodide / "pyodide.asm.wasm").read_bytes()
    with ThreadPoolExecutor() as pool:
        compressed = pool.map(
            lambda data: bytes(deflate.gzip_compress(data, LEVEL)), outputs.values()
        )
        bytecode.write(target, dict(zip(outputs, compressed, strict=True)))


def _late_modules(packs: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """A package counts with the first pack that has any of it, since it may have no file itself."""
    owners: dict[str, str] = {}
    for pack, held in packs.items():
        for file in held:
            path = file.removeprefix(f"{LIBRARY}/").partition(".")[0].removesuffix("/__init__")
            for name in accumulate(path.split("/"), "{}.{}".format):
                owners.setdefault(name, pack)
    late = [pack for pack in packs if pack not in STARTING_PACKS]
    return {pack: [name for name in owners if owners[name] == pack] for pack in late}
