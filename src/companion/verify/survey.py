"""Runs an illustration natively at its settings: laws, noise, and what the browser must answer."""

import json
import sys
import zlib
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from companion.book.entry import Entry
from companion.book.placeholders import branches
from companion.book.prediction import Prediction, invitation, prediction
from companion.book.sources import imported_by
from companion.cache import memo
from companion.core.bridge import reply
from companion.core.checksum import checksum
from companion.core.controls import State, Task, Value, describe
from companion.core.illustration import Illustration, location, parameters
from companion.core.problems import Disagreement, Problem
from companion.core.settings import count_settings, quick_settings, settings, without_views
from companion.core.slide import Frame, Slide
from companion.reads import note_read
from companion.verify import activities
from companion.verify.everything import default_first, require_few_enough
from companion.verify.noise import Job, settled
from companion.verify.packs import BUILT_IN
from companion.verify.transcript import Transcript

EVERY_SETTING = 20_000  # up to so many, all are compared
LONGEST_CONTROL = 100_000  # beyond that, every value of each control that has no more than this
FEWEST_SETTINGS = 2000
MOST_WORDINGS = 100  # of all parts together
DRAFT_SETTINGS = 5  # the default and some corners


class Extent(NamedTuple):
    """How many settings are compared, of how many. `sampled` has the same two numbers for each
    control of which only some values are."""

    compared: int
    total: int
    sampled: dict[str, tuple[int, int]]


@dataclass(frozen=True)
class Survey:
    """Each of `states` has its checksum. `others` try the rest of what a page asks of Python,
    each with the frame that it gave here. At one of the `wordiest`, each part is at its longest.

    One that is precomputed has no checksums, but each state's `figures`, as compressed JSON.
    """

    floors: dict[str, float]
    states: list[State]
    checksums: list[int]
    others: list[tuple[Any, Frame]]
    extent: Extent
    wordiest: list[State]
    transcript: Transcript
    figures: list[bytes]


def survey(entry: Entry, draft: bool = False) -> Survey:
    """Raises at the first law that fails. A `draft` is tried at only a few settings."""
    with closing(entry.open()) as opened:
        if entry.precomputed:
            require_few_enough(entry, opened)
        if draft:
            states = quick_settings(opened.illustration)[:DRAFT_SETTINGS]
        else:
            states = default_first(opened) if entry.precomputed else _settings(opened)
        look = _figure_and_prose if entry.precomputed else checksum
        jobs: list[Job[Any]] = [partial(look, state=state) for state in states]
        jobs += [
            partial(_broken_law, state=state) for state in _for_laws(opened.illustration, states)
        ]
        first_activity = len(jobs)
        jobs += [partial(prediction, entry), partial(invitation, entry)]
        jobs += activities.exercises(opened, draft or bool(entry.precomputed))
        slide, results = settled(entry.bundle, jobs)
    with closing(slide):
        for result in results:
            if isinstance(result, Disagreement):
                raise result
        requests = [] if draft or entry.precomputed else activities.requests(slide)
        others = [(each, frame_for(slide, each)) for each in requests]
    _note_packages(entry)
    seen, prose = zip(*results[: len(states)], strict=True)
    extent, wordiest = _extent(opened, states, draft), _wordiest(states, prose)
    said = [] if draft else _said(states, prose, *results[first_activity:])
    floors = slide.bundle["floors"]
    checksums, figures = ([], list(seen)) if entry.precomputed else (list(seen), [])
    return Survey(floors, states, checksums, others, extent, wordiest, Transcript.of(said), figures)


def _figure_and_prose(slide: Slide, state: State) -> tuple[bytes, Frame]:
    frame = slide.render(state)
    prose = {name: frame.pop(name) for name in slide.bundle["parts"]}
    return zlib.compress(json.dumps(frame).encode(), 1), prose


def _said(
    states: list[State],
    prose: Sequence[Frame],
    predicted: Prediction,
    invited: Frame,
    *questions: Frame,
) -> list[tuple[str, Frame]]:
    """Every frame of prose, after the name of its setting."""
    guesses: Frame = {}
    for number, guess in enumerate(predicted.guesses):
        guesses |= {f"guess {number}": guess.html, f"feedback {number}": guess.feedback}
    return [
        *zip(map(describe, states), prose, strict=True),
        (describe(predicted.state), guesses),
        (describe(states[0]), invited),
        *((describe({"seed": seed}), frame) for seed, frame in enumerate(questions)),
    ]


def frame_for(slide: Slide, request: Any) -> Frame:
    answer: Any = {} if request["kind"] == "task" else reply(slide, request)
    frame: Frame = answer.get("frame", {})
    return frame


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
        posed = count_settings(without_views(controls))
        count = max(FEWEST_SETTINGS, *lengths, posed * (posed <= EVERY_SETTING))
    if most is not None:
        if type(most) is not int or most < 1:
            file, line = location(illustration.function)
            raise Problem(f"most_settings is {most!r}", "Give it a count.", file=file, line=line)
        count = min(count, most)
    return settings(controls, illustration.defaults, count)


@dataclass(frozen=True)
class _Run:
    """A task, known by the code that it can reach, so that a lab's parts share one run of it."""

    place: tuple[str, int]
    sources: dict[str, str]
    data: dict[str, str]
    task: Task = field(compare=False)


def _sample(slide: Slide, task: Task) -> None:
    sources, place = slide.bundle["sources"], location(task.steps)
    with slide.running({}):
        if place[0] in sources and not task.steps.__closure__:
            run = _Run(place, imported_by(place[0], sources), slide.bundle["data"], task)
            task.samples = memo(_reports, run)
        len(task)  # runs any other, here where a mistake is blamed on its line


def _reports(run: _Run) -> list[Value]:
    return run.task.samples


def _for_laws(illustration: Illustration, states: list[State]) -> list[State]:
    """Without those that differ only in a control that no law takes."""
    taken = {name for law in illustration.laws.values() for name in parameters(law)}
    distinct: dict[object, State] = {}
    for state in states if illustration.laws else ():
        distinct.setdefault(tuple(state[name] for name in taken), state)
    return list(distinct.values())


def _broken_law(slide: Slide, state: State) -> Disagreement | None:
    """Returned, not raised: it may hold after all, once the floors are known."""
    try:
        slide.require_laws(state)
    except Disagreement as broken:
        return broken.with_traceback(None)
    return None


def _wordiest(states: list[State], prose: Sequence[Frame]) -> list[State]:
    """For each way through each part's branches, the setting with the longest numbers."""
    longest: dict[tuple[str, str], tuple[int, int]] = {}
    for number, frame in enumerate(prose):
        for name, said in frame.items():
            if len(said) > longest.get(key := (name, branches(said)), (-1,))[0]:
                longest[key] = len(said), number
    numbers = [number for _, number in sorted(longest.values(), reverse=True)]
    return [states[number] for number in list(dict.fromkeys(numbers))[:MOST_WORDINGS]]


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
