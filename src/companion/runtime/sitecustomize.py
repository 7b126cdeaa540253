"""The first thing that the browser's Python runs. It skips start-up work that no slide needs."""

import gc
import sys

gc.disable()  # imports make little garbage; `bridge` turns it on again


class _Library:
    """Pyodide makes its search path for shared libraries from this."""

    def __str__(self) -> str:
        return "/library"


def _stand_in(name: str, **members: object) -> None:
    sys.modules[name] = module = type(sys)(name)
    vars(module).update(members)


# Rendering never awaits, and Pyodide's event loop would import a fifth of the pack. The
# stand-in for asyncio lasts only until Pyodide asks for that loop.
_stand_in("asyncio", get_event_loop=None)
_stand_in("pyodide.webloop", _initialize_event_loop=lambda: sys.modules.pop("asyncio"))
# We unpack our own packs, and cache no templates. These two would import zipfile, shutil and more.
_stand_in(
    "pyodide._package_loader",
    SITE_PACKAGES=_Library(),
    DSO_DIR=_Library(),
    init_loaded_packages=lambda: None,
)
_stand_in(
    "jinja2.bccache", BytecodeCache=None, FileSystemBytecodeCache=None, MemcachedBytecodeCache=None
)
# These attach docstrings, which the packs leave out.
_stand_in("numpy._core._add_newdocs")
_stand_in("numpy._core._add_newdocs_scalars")
