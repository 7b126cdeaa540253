"""Runs a slide on a reader's own numbers, and with their edits to its Python."""

import io
import re
from collections.abc import Mapping
from contextlib import redirect_stdout
from typing import Any, Literal, TypedDict

from companion.core.activities.verdicts import Trial
from companion.core.language import say, speaking
from companion.core.noise import ELSEWHERE, TINY
from companion.core.numbers import exactly
from companion.core.problems import Problem
from companion.core.slide import Frame, Slide

MAX_CODE = 100_000
MAX_PRINTED = 4000
_SMALL = re.compile(r"[\d.,]+[eE][-−]0*(?:[1-9]\d+|[7-9])|[.,]0{6}\d+")  # under a millionth


class WorkbenchRequest(TypedDict):
    """`typed` is by field, and `edits` by file."""

    kind: Literal["workbench"]
    state: Mapping[str, object]
    typed: dict[str, str]
    edits: dict[str, str]


class TrialReply(TypedDict):
    """`defaults` are by field, as the edited code has them. `laws` lists their titles by
    their standing."""

    kind: Literal["trial"]
    defaults: dict[str, str]
    frame: Frame
    laws: dict[str, list[str]]
    printed: str


class ComplaintsReply(TypedDict):
    """The reader's numbers cannot be used."""

    kind: Literal["complaints"]
    defaults: dict[str, str]
    complaints: dict[str, str]
    printed: str


class MistakeReply(TypedDict):
    """The reader's code cannot be run. `mistake` has the attributes of a `Problem`."""

    kind: Literal["mistake"]
    mistake: dict[str, Any]
    printed: str


WorkbenchReply = TrialReply | ComplaintsReply | MistakeReply


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


class _Version:
    """One import of the reader's version. Moving a control reuses it."""

    def __init__(self, book: Slide, edits: dict[str, str], typed: dict[str, str]) -> None:
        for file, source in edits.items():
            if len(source) > MAX_CODE:
                raise Problem(say("typed.too-much-code", most=exactly(MAX_CODE)), file=file, line=1)
        self.made_from = book, edits, typed
        edited = book.bundle.copy()
        edited["sources"] = edited["sources"] | edits
        # The build has told rounding error from small numbers only for the book's own version.
        known = _SMALL.findall(" ".join(book.bundle["sources"].values()))
        added = set(_SMALL.findall(" ".join(edits.values()))) - set(known)
        if added or any(map(_SMALL.search, typed.values())):
            edited["floors"] = {ELSEWHERE: 0.0}
        slide = Slide(edited, typed)
        slide.noise.has_unit_scale = not (slide.noise.has_small_numbers or _has_small_laws(book))
        if slide.noise.has_unit_scale:
            slide.noise.declared = slide.noise.declared or TINY
        self.trial = Trial(slide, book.illustration.laws)
        self.printed = ""


def _has_small_laws(book: Slide) -> bool:
    """As one that compares joules, on a slide that prints electronvolts."""
    laws = book.verdicts(book.illustration.defaults).values()
    return any(0 < min(abs(law.left).max(), abs(law.right).max()) < 1e-6 for law in laws)


_latest: list[_Version] = []


def reply(slide: Slide, request: WorkbenchRequest) -> WorkbenchReply:
    with redirect_stdout(_Printed()) as printed, speaking(slide.language):
        try:
            return _reply(slide, request, printed)
        except Problem as problem:
            return MistakeReply(kind="mistake", mistake=vars(problem), printed=printed.getvalue())


def _reply(book: Slide, request: WorkbenchRequest, printed: _Printed) -> WorkbenchReply:
    made_from = book, request["edits"], request["typed"]
    if _latest and _latest[0].made_from == made_from:
        printed.write(_latest[0].printed)
    else:
        if _latest:
            _latest.pop().trial.slide.close()
        _latest.append(_Version(*made_from))
        _latest[0].printed = printed.getvalue()
    trial = _latest[0].trial
    fields, illustration = trial.slide.fields, trial.slide.illustration
    defaults = {key: field.text for key, field in fields.declared.items()}
    if fields.complaints:
        return ComplaintsReply(
            kind="complaints",
            defaults=defaults,
            complaints=fields.complaints,
            printed=printed.getvalue(),
        )
    typed = {name: text for name, text in request["state"].items() if name in illustration.controls}
    frame, verdicts = trial.frame(illustration.state(typed))
    laws: dict[str, list[str]] = {}
    for verdict in verdicts:
        laws.setdefault(verdict.standing, []).append(verdict.title)
    return TrialReply(
        kind="trial", defaults=defaults, frame=frame, laws=laws, printed=printed.getvalue()
    )
