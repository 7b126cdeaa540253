"""Skips a build, and the imports that it needs, if nothing has been touched since the last."""

import json
import shutil
import sys
import time
from pathlib import Path

from companion.build.stamps import book_stamps, stamps
from companion.cache import book_slot, digest, keep, recalled
from companion.resources import PACKAGE, STATIC, TEMPLATES

COARSEST_CLOCK_NS = 2e9  # a file saved twice within this could keep its stamp


def build_unless_unchanged(root: Path, out: Path) -> int:
    """Returns the number of illustrations."""
    slot, began = book_slot(root, "last"), time.time_ns()
    book = book_stamps(root.resolve()).files
    # The folders that Python imports from are touched by every install.
    installed = [Path(folder) for folder in sys.path if folder.endswith("-packages")]
    tools = stamps([PACKAGE, TEMPLATES, STATIC], installed).files, shutil.which("pandoc")

    def key() -> str:
        return digest(sys.version, json.dumps([book, tools, stamps([out.resolve()]).files]))

    if not (outcome := recalled(slot, key())):
        from companion.build.pipeline import build

        outcome = build(root, out)
        if all(began - stamp[0] > COARSEST_CLOCK_NS for stamp in book.values()):
            keep(slot, key(), outcome)
    count, warnings = outcome
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)
    return int(count)
