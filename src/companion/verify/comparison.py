"""Asks the browser's Python what native Python was asked, and fails if a reader could tell."""

import re
import sys
import threading
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np

from companion.book.entry import Entry
from companion.cache import memo
from companion.core.controls import State, describe
from companion.core.illustration import Illustration, location
from companion.core.problems import Disagreement, Problem
from companion.core.slide import Frame, Slide
from companion.reads import note_read
from companion.runtime import pins
from companion.runtime.pack import PACKAGE_PREFIX
from companion.verify.browser import STARTER, BrowserPool, BrowserPython
from companion.verify.difference import difference
from companion.verify.packs import evident_packs
from companion.verify.survey import Extent, Survey, frame_for, survey

GROUP = 10  # settings in one message
BATCH = 250  # settings, for one of the pool to take on
LAW_SETTINGS = 40  # the default, the corners and a few more; readers see no law's numbers
NATIVE_NUMPY = np.__version__

_native_turn = threading.Lock()  # an author's code is not written for threads


class Unproven(Disagreement):
    """The browser's Python has not done what native Python does."""


class Mismatch(Unproven):
    """It quotes the slide's words."""


@dataclass(frozen=True)
class Comparison:
    """`packs` are the runtime's late packs that the slide needs. If its further packages did not
    give the native results, `failure` says how."""

    packs: list[str]
    extent: Extent
    failure: str = ""


def compare(entry: Entry, pool: BrowserPool) -> Comparison:
    note_read(STARTER)
    with _native_turn:
        surveyed = memo(survey, entry, False)
    comparer = _Comparer(entry, surveyed, evident_packs(entry, pool.runtime.packages))
    batches = [partial(comparer.batch, first) for first in range(0, len(surveyed.states), BATCH)]
    futures = list(map(pool.submit, batches))
    try:
        packs = comparer.evident.union(*(future.result() for future in futures))
    except Unproven as unproven:
        if not any(pack.startswith(PACKAGE_PREFIX) for pack in comparer.evident):
            raise
        return Comparison(
            [], surveyed.extent, f"{unproven.cause.splitlines()[0]} at {unproven.setting}"
        )
    finally:
        for future in futures:
            future.cancel()
    comparer.close()
    return Comparison(sorted(packs), surveyed.extent)


class _Comparer:
    def __init__(self, entry: Entry, surveyed: Survey, evident: set[str]) -> None:
        self.bundle = entry.bundle | {"floors": surveyed.floors}
        self.surveyed, self.evident = surveyed, evident
        self.needed = set(evident)

    @cached_property
    def native(self) -> Slide:
        return Slide(self.bundle)

    @property
    def illustration(self) -> Illustration:
        with _native_turn:
            return self.native.illustration

    def close(self) -> None:
        if "native" in vars(self):
            with _native_turn:
                self.native.close()

    def batch(self, first: int, browser: BrowserPython) -> set[str]:
        """Whole frames are compared only where the checksums differ. Returns the packs used."""
        span = slice(first, first + BATCH)
        states, ours = self.surveyed.states[span], self.surveyed.checksums[span]
        theirs = self._checksums(browser, states, GROUP, with_laws=first == 0)
        pairs = zip(states, ours, theirs, strict=True)
        doubtful = [{"kind": "render", "state": state} for state, a, b in pairs if a != b]
        with _native_turn:
            in_full = [(request, frame_for(self.native, request)) for request in doubtful]
        in_full += self.surveyed.others if first == 0 else []
        for start in range(0, len(in_full), GROUP):
            self._require_same_frames(browser, in_full[start : start + GROUP])
        return set(browser.packs)

    def _require_same_frames(self, browser: BrowserPython, asked: list[tuple[Any, Frame]]) -> None:
        """Hears a few answers out before judging them: a browser left midway must start again."""
        heard, requests = [], [request for request, _ in asked]
        with closing(browser.answers(self.bundle, self.needed, requests)) as answers:
            for answer in answers:
                heard.append(answer)
                if answer["kind"] == "problem":  # it may have died of it
                    break
        self.needed |= browser.packs
        for (request, frame), answer in zip(asked, heard, strict=False):
            self._require_same_frame(request, frame, answer)

    def _checksums(
        self, browser: BrowserPython, states: list[State], group: int, with_laws: bool
    ) -> list[int]:
        requests: list[Any] = [
            {
                "kind": "checksums",
                "states": states[n : n + group],
                "laws": with_laws and n < LAW_SETTINGS,
            }
            for n in range(0, len(states), group)
        ]
        with closing(browser.answers(self.bundle, self.needed, requests)) as answers:
            found: list[int] = []
            for request, answer in zip(requests, answers, strict=True):
                if answer["kind"] != "problem":
                    found += answer["checksums"]
                    continue
                answers.close()
                if group > 1 and "file" not in answer["problem"]:  # it hung, but at which?
                    self._checksums(browser, request["states"], 1, request["laws"])
                raise self._failure({"state": request["states"][0]}, answer["problem"])
        self.needed |= browser.packs
        return found

    def _require_same_frame(self, request: Any, frame: Frame, answer: Any) -> None:
        if answer["kind"] == "problem":
            raise self._failure(request, answer["problem"])
        if found := difference(frame, answer.get("frame", {})):
            region, native, browser = found
            cause = f"the browser would differ in the {region}"
            cause += f"\n  Native:  {native}\n  Browser: {browser}"
            advice = self._advice()
            if re.search("10⁻¹[³⁴⁵⁶⁷⁸⁹]", native + browser):
                line = f"{self.illustration.function.__name__}.noise = 1e-12"
                advice = (
                    f"If these digits are only rounding error, write '{line}' below the function."
                    "\n  Every smaller number on the slide then prints as 0."
                )
            raise self._placed(Mismatch(cause, advice), request)

    def _failure(self, request: Any, reported: dict[str, Any]) -> Problem:
        cause = f"in the browser's Python only, {reported['cause']}"
        problem: Problem = Unproven(cause, self._advice())
        problem = Problem(cause, reported["remedy"]) if "ModuleNotFoundError" in cause else problem
        vars(problem).update(
            {key: reported[key] for key in ("file", "line", "setting") if key in reported}
        )
        return self._placed(problem, request)

    def _placed(self, problem: Problem, request: Any) -> Problem:
        illustration = self.illustration
        if not problem.file:
            problem.file, problem.line = location(illustration.function)
        seed = {"seed": request["seed"]} if "seed" in request else None
        state = seed or illustration.defaults | request.get("state", {})
        problem.setting = problem.setting or describe(state)
        return problem

    def _advice(self) -> str:
        general = (
            "There, numpy's default integer has 32 bits: pass dtype=np.int64, or use Python's int."
            "\n  Also seed random numbers, sort with kind='stable', fix eigenvectors' signs."
        )
        if pins.NUMPY.version == NATIVE_NUMPY:
            return general
        versions = f"This Python has numpy {NATIVE_NUMPY}, and the browser {pins.NUMPY.version}"
        way_out = f"Run: pip install numpy=={pins.NUMPY.version}"
        if sys.version_info < (3, 12):
            way_out = (
                "Install companion under Python 3.12 or later, which gets the browser's numpy."
            )
        if re.search(r"\b(np|numpy)\b.*\brandom\b", "".join(self.bundle["sources"].values())):
            return f"{versions}. They can draw different numbers from one seed.\n  {way_out}"
        return f"{general}\n  {versions}, which may also matter. {way_out}"
