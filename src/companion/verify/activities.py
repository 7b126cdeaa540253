"""Tries a slide's exercise on many seeds, and lists what to ask the browser's Python of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.core.activities.marking import as_typed
from companion.core.activities.practice import Question
from companion.core.problems import Problem
from companion.core.slide import Frame, Slide

SEEDS = 50
BROWSER_SEEDS = 3


def exercises(slide: Slide, draft: bool) -> list[Callable[[Slide], Frame]]:
    """One job for each seed from 0, which gives the words of that question."""
    seeds = range(SEEDS if slide.bundle["exercise"] and not draft else 0)
    return [partial(_require_own_answers_pass, seed=seed) for seed in seeds]


def _require_own_answers_pass(slide: Slide, seed: int) -> Frame:
    """A reader who types the answer as the page prints it must be marked right."""
    question = Question(slide, seed)
    with slide.running({"seed": seed}):
        typed = [as_typed(ask.answer.tolist()) for ask in question.exercise.asks]
        for text, mark in zip(typed, question.marks(typed), strict=True):
            if mark["verdict"] != "right":
                remedy = "Ask for one number, or for a list of real ones."
                file = slide.bundle["exercise"]
                raise Problem(f"the answer {text} would be refused", remedy, file=file, line=1)
    return question.frame


def requests(slide: Slide) -> list[Any]:
    typed = {key: field.text for key, field in slide.fields.declared.items()}
    seeds = range(BROWSER_SEEDS if slide.bundle["exercise"] else 0)
    controls = slide.illustration.controls
    tasks = [name for name, c in controls.items() if c.kind == "task" and not c.follows]
    return [
        {"kind": "render", "state": {}},
        *({"kind": "practice", "seed": seed} for seed in seeds),
        *[{"kind": "workbench", "edits": {}, "typed": typed, "state": {}}] * bool(typed),
        # Long iterations drift apart, so of a task we ask only that its first step runs.
        *({"kind": "task", "state": {}, "task": name, "run": 0, "until": 1} for name in tasks),
    ]
