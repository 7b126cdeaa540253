"""Tries a slide's exercise on many seeds, and lists what to ask the browser's Python of it."""

from typing import Any

from companion.core.activities.practice import Question
from companion.core.numbers import printed
from companion.core.problems import Problem
from companion.core.slide import Slide

SEEDS = 50
BROWSER_SEEDS = 3


def require_own_answers_pass(slide: Slide) -> None:
    """A reader who types the answer as the page prints it must be marked right."""
    for seed in range(SEEDS if slide.bundle["exercise"] else 0):
        question = Question(slide, seed)
        with slide.running({"seed": seed}):
            answers = [ask.answer for ask in question.exercise.asks]
            typed = [printed(each[0] if len(each) == 1 else each) for each in answers]
            for text, mark in zip(typed, question.marks(typed), strict=True):
                if mark["verdict"] != "right":
                    remedy = "Ask for one number, or for a list of real ones."
                    file = slide.bundle["exercise"]
                    raise Problem(f"the answer {text} would be refused", remedy, file=file, line=1)


def requests(slide: Slide) -> list[Any]:
    typed = {key: field.text for key, field in slide.fields.declared.items()}
    seeds = range(BROWSER_SEEDS if slide.bundle["exercise"] else 0)
    return [
        *({"kind": "practice", "seed": seed} for seed in seeds),
        *[{"kind": "workbench", "edits": {}, "typed": typed, "state": {}}] * bool(typed),
    ]
