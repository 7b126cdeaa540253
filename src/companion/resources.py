"""Where the generator's own templates and static files are."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import BaseLoader, Environment

PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; a checkout keeps them at its root.
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent.parent
TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"


def page_environment(loader: "BaseLoader | None" = None) -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=loader or FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
