"""The state that a reader reaches by letting a long computation run."""

from collections import deque
from itertools import islice

from companion.core.controls import State, Task
from companion.core.controls.task import END, REPORTS_SAMPLED, is_place
from companion.core.slide import Slide


def replayed(slide: Slide, state: State) -> State:
    """With each task's report in the stead of its place. Its end is no later than the build's."""
    state = dict(state)
    with slide.running(state):
        for name, task in slide.illustration.controls.items():
            if isinstance(task, Task) and is_place(place := state[name]):
                count = REPORTS_SAMPLED if place == END else int(str(place))
                last = deque(islice(task.reports(state), count), maxlen=1)
                state[name] = task.spell(last[0]) if last else ""
    return state
