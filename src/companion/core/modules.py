"""Imports an author's Python from text, the same way natively and in the browser."""

import io
import itertools
import posixpath
import sys
from binascii import a2b_base64
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

_package_numbers = itertools.count()


class SourceImporter:
    """Serves `sources` (path to text) as a package of their own, so slides share no state.

    `data` maps paths to base64.
    """

    def __init__(self, sources: Mapping[str, str], data: Mapping[str, str]) -> None:
        self.sources = sources
        self.data = data
        self.package = f"companion_book_{next(_package_numbers)}"

    def load(self, path: str) -> ModuleType:
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        return import_module(f"{self.package}.{path.removesuffix('.py').replace('/', '.')}")

    def unload(self) -> None:
        if self in sys.meta_path:
            sys.meta_path.remove(self)
        for name in [name for name in sys.modules if name.partition(".")[0] == self.package]:
            del sys.modules[name]

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, inner = name.partition(".")
        if package != self.package:
            return None
        stem = inner.replace(".", "/")
        if f"{stem}.py" in self.sources:
            return ModuleSpec(name, self, origin=f"{stem}.py")  # type: ignore[arg-type]
        if not inner or any(source.startswith(f"{stem}/") for source in self.sources):
            return ModuleSpec(name, None, is_package=True)
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        path = module.__spec__.origin
        exec(_compiled(self.sources[path], path), vars(module))

    def get_data(self, path: str) -> bytes:
        if path not in self.data:
            raise FileNotFoundError(f"{path}; write its name out in full, in data_file(...)")
        return a2b_base64(self.data[path])


@lru_cache(maxsize=64)  # a lab's parts import the same files
def _compiled(source: str, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


def data_file(name: str) -> io.BytesIO:
    """A file beside the module that calls this. The build ships it with the page."""
    spec = sys._getframe(1).f_globals["__spec__"]
    folder = posixpath.dirname(spec.origin.replace("\\", "/"))
    return io.BytesIO(spec.loader.get_data(posixpath.normpath(f"{folder}/{name}")))
