"""Runs a task in slices, so that the worker can answer other controls in between."""

from collections.abc import Iterator, Mapping
from itertools import islice
from math import inf
from time import perf_counter
from typing import Any, TypedDict

from companion.core.controls import State, Task
from companion.core.slide import Slide

SLICE_SECONDS = 0.05


class Progress(TypedDict):
    """`position` counts the reports so far. `report` is the latest, if this slice made one."""

    position: int
    report: str | None
    done: bool


_paused: dict[tuple[Task, str], tuple[int, Iterator[Mapping[str, Any]]]] = {}


def advance(slide: Slide, name: str, state: State, position: int, until: float = inf) -> Progress:
    """Goes on from `position` for a slice of time, or as far as report number `until`.

    A task is pure, so one that a late import has broken off is replayed up to `position`.
    """
    task = slide.illustration.controls[name]
    assert isinstance(task, Task)
    key = task, repr([state[taken] for taken in task.takes])
    with slide.running(state):
        paused_at, reports = _paused.pop(key, (-1, iter(())))
        if paused_at != position:
            reports = islice(task.reports(state), position, None)
        for other in [other for other in _paused if other[0] is task]:
            del _paused[other]  # a run that the reader stopped
        end, latest = perf_counter() + SLICE_SECONDS, None
        for latest in reports:
            position += 1
            if perf_counter() > end or position >= until:
                _paused[key] = position, reports
                return {"position": position, "report": task.spell(latest), "done": False}
        report = None if latest is None else task.spell(latest)
    return {"position": position, "report": report, "done": True}
