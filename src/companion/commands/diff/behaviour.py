"""Runs two versions of an illustration side by side."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from companion.commands.diff.outcome import Outcome, changed_values, looks_the_same, outcome
from companion.commands.tasks import replayed
from companion.core.controls import State, Task, describe, spell
from companion.core.controls.task import END
from companion.core.illustration import Illustration
from companion.core.problems import Problem
from companion.core.settings import settings
from companion.core.slide import Slide
from companion.verify.noise import settled

SEEDED_SETTINGS = 200
FIGURE = "the figure"


@dataclass
class Behaviour:
    """A change is keyed by what changed. `elsewhere` has the first sight of each, and where."""

    controls: list[str]
    at_default: dict[str, str] = field(default_factory=dict)
    elsewhere: dict[str, tuple[str, str]] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    tried: int = 0


def compare(old: Slide, new: Slide) -> Behaviour:
    """Each at its own default, which the book prints, then at settings that both offer."""
    found = Behaviour(list(_changed_controls(old.illustration, new.illustration)))
    defaults = "", old.illustration.defaults, new.illustration.defaults
    names, before, after = zip(defaults, *_shared_settings(old, new), strict=True)
    _, now = settled(new.bundle, [partial(outcome, state=state) for state in after])
    _, then = settled(old.bundle, [partial(_outcome_or_failure, state=state) for state in before])
    found.at_default, *elsewhere = map(_changes, then, now)
    for setting, changes in zip(names[1:], elsewhere, strict=True):
        found.tried += 1
        found.counts.update(changes.keys())
        for name, change in changes.items():
            if name not in found.at_default:
                found.elsewhere.setdefault(name, (change, setting))
    return found


def _outcome_or_failure(slide: Slide, state: State) -> Outcome | Problem:
    try:
        return outcome(slide, state)
    except Problem as problem:  # the edit may be the cure for it
        return problem


def _changes(then: Outcome | Problem, now: Outcome) -> dict[str, str]:
    if isinstance(then, Problem):
        return {"": f"it used to fail ({then.cause})"}
    changes = changed_values(then.values, now.values)
    if not looks_the_same(then.drawings, now.drawings):
        changes[FIGURE] = f"{FIGURE} changed"
    return changes


def _changed_controls(old: Illustration, new: Illustration) -> Iterator[str]:
    for name in new.controls | old.controls:
        if name not in old.controls or name not in new.controls:
            yield f"control {name}: {'added' if name in new.controls else 'removed'}"
            continue
        before, after = (
            {
                "label": each.controls[name].label,
                "range": each.controls[name].offer(),
                "default": spell(each.defaults[name]),
            }
            for each in (old, new)
        )
        for term in before:
            if before[term] != after[term]:
                yield f"control {name}, {term}: {before[term]} → {after[term]}"


def _shared_settings(old: Slide, new: Slide) -> Iterator[tuple[str, State, State]]:
    """A control that only one side has stays at its default. Tasks run once, to their end."""
    earlier, later = old.illustration, new.illustration
    shared = {name: control for name, control in later.controls.items() if name in earlier.controls}
    tasks = [name for name, control in shared.items() if isinstance(control, Task)]
    sampled = {name: control for name, control in shared.items() if name not in tasks}
    for state in settings(
        sampled, {name: later.defaults[name] for name in sampled}, SEEDED_SETTINGS
    ):
        try:
            before = earlier.state({name: spell(value) for name, value in state.items()})
        except Problem:  # it was not on offer then
            continue
        yield describe(state), before, later.defaults | state

    if tasks := [name for name in tasks if isinstance(earlier.controls[name], Task)]:
        ended: State = dict.fromkeys(tasks, END)
        after = replayed(new, later.defaults | ended)
        try:
            before = replayed(old, earlier.defaults | ended)
        except Problem:
            before = earlier.defaults
        yield describe(ended), before, after
