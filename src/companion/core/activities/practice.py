"""Deals a slide's exercise from a seed, and marks the answers to it."""

from random import Random
from typing import Literal, NotRequired, TypedDict

from companion.core.activities.marking import Grade, form_of, mark
from companion.core.exercise import HINT, Exercise
from companion.core.language import speaking
from companion.core.problems import Problem, suggest
from companion.core.slide import Frame, Slide

REDEALS = 20


class PracticeRequest(TypedDict):
    """With `answers`, marks the question of `seed`. Without, deals it `again`, or else the next
    that is different."""

    kind: Literal["practice"]
    seed: int
    answers: NotRequired[list[str]]
    again: NotRequired[bool]


class Blank(TypedDict):
    """One box of an exercise. `form` says what it takes, unless that is one real number."""

    label: str
    form: str


class QuestionReply(TypedDict):
    kind: Literal["question"]
    seed: int
    frame: Frame
    asks: list[Blank]


class MarksReply(TypedDict):
    kind: Literal["marks"]
    marks: list[Grade]


PracticeReply = QuestionReply | MarksReply


class Question:
    def __init__(self, slide: Slide, seed: int) -> None:
        self.seed, self._language = seed, slide.language
        file, parts = slide.bundle["exercise"], slide.bundle["practice"]
        with slide.running({"seed": seed}):
            exercise = getattr(slide.importer.load(file), "exercise", lambda _: None)(Random(seed))
            if not isinstance(exercise, Exercise):
                remedy = "Write def exercise(dice), and end it with return Exercise(...)."
                raise Problem("this file deals no exercise", remedy, file=file, line=1)
            self.exercise = exercise
            self.frame: Frame = slide.say(parts, exercise.values)
            self._hints = _hints(self.frame)
            for name in {name for ask in exercise.asks for name in ask.slips} - set(self._hints):
                remedy = f"Add '- {name}: ...' under '## Hints'. " + (
                    suggest(name, self._hints) if self._hints else ""
                )
                raise Problem(f"the slip '{name}' has no hint", remedy, file=file, line=1)

    def marks(self, typed: list[str]) -> list[Grade]:
        pairs = zip(self.exercise.asks, typed, strict=True)
        with speaking(self._language):
            return [mark(ask, text, self._hints, self.frame["practice"]) for ask, text in pairs]


def _hints(frame: Frame) -> dict[str, str]:
    return {name.removeprefix(HINT): html for name, html in frame.items() if name.startswith(HINT)}


def reply(slide: Slide, request: PracticeRequest) -> PracticeReply:
    last = Question(slide, request["seed"])
    if "answers" in request:
        return MarksReply(kind="marks", marks=last.marks(request["answers"]))
    question = last
    seeds = () if request.get("again") else range(last.seed + 1, last.seed + 1 + REDEALS)
    for seed in seeds:
        question = Question(slide, seed)
        if question.frame["practice"] != last.frame["practice"]:
            break
    with speaking(slide.language):
        asks = [Blank(label=ask.label, form=form_of(ask)) for ask in question.exercise.asks]
    return QuestionReply(kind="question", seed=question.seed, frame=question.frame, asks=asks)
