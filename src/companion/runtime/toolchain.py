"""Runs inside Pyodide at build time: only that Python writes bytecode that it can read."""

import json  # noqa: F401  (call.mjs reports with it)
import sys


def compile_sources(is_package: bool) -> None:
    """/sources/x.py becomes /bytecode/x.pyc. A book's package keeps its docstrings, which it may
    read, and any file that does not compile, which pip too would let pass."""
    import py_compile
    from pathlib import Path

    for source in sorted(Path("/sources").rglob("*.py")):
        name = source.relative_to("/sources")
        try:
            py_compile.compile(
                str(source),
                cfile=str("/bytecode" / name.with_suffix(".pyc")),
                dfile=str(name),
                doraise=True,
                optimize=0 if is_package else 2,
                invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
            )
        except py_compile.PyCompileError:
            if not is_package:
                raise
            ("/bytecode" / name).parent.mkdir(parents=True, exist_ok=True)
            ("/bytecode" / name).write_bytes(source.read_bytes())


def trace_imports() -> dict[str, list[str]]:
    """The files that each pack needs, beyond those of the packs before it."""
    seen: set[str] = set()

    def newly_imported() -> list[str]:
        specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
        files = {spec.origin for spec in specs if spec and spec.has_location} - seen
        seen.update(files)
        return sorted(files)

    packs = {"core": newly_imported()}

    import numpy as np

    from companion.core import api, bridge, prose  # noqa: F401

    # Jinja and numpy import some of themselves only on first use.
    prose.compile_template('{{ "text" }}{{ x.sum() }}', "warm-up").render(x=np.ones(2))
    str(np.ones(2))
    b"a".decode("cp437")  # for the names inside an .npz
    for module in (
        "pathlib",
        "tempfile",
        "zipfile",
    ):  # too common to cost a reader the whole of the rest
        __import__(module)
    packs["numpy"] = newly_imported()
    numpys = [f"numpy.{name}" for name in ("fft", "ma", "polynomial", "random")]
    for module in ("fractions", *numpys):
        __import__(module)
        packs[module.removeprefix("numpy.")] = newly_imported()
    for module in ("practice", "workbench", "data"):
        __import__(f"companion.core.activities.{module}")
    packs["activities"] = newly_imported()
    return packs
