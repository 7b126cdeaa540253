"""Styles, scripts, fonts, the runtime and frames, at addresses that are made from their content."""

import base64
import gzip
import hashlib
import json
import math
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from companion.book.colours import as_css
from companion.book.config import Config
from companion.cache import digest
from companion.runtime import pins
from companion.runtime.fetch import npm_package
from companion.runtime.pack import STARTING_PACKS, Runtime
from companion.site.theme import OWN_STYLES, Theme

FONTS = {
    "serif.woff2": (pins.SERIF, "source-serif-4-latin-wght-normal.woff2"),
    "serif-italic.woff2": (pins.ITALIC, "source-serif-4-latin-400-italic.woff2"),
    "sans.woff2": (pins.SANS, "source-sans-3-latin-wght-normal.woff2"),
    "math.woff2": (pins.MATH, "stix-two-math-latin-400-normal.woff2"),
}
SERVICE_WORKER = "sw.js"  # at the root, since it can serve only what lies below it
SOURCE_ONLY = (".d.ts", "js/package.json")

Files = dict[str, bytes]


class Assets:
    """What all pages share. `static` is a folder; `runtime` gives a path for each name."""

    def __init__(self, runtime: Runtime, config: Config, theme: Theme) -> None:
        static = {
            name: data for name, data in theme.static.items() if not name.endswith(SOURCE_ONLY)
        }
        self.files = {SERVICE_WORKER: static.pop(SERVICE_WORKER)}
        static["page.css"] += as_css(config.colours).encode()
        morphdom = npm_package(pins.MORPHDOM) / "dist/morphdom-esm.js"
        static.setdefault("js/morphdom.js", morphdom.read_bytes())
        for name, (pin, file) in FONTS.items():
            static.setdefault(f"fonts/{name}", (npm_package(pin) / "files" / file).read_bytes())
        self.static = f"static/{digest(*static, *static.values())}"
        self._static_paths = [f"{self.static}/{name}" for name in static]
        self.files |= zip(self._static_paths, static.values(), strict=True)

        # Hosts disagree about the type of .mjs and about unzipping .gz, so we use neither ending.
        python = {
            "loader.js": runtime.pyodide / "pyodide.mjs",
            "module.js": runtime.pyodide / "pyodide.asm.mjs",
            "wasm.bin": runtime.wasm,
        } | {f"{name}.bin": path for name, path in runtime.packs.items()}
        self.runtime = {}
        for name, source in python.items():
            self.runtime[name], data = _runtime_file(name, source)
            self.files[self.runtime[name]] = data
        self.packages = runtime.packages
        self.build = digest(self.static, *self.runtime.values())

    def page_context(self, root: str) -> dict[str, object]:
        """What `base.html` needs, for a page that finds the site's root at `root`."""
        runtime = {
            name: {"url": root + path, "size": len(self.files[path])}
            | ({"unzipped": _unzipped_size(self.files[path])} if name.endswith(".bin") else {})
            for name, path in self.runtime.items()
        }
        starting = [self.files[self.runtime[f"{name}.bin"]] for name in ("wasm", *STARTING_PACKS)]
        megabytes = math.ceil(sum(map(len, starting)) / 1e6)
        return {
            "static": root + self.static,
            "runtime": {"runtime": runtime, "packages": self.packages},
            "own_styles": f"{self.static}/{OWN_STYLES}" in self.files,
            "megabytes": megabytes,
            "build": self.build,
        }

    def needs(self, pages: list[str], own: Files, packs: Iterable[str] | None) -> bytes:
        """What a page needs offline, and the pages to keep along with it.

        `packs` is None for a page that runs no Python.
        """
        paths = list(self._static_paths)
        if packs is not None:
            binaries = [f"{name}.bin" for name in ("wasm", *STARTING_PACKS, *sorted(packs))]
            paths += [self.runtime[name] for name in ("loader.js", "module.js", *binaries)]
        files = {path: self.files[path] for path in paths} | own
        hashes = {quote(path): _integrity(path, data) for path, data in files.items()}
        return json.dumps({"pages": pages, "files": hashes}).encode()


def named_by_content(folder: str, name: str, data: bytes) -> str:
    return f"{folder}/{digest(data)}/{name}"


@lru_cache(maxsize=64)
def _runtime_file(name: str, source: Path) -> tuple[str, bytes]:
    data = source.read_bytes()
    return named_by_content("runtime", name, data), data


def _unzipped_size(data: bytes) -> int:
    return int.from_bytes(data[-4:], "little")  # gzip's trailer


@lru_cache(maxsize=256)
def _integrity(path: str, data: bytes) -> str:
    """A .bin file is as good unzipped, which is how some hosts have the browser deliver it."""
    forms = [data, gzip.decompress(data)] if path.endswith(".bin") else [data]
    return " ".join(
        f"sha256-{base64.b64encode(hashlib.sha256(f).digest()).decode()}" for f in forms
    )
