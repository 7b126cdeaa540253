"""The licences of everything third-party that a site ships, in full."""

import re
import zipfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import distribution, distributions
from pathlib import Path

from companion.reads import note_read
from companion.runtime import pins
from companion.runtime.distribution import built_by_pyodide
from companion.runtime.fetch import npm_package, wasm_wheel

TEXTS = Path(__file__).with_name("licence_texts")  # its README says where each comes from
PYODIDE_NOTICE = f"""\
Pyodide, and its library hiwire, are under the Mozilla Public License 2.0, which follows.
Their source is at https://github.com/pyodide/pyodide (version {pins.PYODIDE.version}) and
https://github.com/pyodide/hiwire. Pyodide's changes to CPython are the patches in its folder
cpython/patches. This site has the Python modules as bytecode, without comments or docstrings,
and otherwise unchanged.

Pyodide also contains SQLite 3.39.0 and XZ Utils' liblzma 5.2.2, which are in the public domain,
and the works below that are marked "in Pyodide".
"""
RECIPE_NOTICE = """\
This is Pyodide's build. Its recipe, at https://github.com/pyodide/pyodide-recipes, names its
source, its patches and the libraries that are linked into it."""
# Each is a file of TEXTS, or a file in a package of npm.
IN_PYODIDE: dict[str, str | tuple[pins.Pin, str]] = {
    "CPython 3.14.2, with zlib 1.3.1, mpdecimal 2.5.1, mimalloc and others": "cpython.txt",
    "Notices in CPython's C files": "cpython-c-files.txt",
    "HACL*": "hacl.txt",
    "Expat 2.7.3": "expat.txt",
    "libffi": "libffi.txt",
    "bzip2 1.0.6": "bzip2.txt",
    "Zstandard 1.5.7": (pins.ZSTD, "deps/zstd/LICENSE"),
    "Emscripten 5.0.3": "emscripten.txt",
    "musl": "musl.txt",
    "LLVM's libc++, libc++abi and libunwind": "libcxx.txt",
    "LLVM's compiler-rt": "compiler-rt.txt",
    "MiniLZ4, from node-lz4": (pins.LZ4, "LICENSE"),
    "stackframe and error-stack-parser": (pins.STACKFRAME, "LICENSE"),
    "@arrowood.dev/socket": (pins.SOCKET, "LICENSE"),
}
FROM_NPM = (pins.MORPHDOM, pins.SERIF, pins.ITALIC, pins.SANS, pins.MATH)
INSTALLED = ("jinja2", "markupsafe", "textbook-companion")

_LICENCE_FILE = re.compile(
    r"(?i)\.dist-info/licen[cs]es/.*[^/]$"
    r"|(^|[/_.-])(licen[cs]es?|copying|copyright|notices?)([_.-][^/]*)?$(?<!\.py)(?<!\.py[ci])(?<!\.so)"
)
_LICENCE_FIELDS = ("License-Expression", "License")
_COMMENT_OR_STRING = re.compile(r'(?m)(?:^#.*\n)+|"""(?s:.*?)"""')
_COPYRIGHT = re.compile(r"(?im)^.*copyright(text:)? +(\(c\)|©|\d{4})")


def licences(wheels: Sequence[Path]) -> str:
    """`wheels` are those of the book's own packages."""
    with ThreadPoolExecutor(len(IN_PYODIDE)) as pool:  # the first time, these are downloads
        mozilla = pool.submit(wasm_wheel, pins.PYODIDE_CLI)
        parts = dict(zip(IN_PYODIDE, pool.map(_text, IN_PYODIDE.values()), strict=True))
    parts["Notices in CPython's Python files"] = _notices(
        npm_package(pins.PYODIDE) / "python_stdlib.zip"
    )
    pyodide = PYODIDE_NOTICE + "\n" + _wheel_text(mozilla.result()).partition("\n\n")[2]
    texts = {f"{pins.PYODIDE.name} {pins.PYODIDE.version}": pyodide}
    texts |= {f"{name} (in Pyodide)": text for name, text in parts.items()}
    for wheel in wheels:
        note_read(wheel)  # one in the book can change, and keep its name
    for wheel in (wasm_wheel(pins.NUMPY), *wheels):
        texts[" ".join(wheel.stem.split("-")[:2])] = _package_text(wheel)
    for package in map(distribution, INSTALLED):
        files = [file for file in package.files or [] if file.name.startswith("LICENSE")]
        texts[f"{package.name} {package.version}"] = "\n".join(file.read_text() for file in files)
    texts |= {f"{pin.name} {pin.version}": _text((pin, "LICENSE")) for pin in FROM_NPM}
    texts[f"{pins.ESBUILD.name} {pins.ESBUILD.version}"] = _text((pins.ESBUILD, "LICENSE.md"))
    sections = (f"{name}\n{'=' * len(name)}\n\n{text.rstrip()}\n" for name, text in texts.items())
    return "\n\n".join(sections)


def _text(source: str | tuple[pins.Pin, str]) -> str:
    path = TEXTS / source if isinstance(source, str) else npm_package(source[0]) / source[1]
    return path.read_text("utf-8")


def _notices(library: Path) -> str:
    """Some modules have terms of their own in a comment or a docstring, which bytecode loses."""
    holders: dict[str, list[str]] = {}
    with zipfile.ZipFile(library) as archive:
        for name in (name for name in archive.namelist() if name.endswith(".py")):
            source = archive.read(name).decode(errors="replace")
            for text in _COMMENT_OR_STRING.findall(source) if "copyright" in source.lower() else ():
                if found := _COPYRIGHT.search(text):
                    holders.setdefault(text[found.start() :].strip('"\n'), []).append(name)
    return "\n\n".join(f"{', '.join(names)}:\n\n{text}" for text, names in holders.items())


def _package_text(wheel: Path) -> str:
    """Pyodide's builds may link libraries such as OpenBLAS without adding their terms. The makers'
    own build mostly links the same ones, and has them."""
    texts = [_wheel_text(wheel)]
    if built_by_pyodide(wheel):
        for package in distributions(name=wheel.name.partition("-")[0]):
            for file in package.files or []:
                if _LICENCE_FILE.search(str(file)) and (path := Path(str(file.locate()))).is_file():
                    text = path.read_bytes().decode(errors="replace")
                    if not any(text in known for known in texts):
                        texts.append(f"{file}, from its makers' own build:\n\n{text}")
        texts.insert(0, RECIPE_NOTICE)
    return "\n\n".join(texts)


def _wheel_text(wheel: Path) -> str:
    """The licences of code that a package bundles may lie anywhere in it."""
    with zipfile.ZipFile(wheel) as archive:
        found = {archive.read(n): n for n in archive.namelist() if _LICENCE_FILE.search(n)}
    texts = [f"{name}:\n\n{data.decode(errors='replace')}" for data, name in found.items()]
    if not texts:
        texts = ["Its archive holds no licence file."]
        for package in distributions(path=[str(wheel)]):
            texts += (package.metadata.get_all(key, [""])[0] for key in _LICENCE_FIELDS)
    return "\n\n".join(filter(None, texts))
