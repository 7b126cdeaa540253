"""A figure, its readouts and a verdict on each law: all that can be said of code that was edited.

The prose is left out, since it asserts the laws.
"""

import io
from collections.abc import Iterable
from contextlib import redirect_stdout, suppress
from functools import cached_property
from typing import Literal, NamedTuple

from markupsafe import Markup

from companion.core.controls import State
from companion.core.illustration import parameters
from companion.core.language import say, speaking
from companion.core.plot.tex import plain
from companion.core.problems import Problem
from companion.core.settings import quick_settings, without_views
from companion.core.slide import Frame, Slide, drawn

_ITEM = Markup('<li class="{}"><b>{}</b> <span>{}</span></li>')


class Verdict(NamedTuple):
    """A law is "unclaimed" if it fails here, but holds wherever its author says that it does."""

    standing: Literal["holds", "fails", "unclaimed", "untested"]
    title: str
    words: str


class Trial:
    def __init__(self, slide: Slide, book_laws: Iterable[str] = ()) -> None:
        self.slide = slide
        self._laws = list(dict.fromkeys([*book_laws, *slide.illustration.laws]))

    def frame(self, state: State) -> tuple[Frame, list[Verdict]]:
        slide = self.slide
        view = slide.view(state)
        with slide.running(state):
            for panel in view.panels:
                panel.widen()
            frame = drawn(view) | {"readouts": ""}
        with suppress(Problem, KeyError), slide.running(state):  # a value may have been renamed
            readouts = {"readouts": slide.bundle["parts"]["readouts"]}
            frame |= slide.say(readouts, slide.live_names(state, view))
        with speaking(slide.language):
            verdicts = [self._verdict(name, state) for name in self._laws]
        return frame | {"verdicts": " ".join(_ITEM.format(*each) for each in verdicts)}, verdicts

    def _verdict(self, name: str, state: State) -> Verdict:
        illustration, title = self.slide.illustration, name.replace("_", " ").capitalize()
        if name not in illustration.laws:
            return Verdict("untested", title, say("law.untested"))
        with self.slide.running(state):
            here = illustration.test(name, state)
        left, right, entry = here.worst_pair(4)
        key = "law.fails" if entry is None else "law.fails-in-entry"
        failure = say(key, left=left, right=right, entry=entry)
        condition, elsewhere = illustration.conditions[name], self._failures.get(name)
        # It cannot speak of the setting on the screen if it does not look at all of it.
        taken = parameters(illustration.laws[name])
        unseen = [n for n in without_views(illustration.controls) if n not in taken]
        if not here.holds and (condition.items() <= state.items() or elsewhere):
            return Verdict("fails", title, failure)
        if elsewhere:
            key = "law.fails-elsewhere" if here.holds and not unseen else "law.fails-at"
            return Verdict("fails", title, say(key, setting=self._setting(elsewhere, taken)))
        claim = say("law.claimed", setting=self._setting(condition, condition))
        if not here.holds:
            return Verdict("unclaimed", title, f"{failure} {claim}")
        if unseen:
            labels = self.slide.language.series([self._label(each) for each in unseen])
            return Verdict("holds", title, say("law.ignores", controls=labels))
        words = f"{say('law.holds-here')} {claim}" if condition else say("law.holds")
        return Verdict("holds", title, words)

    @cached_property
    def _failures(self) -> dict[str, State]:
        failures: dict[str, State] = {}
        illustration = self.slide.illustration
        for state in quick_settings(illustration):
            with redirect_stdout(io.StringIO()):
                verdicts = self.slide.verdicts(state)
            for name, verdict in verdicts.items():
                if not verdict.holds:
                    failures.setdefault(name, state | illustration.conditions[name])
        return failures

    def _label(self, name: str) -> str:
        return say("law.control", label=plain(self.slide.illustration.controls[name].label))

    def _setting(self, state: State, names: Iterable[str]) -> str:
        """In the words on the controls."""
        controls = self.slide.illustration.controls
        pairs = [f"{self._label(n)} = {plain(controls[n].display(state[n]))}" for n in names]
        return self.slide.language.series(pairs)
