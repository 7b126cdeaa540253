"""Styles, scripts, fonts and the runtime, at addresses that are made from their content."""

import base64
import gzip
import hashlib
import json
import math
import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from companion.book.colours import Colour, as_css
from companion.cache import digest
from companion.runtime import pins
from companion.runtime.bundle import bundled
from companion.runtime.fetch import npm_package
from companion.runtime.pack import STARTING_PACKS, Package, Runtime
from companion.site.theme import OWN_STYLES, Theme
from companion.words import CATALOGUE

FONTS = {
    "serif.woff2": (pins.SERIF, "source-serif-4-latin-wght-normal.woff2"),
    "serif-italic.woff2": (pins.ITALIC, "source-serif-4-latin-400-italic.woff2"),
    "sans.woff2": (pins.SANS, "source-sans-3-latin-wght-normal.woff2"),
    "math.woff2": (pins.MATH, "stix-two-math-latin-400-normal.woff2"),
}
CONTROL_KINDS = "js/controls/kinds/"
SERVICE_WORKER = "sw.js"  # at the root, since it can serve only what lies below it
STARTING_FILES = ("wasm.bin", *(f"{name}.bin" for name in STARTING_PACKS))

Files = dict[str, bytes]


@dataclass(frozen=True)
class StaticAssets:
    """`hashes` has the `integrity` of each file in `folder`. A page may join the `sheets`."""

    folder: str
    files: Files
    hashes: dict[str, str]
    sheets: Files

    @property
    def has_own_styles(self) -> bool:
        return f"{self.folder}/{OWN_STYLES}" in self.files


def static_assets(theme: Theme, colours: dict[str, Colour]) -> StaticAssets:
    # Each kind of control brings its own script, which nothing else has to name.
    kinds = [name.removeprefix("js/") for name in theme.sources if name.startswith(CONTROL_KINDS)]
    main = "".join(f'import "./{name}";' for name in kinds).encode() + theme.sources["js/main.js"]
    static = theme.static | bundled(
        theme.sources | {"js/main.js": main, CATALOGUE: _said(theme.sources)}
    )
    del static[SERVICE_WORKER]
    static["page.css"] += as_css(colours).encode()
    for name, (pin, file) in FONTS.items():
        static.setdefault(f"fonts/{name}", (npm_package(pin) / "files" / file).read_bytes())
    folder = f"static/{digest(static)}"
    files = {f"{folder}/{name}": data for name, data in static.items()}
    hashes = {path: integrity(path, data) for path, data in files.items()}
    sheets = {name: static[name] for name in theme.sources if name.endswith(".css")}
    return StaticAssets(folder, files, hashes, sheets)


def _said(sources: Files) -> bytes:
    """The phrases that a script names, in whole or by their start. Most are for pages alone."""
    scripts = b"".join(data for name, data in sources.items() if name.endswith("js")).decode()
    starts = ("language", *re.findall(r"`([\w.-]+\.)\$\{", scripts))
    phrases = json.loads(sources[CATALOGUE]).items()
    return json.dumps({k: v for k, v in phrases if k in scripts or k.startswith(starts)}).encode()


@dataclass(frozen=True)
class RuntimeAssets:
    """`paths` gives each file's address by its name, and `hashes` its `integrity` by that."""

    paths: dict[str, str]
    files: Files
    hashes: dict[str, str]
    packages: dict[str, Package]

    @property
    def megabytes(self) -> int:
        starting = [path for name, path in self.paths.items() if name in STARTING_FILES]
        return math.ceil(sum(len(self.files[path]) for path in starting) / 1e6)

    def for_page(self, root: str) -> dict[str, object]:
        """What the scripts need, on a page that finds the site's root at `root`."""
        runtime = {
            name: {"url": root + path, "size": len(self.files[path])}
            | ({"unzipped": _unzipped_size(self.files[path])} if name.endswith(".bin") else {})
            for name, path in self.paths.items()
        }
        return {"runtime": runtime, "packages": self.packages}

    def needed_for(self, packs: Iterable[str]) -> dict[str, str]:
        names = ["loader.js", "module.js", *STARTING_FILES, *(f"{p}.bin" for p in sorted(packs))]
        return {self.paths[name]: self.hashes[self.paths[name]] for name in names}


def runtime_assets(runtime: Runtime | None) -> RuntimeAssets:
    if not runtime:
        return RuntimeAssets({}, {}, {}, {})
    # Hosts disagree about the type of .mjs and about unzipping .gz, so we use neither ending.
    sources = {
        "loader.js": runtime.pyodide / "pyodide.mjs",
        "module.js": runtime.pyodide / "pyodide.asm.mjs",
        "wasm.bin": runtime.wasm,
    } | {f"{name}.bin": path for name, path in runtime.packs.items()}
    contents = {name: source.read_bytes() for name, source in sources.items()}
    paths = {name: named_by_content("runtime", name, data) for name, data in contents.items()}
    files = {paths[name]: data for name, data in contents.items()}
    with ThreadPoolExecutor() as threads:  # unzipping and hashing let others run
        hashes = dict(zip(files, threads.map(integrity, files, files.values()), strict=True))
    return RuntimeAssets(paths, files, hashes, runtime.packages)


def named_by_content(folder: str, name: str, data: bytes) -> str:
    return f"{folder}/{digest(data)}/{name}"


def _unzipped_size(data: bytes) -> int:
    return int.from_bytes(data[-4:], "little")  # gzip's trailer


def integrity(path: str, data: bytes) -> str:
    """A .bin file is as good unzipped, which is how some hosts have the browser deliver it."""
    is_zipped = path.endswith(".bin") and not path.startswith("static/")
    forms = [data, gzip.decompress(data)] if is_zipped else [data]
    return " ".join(
        f"sha256-{base64.b64encode(hashlib.sha256(f).digest()).decode()}" for f in forms
    )
