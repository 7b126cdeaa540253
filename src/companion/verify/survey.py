"""Runs an illustration natively at its settings: laws, noise, and what the browser must answer."""

import random
import sys
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from companion.book.entry import Entry
from companion.book.prediction import invitation, prediction
from companion.book.sources import imported_by
from companion.cache import digest
from companion.core.checksum import checksum
from companion.core.controls import State, Task, Value
from companion.core.illustration import location
from companion.core.problems import Disagreement, Problem
from companion.core.settings import count_settings, quick_settings, settings
from companion.core.slide import Slide
from companion.reads import note_read
from companion.verify import activities
from companion.verify.noise import Job, settled
from companion.verify.packs import BUILT_IN

EVERY_SETTING = 20_000  # up to so many, all are compared
LONGEST_CONTROL = 100_000  # beyond that, every value of each control that has no more than this
FEWEST_SETTINGS = 2000
VARIETY = 20
DRAFT_SETTINGS = 5  # the default and some corners

_task_samples: dict[str, list[Value]] = {}  # a lab's parts share a task, and running it is slow


class Extent(NamedTuple):
    """How many settings are compared, of how many. `sampled` has the same two numbers for each
    control of which only some values are."""

    compared: int
    total: int
    sampled: dict[str, tuple[int, int]]


@dataclass(frozen=True)
class Survey:
    """Each of `states` has its checksum. `requests` try the rest of what a page asks of Python."""

    floors: dict[str, float]
    states: list[State]
    checksums: list[int]
    requests: list[Any]
    extent: Extent

    @property
    def variety(self) -> list[State]:
        """The default, some corners, and a few settings from all over."""
        return self.states[:VARIETY] + random.Random(0).sample(
            self.states, min(VARIETY, len(self.states))
        )


def survey(entry: Entry, draft: bool = False) -> Survey:
    """Raises at the first law that fails. A `draft` is tried at only a few settings."""
    with closing(entry.open()) as opened:
        states = (
            quick_settings(opened.illustration)[:DRAFT_SETTINGS] if draft else _settings(opened)
        )
        jobs: list[Job[Any]] = [partial(checksum, state=state) for state in states]
        jobs += [partial(_broken_law, state=state) for state in states if opened.illustration.laws]
        jobs += [partial(prediction, entry), partial(invitation, entry)]
        jobs += activities.exercises(opened, draft)
        slide, results = settled(entry.bundle, jobs)
    slide.close()
    for result in results:
        if isinstance(result, Disagreement):
            raise result
    _note_packages(entry)
    checksums, requests = results[: len(states)], activities.requests(opened)
    return Survey(
        slide.bundle["floors"], states, checksums, requests, _extent(opened, states, draft)
    )


def _settings(slide: Slide) -> list[State]:
    illustration = slide.illustration
    controls, most = illustration.controls, illustration.most_settings
    for control in controls.values():
        if isinstance(control, Task):
            _sample(slide, control)
    count = count_settings(controls)
    if count > EVERY_SETTING:
        lengths = [
            len(c) if len(c) <= LONGEST_CONTROL else EVERY_SETTING for c in controls.values()
        ]
        count = max(FEWEST_SETTINGS, *lengths)
    if most is not None:
        if type(most) is not int or most < 1:
            file, line = location(illustration.function)
            raise Problem(f"most_settings is {most!r}", "Give it a count.", file=file, line=line)
        count = min(count, most)
    return settings(controls, illustration.defaults, count)


def _sample(slide: Slide, task: Task) -> None:
    sources, data = slide.bundle["sources"], slide.bundle["data"]
    file, line = location(task.steps)
    is_shareable = file in sources and not task.steps.__closure__
    key = digest(line, imported_by(file, sources), data) if is_shareable else ""
    if key in _task_samples:
        task.samples = _task_samples[key]
    with slide.running({}):
        samples = task.samples
    if key:
        _task_samples.clear()
        _task_samples[key] = samples


def _broken_law(slide: Slide, state: State) -> Disagreement | None:
    """Returned, not raised: it may hold after all, once the floors are known."""
    try:
        slide.require_laws(state)
    except Disagreement as broken:
        return broken.with_traceback(None)
    return None


def _extent(slide: Slide, states: list[State], draft: bool) -> Extent:
    total, sampled = 1, {}
    for name, control in () if draft else slide.illustration.controls.items():
        total *= len(control)
        if (tried := len({state[name] for state in states})) < len(control):
            sampled[name] = tried, len(control)
    return Extent(len(states), total, sampled)


def _note_packages(entry: Entry) -> None:
    """An author's own package, installed in place, can change and keep its version."""
    packages = entry.imports.keys() - BUILT_IN
    for name, module in list(sys.modules.items()) if packages else ():
        if name.partition(".")[0] in packages and (file := getattr(module, "__file__", None)):
            note_read(file)
