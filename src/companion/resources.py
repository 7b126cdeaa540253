"""Where the generator's own templates and static files are."""

import hashlib
import sys
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import BaseLoader, Environment

PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its root.
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent.parent
TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"


@cache
def generator_key() -> str:
    """Changes with our own code, and with the Python that runs it."""
    import numpy as np

    total = hashlib.sha256(f"{sys.version} {np.__version__}".encode())
    for path in [
        *sorted(PACKAGE.rglob("*.py")),
        STATIC / "js/python/interpreter.js",
        STATIC / "figure.css",
    ]:
        total.update(path.read_bytes())
    return total.hexdigest()[:16]


def page_environment(loader: "BaseLoader | None" = None) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=loader or FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
