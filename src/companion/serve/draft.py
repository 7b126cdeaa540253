"""The site as it would be after an edit, at once and unproved. Only its author ever sees it."""

import threading
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from companion.book.entry import Entry
from companion.build.inputs import Inputs, read_inputs
from companion.build.pipeline import recall
from companion.build.proving import Proofs
from companion.core.settings import quick_settings
from companion.site.assets import Files
from companion.site.pages import Site
from companion.site.rendered import Rendered, render_entry
from companion.verify.native import evident_packs
from companion.workers import time_limit

SETTINGS_TRIED = 5  # the default and some corners
TRIED_AT_ONCE = 3  # of the illustrations that an edit touches; the build tries the rest


class Draft:
    def __init__(self, root: Path) -> None:
        self._root, self._memory = root, recall(root)
        self._lock = threading.Lock()
        self._pages: dict[str, Callable[[], Files]] = {}
        self._files: Files = {}
        self._earlier: Files = {}

    def refresh(self) -> None:
        """Raises the first mistake that it meets, and then keeps the last good draft."""
        with self._lock:
            inputs = read_inputs(self._root, self._memory)
            proofs = Proofs(inputs.runtime)

            def rendered(entry: Entry) -> Rendered:
                return proofs.rendered(entry) if proofs.has(entry) else _sketch(entry, inputs)

            site = Site(self._root, inputs.book, inputs.theme, inputs.assets, rendered, draft=True)
            pages = {
                path: write for _, each in site.sections() for path, write in each.pages.items()
            }
            unproved = (entry for entry in inputs.book.entries if not proofs.has(entry))
            files = dict(inputs.assets.files)
            for entry in list(islice(unproved, TRIED_AT_ONCE)) or inputs.book.entries[:1]:
                page = entry.path.rpartition("/")[0] if entry.is_lab_part else entry.path
                files |= pages[f"{page}/index.html"]()
            self._earlier, self._files, self._pages = self._files, files, pages

    def retire(self) -> None:
        """The build has caught up. An open page may still ask for its frames."""
        with self._lock:
            self._files = {
                path: data for path, data in self._files.items() if path not in self._pages
            }
            self._pages = {}

    def read(self, path: str) -> bytes | None:
        with self._lock:
            if path in self._pages and path not in self._files:
                self._files |= self._pages[path]()
            is_page = path.endswith((".html", ".ipynb"))
            return self._files.get(path, None if is_page else self._earlier.get(path))


def _sketch(entry: Entry, inputs: Inputs) -> Rendered:
    packs = evident_packs(entry, inputs.runtime.packages)
    with time_limit():
        slide = entry.open()
        try:
            states = quick_settings(slide.illustration)[:SETTINGS_TRIED]
            for state in states:
                slide.require_laws(state)
            rendered = render_entry(entry, slide, map(slide.render, states), budget=0)
        finally:
            slide.importer.unload()
    rendered.packs = sorted(packs)
    return rendered
