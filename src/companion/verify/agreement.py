"""Asks the packed Pyodide what native Python was asked, and fails if a reader could tell."""

from typing import Any

from companion.book.entry import Entry
from companion.core.controls import describe
from companion.core.problems import Disagreement, Problem
from companion.core.slide import Frame
from companion.resources import STATIC
from companion.runtime.node import Node, Silence
from companion.runtime.pack import STARTING_PACKS, Runtime
from companion.verify.difference import difference
from companion.verify.native import Expected, evident_packs

TIMEOUT_SECONDS = 60
STARTING_SECONDS = 120
STARTER = STATIC / "js/python/interpreter.js"


class BrowserPython:
    """Starts at once, so that it is ready when the first slide is."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._abandoned = False
        self._start()

    def _start(self) -> None:
        job = {name: getattr(self._runtime, name) for name in ("pyodide", "packs", "packages")}
        self.node = Node("render.mjs", job | {"starter": STARTER})
        self._started, self._loaded = False, set[str]()

    def abandon(self) -> None:
        """From another thread: ends whatever it is being asked, and will be."""
        self._abandoned = True
        self.node.kill()

    def confirm(self, entry: Entry, expected: Expected) -> list[str]:
        """Returns the late packs that the slide needs, whichever slides came before it."""
        evident = evident_packs(entry, self._runtime.packages)
        # With another slide's packs, it could use one without our seeing it ask.
        if not self._loaded <= evident and not self._abandoned:
            self.node.close()
            self._start()
        self._started = self._started or self.node.hear(STARTING_SECONDS)
        for index, (request, frame) in enumerate(expected.answers):
            self.node.tell(request | {"slide": entry.key, "bundle": not index and entry.bundle})
            try:
                answer = self.node.hear(TIMEOUT_SECONDS)
            except Silence as silence:
                answer = {"problem": {"cause": silence.reason}}
            if problem := _disagreement(expected.place, frame, answer):
                problem.setting = describe(request.get("state", {}))
                raise problem
            self._loaded = set(answer["packs"]) - set(STARTING_PACKS)
        return sorted(evident | self._loaded)


def _disagreement(place: tuple[str, int], native: Frame, answer: dict[str, Any]) -> Problem | None:
    file, line = place
    advice = "There, numpy's default integer has 32 bits: pass dtype=np.int64, or use Python's int."
    if reported := answer.get("problem"):
        cause = f"in the browser's Python only, {reported['cause']}"
        file, line = reported.get("file", file), reported.get("line", line)
        if "ModuleNotFoundError" in cause:
            return Problem(cause, reported["remedy"], file=file, line=line)
        return Disagreement(cause, advice, file=file, line=line)
    if found := difference(native, answer.get("frame", {})):
        region, ours, theirs = found
        cause = f"the browser would differ in the {region}\n  Native:  {ours}\n  Browser: {theirs}"
        advice += "\n  Also seed random numbers, sort with kind='stable', fix eigenvectors' signs."
        return Disagreement(cause, advice, file=file, line=line)
    return None
