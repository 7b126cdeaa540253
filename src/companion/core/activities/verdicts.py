"""A figure, its readouts and a verdict on each law: all that can be said of code that was edited.

The prose is left out, since it asserts the laws.
"""

import io
from contextlib import redirect_stdout, suppress
from functools import cached_property

from markupsafe import Markup

from companion.core.controls import State, describe
from companion.core.language import speaking
from companion.core.problems import Problem
from companion.core.settings import quick_settings
from companion.core.slide import Frame, Slide, drawn

_VERDICT = Markup('<li class="{}"><b>{}</b> <span>{}</span></li>')


class Trial:
    def __init__(self, slide: Slide) -> None:
        self.slide = slide

    def frame(self, state: State) -> tuple[Frame, list[str]]:
        """Also gives the laws that fail, here or at another setting."""
        slide = self.slide
        view = slide.view(state)
        with slide.running(state):
            for panel in view.panels:
                panel.widen()
            frame = drawn(view) | {"readouts": ""}
        with suppress(Problem, KeyError), slide.running(state):  # a value may have been renamed
            readouts = {"readouts": slide.bundle["parts"]["readouts"]}
            frame |= slide.say(readouts, slide.live_names(state, view))
        items, broken, say = [], [], slide.language.say
        for name, verdict in slide.verdicts(state).items():
            title = name.replace("_", " ").capitalize()
            if not verdict.holds:
                with speaking(slide.language):
                    left, right, entry = verdict.worst_pair(4)
                key = "law.fails" if entry is None else "law.fails-in-entry"
                outcome = say(key, left=left, right=right, entry=entry)
            elif name in self._failures:
                outcome = say("law.fails-elsewhere", setting=self._failures[name])
            else:
                items.append(_VERDICT.format("holds", title, say("law.holds")))
                continue
            items.append(_VERDICT.format("fails", title, outcome))
            broken.append(title)
        return frame | {"verdicts": " ".join(items)}, broken

    @cached_property
    def _failures(self) -> dict[str, str]:
        failures: dict[str, str] = {}
        for state in quick_settings(self.slide.illustration):
            with redirect_stdout(io.StringIO()):
                verdicts = self.slide.verdicts(state)
            for name, verdict in verdicts.items():
                if not verdict.holds:
                    failures.setdefault(name, self._setting(state))
        return failures

    def _setting(self, state: State) -> str:
        signed = self.slide.language.signed
        return describe(
            {n: signed(str(v)) if isinstance(v, float) else v for n, v in state.items()}
        )
