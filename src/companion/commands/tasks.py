"""The state that a reader reaches by letting a long computation finish."""

from collections import deque
from collections.abc import Iterable
from itertools import islice

from companion.core.controls import State, Task
from companion.core.controls.task import REPORTS_SAMPLED
from companion.core.slide import Slide

TASK_END = "end"  # as in run=end


def after_tasks(slide: Slide, state: State, names: Iterable[str]) -> State:
    """Each of these tasks at its last report, or at the last that the build would look at."""
    state = dict(state)
    with slide.running(state):
        for name in names:
            task = slide.illustration.controls[name]
            assert isinstance(task, Task)
            for last in deque(islice(task.reports(state), REPORTS_SAMPLED), maxlen=1):
                state[name] = task.spell(last)
    return state
