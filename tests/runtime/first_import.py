"""Runs inside the packed Pyodide. `fetch` comes from first_imports.mjs."""

import json
import sys

import companion.core.bridge  # noqa: F401  (as before any slide)
from companion.core.packs import LatePacks, PackNeeded

with open("/late-modules.json") as listing:  # noqa: PTH123  (pathlib may be in a late pack)
    LATE_MODULES = listing.read()
late, AT_FIRST = LatePacks(LATE_MODULES), set(sys.modules)


def forget_imports():
    """False if one was a compiled module, which cannot be loaded twice."""
    global late
    new = {name: sys.modules.pop(name) for name in set(sys.modules) - AT_FIRST}
    for name in new:
        package, _, own = name.rpartition(".")
        if package in AT_FIRST:
            vars(sys.modules[package]).pop(own, None)
    sys.meta_path.remove(late)
    sys.path_importer_cache.clear()
    late = LatePacks(LATE_MODULES)
    return not any(str(vars(each).get("__file__")).endswith(".so") for each in new.values())


def detached():
    """Modules that their package has lost, as it does if it is imported a second time."""
    parts = {name: name.rpartition(".") for name in sys.modules if "." in name}
    return {
        name
        for name, (package, _, own) in parts.items()
        if own not in vars(sys.modules.get(package, sys))
    }


def first_import(module):
    before = detached()
    while True:
        try:
            exec(f"from {module} import *", {})
        except PackNeeded as needed:
            # Once the module is there, it is only the star that asks for more.
            fetch(needed.pack, "*" if module in sys.modules else module)  # noqa: F821
            late.arrived(needed.pack)
        except Exception as error:
            return json.dumps(repr(error))
        else:
            lost = ", ".join(sorted(detached() - before))
            return json.dumps(lost and f"lost {lost}")
