"""Runs inside the packed Pyodide. `fetch` comes from first_imports.mjs."""

import json
import sys

import companion.core.bridge  # noqa: F401  (as before any slide)
from companion.core.packs import LatePacks, PackNeeded

with open("/late-modules.json") as listing:  # noqa: PTH123  (pathlib may be in a late pack)
    late = LatePacks(listing.read())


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
