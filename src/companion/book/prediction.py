"""A slide's guesses, the setting that decides between them, and its invitation to try more."""

import re
from typing import NamedTuple

from companion.book.entry import Entry
from companion.core.controls import State
from companion.core.problems import Problem
from companion.core.slide import Frame, Slide

_ASSIGNMENT = re.compile(r"(\w+)\s*=\s*")


class Guess(NamedTuple):
    html: str
    feedback: str
    right: bool


class Prediction(NamedTuple):
    state: State
    guesses: list[Guess]


def prediction(entry: Entry, slide: Slide) -> Prediction:
    """The feedback is worded for the deciding setting, wherever the controls go afterwards."""
    text, line = entry.document.predict_at
    before, *pairs = _ASSIGNMENT.split(text)
    try:
        if before:
            raise Problem(f"'{before.strip()}' is not a setting", "Write name=value.")
        values = [value.strip(" ,;\"'“”‘’") for value in pairs[1::2]]
        state = slide.illustration.state(dict(zip(pairs[::2], values, strict=True)))
    except Problem as problem:
        problem.file, problem.line = entry.bundle["markdown"], line
        raise
    activities = entry.document.activities
    parts = {name: activities[name] for name in activities if name.startswith(("guess", "feed"))}
    names = slide.names(state, slide.view(state))
    with slide.running(state):
        said = slide.say(parts, names)
    marked = enumerate(entry.document.guesses)
    return Prediction(
        state, [Guess(said[f"guess {n}"], said[f"feedback {n}"], r) for n, r in marked]
    )


def invitation(entry: Entry, slide: Slide) -> Frame:
    """The section "Your own", at the default."""
    defaults = slide.illustration.defaults
    parts = {name: part for name, part in entry.document.activities.items() if name == "your own"}
    names = slide.names(defaults, slide.view(defaults))
    with slide.running(defaults):
        return slide.say(parts, names)
