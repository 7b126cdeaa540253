"""Which of the runtime's late packs a slide needs, as far as its text shows."""

import re
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING

from companion.book.entry import Entry
from companion.core.problems import Problem

if TYPE_CHECKING:
    from companion.runtime.pack import Package

BUILT_IN = {"numpy", "companion", "jinja2", "markupsafe", *sys.stdlib_module_names}
ACTIVITY_PACKS = {"fractions", "activities"}


def require_imports(entry: Entry, packages: Mapping[str, "Package"]) -> None:
    known = (
        BUILT_IN.union(*(each["modules"] for each in packages.values())) if packages else BUILT_IN
    )
    for module, (file, line) in entry.imports.items():
        if module not in known:
            raise Problem(
                f"'{module}' is not installed",
                "If it is a package, install it with pip."
                f"\n  If it is a file of the book, write 'from . import {module}'.",
                file=file,
                line=line,
            )


def evident_packs(entry: Entry, packages: Mapping[str, "Package"]) -> set[str]:
    text = "".join(entry.bundle["sources"].values())
    packs = ACTIVITY_PACKS | set(re.findall(r"\b(?:np|numpy)\.(random|fft|ma|polynomial)\b", text))
    used = [
        each for each in packages.values() if not entry.imports.keys().isdisjoint(each["modules"])
    ]
    return packs.union(*(each["packs"] for each in used))
