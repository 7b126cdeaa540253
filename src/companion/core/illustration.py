"""An illustration: one pure function from controls to named values and a figure."""

import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, lru_cache, partial
from typing import Any, TypeVar, overload

from companion.core.controls import (
    Checkbox,
    Choice,
    Control,
    Picks,
    Slider,
    State,
    Task,
    read_state,
)
from companion.core.laws import Equal
from companion.core.numbers import require_finite
from companion.core.plot.panel import Panel, Plate
from companion.core.plot.shapes import Drawing
from companion.core.plot.table import Table
from companion.core.plot.tex import spans
from companion.core.problems import Problem, suggest

Law = TypeVar("Law", bound=Callable[..., Equal])
Example = TypeVar("Example", bound=Callable[[], Mapping[str, Any]])


class Faces:
    """A small panel to draw on each option of the `Picks` named `control`."""

    def __init__(self, control: str, panels: Iterable[Panel]) -> None:
        self.control, self.panels = control, list(panels)


class View:
    """The figure's panels, tables, matplotlib figures and any `Faces`; then the values that the
    prose may use."""

    def __init__(self, *figure: object, **values: Any) -> None:
        self.faces = [item for item in figure if isinstance(item, Faces)]
        panels = tuple(
            [_plate(item) for item in figure if not isinstance(item, Faces)] or [_plate(None)]
        )
        for name, value in values.items():
            require_finite(f"the value '{name}'", value)
        self.panels = panels
        self.values = values
        self.controls: dict[str, Control] = {}
        self.state: State = {}

    def lay_out(self) -> list[Drawing]:
        """With handles. The first panel that sets nothing has the one that turns the view."""
        orbit = next((name for name, c in self.controls.items() if c.drag), "")
        named = {orbit}.union(*(panel.handles() | {panel.sets} for panel in self.panels)) - {""}
        positions = {name: self.controls[name].position(self.state[name]) for name in named}
        free = next((panel for panel in self.panels if not panel.sets), self.panels[0])
        # A lone panel has the stage's width, and two charts share its height.
        tall = {1: 0, 2: 2}.get(len(self.panels), 1) * self.panels[0].main
        return [
            panel.lay_out(positions, orbit if panel is free else "", number < tall)
            for number, panel in enumerate(self.panels)
        ]


def _plate(item: Any) -> Plate:
    if isinstance(item, Plate):
        return item
    if hasattr(item, "itertuples"):
        return Table(item)
    if hasattr(getattr(item, "figure", None), "savefig"):  # axes have one too
        from companion.core.foreign.figure import MatplotlibFigure

        return MatplotlibFigure(item.figure)
    raise Problem(
        "a View starts with one or more panels",
        "Write View(plot.panel(...), name=value). A table or a matplotlib figure will do too.",
    )


class Illustration:
    """Made by `@illustration`. Setting `noise` declares all smaller sizes rounding error, and
    `most_settings` limits how many the build tests."""

    def __init__(self, function: Callable[..., View], controls: dict[str, Control]) -> None:
        self.function = function
        self.controls = controls
        self.defaults = _defaults(function, controls)
        self.laws: dict[str, Callable[..., Equal]] = {}
        self.conditions: dict[str, State] = {}  # by law
        self.most_settings: int | None = None
        self.noise: float | None = None
        self.example_functions: dict[str, Callable[[], Mapping[str, Any]]] = {}
        self._points = {name for name, control in controls.items() if control.kind == "point"}
        self._session: Callable[[], AbstractContextManager[None]] = nullcontext
        if "matplotlib" in sys.modules:
            from companion.core.foreign.session import drawing_in, take_style

            self._session = partial(drawing_in, take_style())

    def __call__(self, **state: Any) -> View:
        with self._session():
            view = self.function(**self.arguments(self.defaults | state))
        if not isinstance(view, View):
            raise _at(self.function, "does not return a View", "End it with return View(...).")
        for faces in view.faces:
            picks = self.controls.get(faces.control)
            if not isinstance(picks, Picks) or len(picks.options) != len(faces.panels):
                cause = f"has {len(faces.panels)} faces for '{faces.control}'"
                raise _at(self.function, cause, "Name a Picks, and give one panel per option.")
        for panel in view.panels:
            handled = panel.handles()
            for name in handled:
                if name not in self.controls or not self.controls[name].handled:
                    cause = f"has a handle for '{name}', which is no slider or choice or point"
                    raise _at(self.function, cause, suggest(name, self.controls.keys() - {name}))
            for name, value in panel.buttons():
                if name not in self.controls:
                    cause = f"has a button for '{name}', which is no control"
                    raise _at(self.function, cause, suggest(name, self.controls))
                _require_offered(self.controls[name], name, value)
            sets = panel.sets
            if sets and sets not in handled and not isinstance(self.controls.get(sets), Slider):
                cause = f"has a panel that sets '{sets}', which is no slider"
                remedy = f"Give it a plot.handle('{sets}', x, y)."
                known = sets in self.controls
                raise _at(
                    self.function, cause, remedy if known else suggest(str(sets), self.controls)
                )
        for name in self._points - {name for panel in view.panels for name in panel.handles()}:
            cause = f"has nothing to drag the point '{name}' by"
            raise _at(self.function, cause, f"Put plot.handle('{name}') in a panel.")
        view.controls, view.state = self.controls, self.defaults | state
        return view

    def arguments(self, state: State) -> dict[str, Any]:
        return {name: self.controls[name].argument(value) for name, value in state.items()}

    @overload
    def law(self, function: Law, /) -> Law: ...
    @overload
    def law(self, /, **condition: object) -> Callable[[Law], Law]: ...
    def law(self, function: Law | None = None, /, **condition: object) -> Any:
        """Register an identity that the prose asserts. It takes any of the controls, by name.

        As `@slide.law(kind="fair")`, it is asserted only where those controls have those values.
        """
        if function is None:
            return partial(self.law, **condition)
        if function.__name__ in self.laws:
            raise _at(function, "is defined twice", "Give each law its own name.")
        for name in parameters(function):
            if name not in self.controls:
                raise _at(function, f"takes '{name}', not a control", suggest(name, self.controls))
        for name in condition.keys() - parameters(function):
            raise _at(function, f"does not take '{name}'", "Add it to the law's parameters.")
        self.laws[function.__name__] = function
        self.conditions[function.__name__] = read_state(self.controls, condition)
        return function

    def example(self, function: Example) -> Example:
        """Register values that no control changes. The prose reads `{{ function_name.key }}`."""
        self.example_functions[function.__name__] = function
        return function

    @cached_property
    def examples(self) -> dict[str, Mapping[str, Any]]:
        results = {name: function() for name, function in self.example_functions.items()}
        for name, result in results.items():
            if not isinstance(result, Mapping):
                raise _at(
                    self.example_functions[name], "does not return a dict", "Return named values."
                )
        return results

    def state(self, typed: Mapping[str, object]) -> State:
        """The defaults, changed by values as a link or a command line spells them."""
        return self.defaults | read_state(self.controls, typed)

    def test(self, name: str, state: State) -> Equal:
        law = self.laws[name]
        verdict = law(**self.arguments({control: state[control] for control in parameters(law)}))
        if not isinstance(verdict, Equal):
            raise _at(law, "does not return an Equal", "End it with return Equal(left, right).")
        return verdict


def illustration(**controls: object) -> Callable[[Callable[..., View]], Illustration]:
    """Declare a function's controls. Its parameters' defaults are the slide's opening state."""

    def declare(function: Callable[..., View]) -> Illustration:
        return Illustration(function, {n: _control(function, n, c) for n, c in controls.items()})

    return declare


def _control(function: Callable[..., View], name: str, given: object) -> Control:
    """Also from the short forms of `ipywidgets.interact`."""
    if isinstance(given, Control):
        return given
    if isinstance(given, bool):
        return Checkbox(name)
    if isinstance(given, list):
        return Choice(name, given)
    if isinstance(given, tuple) and len(given) in (2, 3):
        low, high, step = (*given, 1 if all(isinstance(end, int) for end in given) else 0.1)[:3]
        return Slider(name, low, high, step)
    raise _at(function, f"has '{name}', which is no control", "Use a Slider or a Choice.")


@lru_cache(maxsize=256)  # most buttons are the same in every frame
def _require_offered(control: Control, name: str, value: str) -> None:
    control.read(name, value)


def parameters(function: Callable[..., object]) -> tuple[str, ...]:
    code = inspect.unwrap(function).__code__
    return tuple(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])


def _defaults(function: Callable[..., View], controls: dict[str, Control]) -> State:
    declared = inspect.signature(function).parameters
    defaults = {}
    for name, control in controls.items():
        spans(control.label)  # its TeX is tried here, where a mistake has a line
        if name not in declared:
            raise _at(function, f"has no parameter '{name}'", suggest(name, declared))
        default = declared[name].default
        if default is inspect.Parameter.empty:
            default = control[(len(control) - 1) // 2 if control.kind == "slider" else 0]
        value = control.find(str(default))
        if value is None:
            raise _at(function, f"defaults to {name}={default!r}", f"It takes {control.offer()}.")
        defaults[name] = value
        takes = inspect.signature(control.steps).parameters if isinstance(control, Task) else {}
        for taken in takes.values():
            if taken.default is taken.empty or not (control.follows or taken.name in controls):
                cause = f"has a task that takes '{taken.name}'"
                raise _at(function, cause, "A task's parameters are controls, each with a default.")
    for name in declared:
        if name not in controls:
            raise _at(function, f"has no control for '{name}'", "Add one to @illustration(...).")
    return defaults


def _at(function: Callable[..., object], cause: str, remedy: str) -> Problem:
    file, line = location(function)
    return Problem(f"{function.__name__} {cause}", remedy, file=file, line=line)


def location(function: Callable[..., object]) -> tuple[str, int]:
    code = inspect.unwrap(function).__code__
    return code.co_filename, code.co_firstlineno
