"""The pipeline: load, render, verify, check, pages, publish. `pipeline.py` has it on one page."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.build.summary import Summary


def build_site(root: Path, out: Path) -> "Summary":
    """The whole build as one stage: `memo` skips it, imports and all, if no file has changed."""
    from companion.build.pipeline import build

    return build(root, out)
