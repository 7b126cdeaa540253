"""Runs a task in slices, so that the worker can answer other controls in between."""

from collections.abc import Iterator, Mapping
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


_paused: dict[Task, tuple[int, int, Iterator[Mapping[str, Any]]]] = {}


def advance(slide: Slide, name: str, state: State, run: int, until: float = inf) -> Progress:
    """Goes on with the `run` of this number for a slice of time, or as far as report `until`.

    A run that is new here starts from the beginning, as does one that a late import has broken off.
    A task is pure, so it makes the same reports again.
    """
    task = slide.illustration.controls[name]
    assert isinstance(task, Task)
    with slide.running(state):
        paused, position, reports = _paused.pop(task, (None, 0, iter(())))
        if paused != run:
            position, reports = 0, task.reports(state)
        end, latest = perf_counter() + SLICE_SECONDS, None
        for latest in reports:
            position += 1
            if perf_counter() > end or position >= until:
                _paused[task] = run, position, reports
                return {"position": position, "report": task.spell(latest), "done": False}
        report = None if latest is None else task.spell(latest)
    return {"position": position, "report": report, "done": True}
