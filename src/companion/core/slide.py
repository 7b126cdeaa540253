"""`render(state)`: the one path from a setting to everything a reader sees."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from types import SimpleNamespace, TracebackType
from typing import Any, TypedDict
from weakref import WeakKeyDictionary

import numpy as np
from jinja2 import Template

from companion.core import prose
from companion.core.controls import State, describe
from companion.core.illustration import Illustration, View, location
from companion.core.language import Language, Locale, current_language
from companion.core.laws import Equal
from companion.core.modules import SourceImporter
from companion.core.noise import TINY, Noise, current_noise
from companion.core.own import Fields, listening
from companion.core.plot.panel import Panel
from companion.core.plot.svg import figure, svg
from companion.core.problems import Disagreement, Problem

Frame = dict[str, str]
"""HTML by the name of its live region."""


class Part(TypedDict):
    """Compiled prose. Line n + 1 of `template` came from line `lines[n]` of the Markdown."""

    template: str
    lines: list[int]


class Bundle(TypedDict):
    """All that a slide needs to run, as JSON. `exercise` names its practice.py, if it has one,
    and `floors` are those of `noise.py`."""

    python: str
    markdown: str
    sources: dict[str, str]
    data: dict[str, str]
    parts: dict[str, Part]
    exercise: str
    practice: dict[str, Part]
    floors: dict[str, float]
    locale: Locale


# A face that its author has cached is not laid out again.
_faces = WeakKeyDictionary[Panel, str]()


def drawn(view: View) -> Frame:
    frame = {"figure": figure(view.lay_out(), view.panels[0].main)}
    for faces in view.faces:
        for option, panel in enumerate(faces.panels, start=1):
            if panel not in _faces:
                _faces[panel] = svg(panel.lay_out())
            frame[f"face-{faces.control}-{option}"] = _faces[panel]
    return frame


class Slide:
    def __init__(
        self,
        bundle: Bundle,
        typed: Mapping[str, str] | None = None,
        illustration: Illustration | None = None,
        *,
        importer: SourceImporter | None = None,
        noise: Noise | None = None,
    ) -> None:
        """`typed` are a reader's own numbers. A notebook brings its `illustration` ready-made."""
        self.bundle = bundle
        self.importer = importer or SourceImporter(bundle["sources"], bundle["data"])
        self.noise = noise or Noise(bundle["floors"])
        self.language = Language(bundle["locale"])
        self.fields = Fields(typed or {})
        self._examples: dict[str, Any] | None = None
        self._templates: dict[str, Template] = {}
        self._lines = {name: part["lines"] for name, part in bundle["parts"].items()}
        try:
            self.illustration = illustration or self._import()
        except BaseException:
            self.importer.unload()
            raise
        self.noise.declared = self.illustration.noise
        # `at(...)` mostly asks for the same few settings in every frame.
        self._values_at = lru_cache(maxsize=8)(lambda **state: self.illustration(**state).values)

    def _import(self) -> Illustration:
        token = listening.set(self.fields)
        try:
            with self.running({}):
                module = self.importer.load(self.bundle["python"])
        finally:
            listening.reset(token)
        found = {value for value in vars(module).values() if isinstance(value, Illustration)}
        if len(found) != 1:
            raise Problem(
                f"this file has {len(found)} illustrations",
                "Mark exactly one function with @illustration(...).",
                file=self.bundle["python"],
                line=1,
            )
        return found.pop()

    def close(self) -> None:
        self.importer.unload()

    def view(self, state: State) -> View:
        with self.running(state):
            return self.illustration(**state)

    def names(self, state: State, view: View) -> dict[str, Any]:
        """What a placeholder can mention."""
        if self._examples is None:
            with self.running(state):
                examples = self.illustration.examples.items()
                self._examples = {name: SimpleNamespace(**values) for name, values in examples}
        return self._examples | self.live_names(state, view)

    def live_names(self, state: State, view: View) -> dict[str, Any]:
        def at(**changes: Any) -> SimpleNamespace:
            other = self.illustration.state(state | changes)
            values = view.values if other == state else self._values_at(**other)
            return SimpleNamespace(**(other | values))

        return {"at": at, **self.illustration.arguments(state), **view.values}

    def render(self, state: State) -> Frame:
        view = self.view(state)
        names = self.names(state, view)
        with self.running(state):
            return drawn(view) | self.say(self.bundle["parts"], names)

    def say(self, parts: Mapping[str, Part], names: Mapping[str, Any]) -> Frame:
        """Call it while `running`."""
        for name, part in parts.items():
            if name not in self._templates:
                self._lines[name] = part["lines"]
                self._templates[name] = prose.compile_template(part["template"], filename=name)
        return prose.render({name: self._templates[name] for name in parts}, names)

    def verdicts(self, state: State) -> dict[str, Equal]:
        """Each law at the nearest setting for which it is asserted."""
        conditions, test = self.illustration.conditions, self.illustration.test
        with self.running(state):
            return {name: test(name, state | condition) for name, condition in conditions.items()}

    def require_laws(self, state: State) -> None:
        for name, verdict in self.verdicts(state).items():
            if verdict.holds:
                continue
            file, line = location(self.illustration.laws[name])
            cause = f"the law {name} fails: {verdict.worst()}"
            problem = Disagreement(cause, self.law_remedy(verdict), file=file, line=line)
            problem.setting = describe(state | self.illustration.conditions[name])
            raise problem

    def law_remedy(self, verdict: Equal) -> str:
        remedy = "Correct the mathematics, or the law and the prose that asserts it."
        tolerance = f"{self.illustration.function.__name__}.noise = {TINY}"
        if verdict.gap < TINY and not self.noise.has_small_numbers:  # it would silence those
            remedy += f" If it holds only in a limit, write '{tolerance}' below the function."
        return remedy

    @contextmanager
    def running(self, state: State) -> Iterator[None]:
        """Runs an author's code, and turns whatever it raises into a Problem at their line."""
        token, spoken = current_noise.set(self.noise), current_language.set(self.language)
        try:
            # Warnings would only repeat what the checks for NaN say better.
            with np.errstate(all="ignore"):
                yield
        except (Exception, SystemExit) as error:
            problem = error if isinstance(error, Problem) else self._explain(error)
            if not problem.file:
                problem.file, problem.line = self._blame(error.__traceback__)
            problem.setting = problem.setting or describe(state)
            raise problem from None
        finally:
            current_noise.reset(token)
            current_language.reset(spoken)

    def _explain(self, error: BaseException) -> Problem:
        if isinstance(error, SyntaxError) and error.filename in self.bundle["sources"]:
            return Problem(error.msg, file=str(error.filename), line=error.lineno or 1)
        cause = f"{type(error).__name__}: {error}".replace(f"{self.importer.package}.", "")
        if isinstance(error, ModuleNotFoundError):
            return Problem(
                cause,
                "Install that package. If it is a file of the book, import it relative to this "
                "one, as in 'from ..shared import name'.",
            )
        if isinstance(error, FileNotFoundError) or "'__file__'" in cause:
            return Problem(cause, 'Open a file beside this one as data_file("name.csv").')
        return Problem(cause.replace("'types.SimpleNamespace object' has no attribute", "no value"))

    def _blame(self, trace: TracebackType | None) -> tuple[str, int]:
        """The innermost line that the author wrote."""
        place = self.bundle["python"], 1
        while trace:
            place = self.source_line(trace.tb_frame.f_code.co_filename, trace.tb_lineno) or place
            trace = trace.tb_next
        return place

    def source_line(self, file: str, line: int) -> tuple[str, int] | None:
        """Where the author wrote a line of compiled Python or prose, if they did."""
        if lines := self._lines.get(file):
            return self.bundle["markdown"], lines[min(line, len(lines)) - 1]
        return (file, line) if file in self.bundle["sources"] else None
