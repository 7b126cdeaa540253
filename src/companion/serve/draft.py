"""The site as it would be after an edit, at once and unverified. Only its author ever sees it."""

import gzip
import json
import re
import threading
from pathlib import Path

from companion.build.load import Inputs, load
from companion.build.pieces import draft_piece
from companion.build.pipeline import make
from companion.cache import digest
from companion.workers import time_limit

TRIED_AT_ONCE = 3  # of the pages that an edit touches; the others when they are asked for


class Draft:
    """Runs the build's pipeline with its slow stages off, a page at a time."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._lock = threading.Lock()
        self._inputs: Inputs | None = None
        self._is_ahead = False
        self._files: dict[str, bytes] = {}
        self._earlier: dict[str, bytes] = {}

    def refresh(self) -> None:
        """Raises the first mistake that it meets, and then keeps the last good draft."""
        with self._lock:
            inputs = load(self._root)
            known = set(map(digest, self._inputs.book.entries)) if self._inputs else set()
            edited = {entry.path for entry in inputs.book.entries if digest(entry) not in known}
            live = [plan for plan in inputs.plans.values() if plan.kind in ("slide", "lab")]
            touched = [plan for plan in live if any(e.path in edited for e in plan.entries)]
            files, _ = make(inputs, touched[:TRIED_AT_ONCE] or live[:1], draft=True)
            self._earlier, self._files = self._files, files
            self._inputs, self._is_ahead = inputs, True

    def retire(self) -> None:
        """The build has caught up. An open page may still ask for its frames."""
        with self._lock:
            self._is_ahead = False

    def read(self, path: str) -> bytes | None:
        with self._lock:
            if not path.endswith((".html", ".ipynb")):
                return self._file(path) or self._piece(path)
            if not self._is_ahead or not self._inputs or path not in self._inputs.plans:
                return None
            if path not in self._files:
                self._files |= make(self._inputs, [self._inputs.plans[path]], draft=True)[0]
            return self._files[path]

    def _file(self, path: str) -> bytes | None:
        return self._files.get(path, self._earlier.get(path))

    def _piece(self, path: str) -> bytes | None:
        """One frame of a precomputed slide, made now."""
        found = re.fullmatch(r"(frames/\w+)/([0-9]{1,9})\.bin", path)
        if not (found and self._inputs and (index := self._file(f"{found[1]}/frames.bin"))):
            return None
        folder = json.loads(gzip.decompress(index).partition(b"\n")[0]).get("draft")
        entry = next((each for each in self._inputs.book.entries if each.path == folder), None)
        with time_limit():
            return draft_piece(entry, int(found[2])) if entry else None
