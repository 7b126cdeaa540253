"""A long computation as a control. Its value is its latest report, so rendering stays pure.

A link or a command names a report by its *place*: how many have been made, or "end".
"""

import inspect
import json
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any

from companion.core.controls.base import Control, Value
from companion.core.numbers import require_finite
from companion.core.problems import Problem

REPORTS_SAMPLED = 2000  # the build follows a task this far, in case it never ends
END = "end"
_PLACE = re.compile(rf"[1-9][0-9]{{0,8}}|{END}")


class Task(Control):
    """A button that runs `steps`, a generator of dicts. It may take other controls, by name.

    `per_second` holds a quick task back to that many reports, so that it can be watched.
    """

    kind = "task"

    def __init__(
        self,
        label: str,
        steps: Callable[..., Iterator[Mapping[str, Any]]],
        *,
        per_second: float = 0,
    ) -> None:
        if not isinstance(label, str) or not inspect.isgeneratorfunction(steps):
            raise Problem(
                "a task needs a label and a function that yields", 'Write Task("Run", f).'
            )
        self.label = label
        self.steps = steps
        self.per_second = max(0.0, float(per_second))
        self.takes = tuple(inspect.signature(steps).parameters)

    def __getstate__(self) -> dict[str, object]:
        """A copy that is stored can be drawn on a page, but not run."""
        return {name: getattr(self, name) for name in ("label", "per_second", "takes", "follows")}

    result = Control.follower

    def reports(self, state: Mapping[str, Value]) -> Iterator[Mapping[str, Any]]:
        return self.steps(**{name: state[name] for name in self.takes if name in state})

    @staticmethod
    def spell(report: Mapping[str, Any]) -> str:
        if not isinstance(report, dict):
            raise Problem("a task yields something that is not a dict", "Yield named values.")
        require_finite("a task's report", report)
        return json.dumps(report, default=lambda array: array.tolist())

    @cached_property
    def samples(self) -> list[Value]:
        """What the build tries: no report, and the first, middle and last at the defaults."""
        run = [self.spell(report) for report in islice(self.reports({}), REPORTS_SAMPLED)]
        return ["", *run[:1], *run[len(run) // 2 :][:1], *run[-1:]]

    def __len__(self) -> int:
        return len(self.samples)

    def __getitem__(self, index: int) -> Value:
        return self.samples[index]

    def find(self, text: str) -> Value | None:
        if text in ("", "None"):
            return ""
        return text if text.startswith("{") or is_place(text) else None

    def extremes(self) -> list[Value]:
        return [self[0], self[-1]]

    def grids(self, default: Value) -> list[list[Value]]:
        return []

    def offer(self) -> str:
        return f"a count of its task's reports, or {END}, and defaults to None"

    def argument(self, value: Value) -> object:
        if is_place(value):
            raise Problem(f"the task '{self.label}' cannot be run from here", "Leave it out.")
        return _parsed(value) if value else None


def is_place(value: Value) -> bool:
    return bool(_PLACE.fullmatch(str(value)))


_parsed = lru_cache(maxsize=4)(json.loads)
