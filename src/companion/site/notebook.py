"""A slide as a Jupyter notebook. It carries the core with it, so there is nothing to install."""

import base64
import io
import json
import zipfile
from collections.abc import Mapping
from functools import cache
from typing import Any

from companion.book.colours import Colour
from companion.book.entry import Entry
from companion.reads import note_read
from companion.resources import PACKAGE, STATIC
from companion.site.rendered import Rendered

SETUP = """\
# {comment}
import base64, json, sys, tempfile

with tempfile.NamedTemporaryFile(suffix=".zip", delete=False) as library:
    library.write(base64.b64decode({library!r}))
sys.path.insert(0, library.name)

from companion.core.activities.notebook import Notebook

notebook = Notebook(json.loads({bundle!r}), {styles!r}, globals())
show = notebook.show"""
LAYOUT = """
--sans: system-ui, sans-serif; padding: 1em; background: var(--paper); color: var(--ink);
.panel { display: inline-block; width: 26em; max-width: 100%; margin-right: 2em }
dl > div { display: flex; gap: 1em } dl dt, dl dd { float: none; width: auto; margin: 0 }
.fails, .unclaimed { color: var(--broken) }
"""


def notebook(entry: Entry, rendered: Rendered, colours: Mapping[str, Colour]) -> bytes:
    bundle = rendered.bundle
    note_read(STATIC / "figure.css")
    palette = "".join(f"--{name}: {colour.light};" for name, colour in colours.items())
    styles = f".companion {{{palette}{LAYOUT}{(STATIC / 'figure.css').read_text('utf-8')}}}"
    setting = "".join(f", {name}={value!r}" for name, value in rendered.defaults.items())
    phrases = bundle["locale"]["phrases"]
    comment = " ".join(phrases["notebook.setup"].split())
    setup = SETUP.format(
        comment=comment, library=_library(), bundle=json.dumps(bundle), styles=styles
    )
    title = "".join(
        c if c.isalnum() or c in " ,?:" else f"&#{ord(c)};" for c in entry.document.title
    )
    # static/js/activities/notebook.js puts a reader's work into the cells with tags.
    cells = [
        _cell("markdown", f"# {title}\n\n{phrases['notebook.advice']}"),
        _cell("code", setup, jupyter={"source_hidden": True}),
        _cell("code", bundle["sources"][bundle["python"]].strip(), tags=["slide"]),
        _cell("code", f"shown = show({rendered.function}{setting})\nshown", tags=["show"]),
        _cell("code", "shown.values"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(whole, indent=1).encode()


def _cell(kind: str, source: str, **metadata: object) -> dict[str, Any]:
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
    return {"cell_type": kind, "metadata": metadata, "source": source} | unrun


@cache
def _library() -> str:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as library:
        for path in [PACKAGE / "__init__.py", *sorted((PACKAGE / "core").rglob("*.py"))]:
            undated = zipfile.ZipInfo(f"companion/{path.relative_to(PACKAGE).as_posix()}")
            library.writestr(undated, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return base64.b64encode(archive.getvalue()).decode()
