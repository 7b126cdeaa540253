"""What a placeholder can mention, and the numbers that it comes to."""

import ast
import inspect
from collections.abc import Iterator
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

import numpy as np

from companion.check.claims.cue import Scalar
from companion.core.controls import State
from companion.core.noise import Origin, denoised_number
from companion.core.numbers import require_finite
from companion.core.problems import Problem, suggest
from companion.core.reading.lists import MAX_ITEMS
from companion.core.slide import Slide

MAX_CELLS = 5000
_BUILTINS = {
    function.__name__: function for function in (abs, len, max, min, round, sum, sorted, range)
}


class Scope:
    """The slide's names at its default setting, over those of its `illustration.py`."""

    def __init__(self, slide: Slide) -> None:
        self.slide = slide
        self.state = slide.illustration.defaults
        self.settings: list[State] = []  # those that claims ask for, where laws are tested too
        view = slide.view(self.state)
        self.values = view.values
        self.shown = slide.names(self.state, view)
        module = inspect.unwrap(slide.illustration.function).__globals__
        own = {name: value for name, value in module.items() if not name.startswith("__")}
        self.names = _BUILTINS | own | self.shown | {"at": self._at}

    def _at(self, **changes: Any) -> SimpleNamespace:
        self.settings.append(self.slide.illustration.state(self.state | changes))
        values: SimpleNamespace = self.shown["at"](**changes)
        return values

    def evaluate(self, tree: ast.Expression) -> Any:
        """A placeholder is the author's own Python, and is trusted as their illustration is."""
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        local = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        free = [node.id for node in names if node.id not in local]
        for name in free:
            if name not in self.names:
                raise Problem(f"there is no value '{name}'", suggest(name, self.shown))
        if all(self.names[name] is _BUILTINS.get(name) for name in free):
            remedy = (
                "Name the value that gives this number, such as {mean}, so that it is computed."
            )
            raise Problem("this placeholder is a constant", remedy)
        with self.slide.running({}):
            code = compile(tree, "<placeholder>", "eval")
            try:
                return eval(code, {"__builtins__": {}, **{n: self.names[n] for n in free}})
            except AttributeError as error:
                if not isinstance(error.obj, SimpleNamespace):
                    raise
                remedy = suggest(str(error.name), vars(error.obj))
                raise Problem(f"there is no value '{error.name}'", remedy) from None

    def numbers(self, value: Any, origin: Origin) -> tuple[Scalar, ...]:
        """Flattened, with rounding error set to 0."""
        found, limit = [], MAX_CELLS if row_lengths(value) else MAX_ITEMS
        for item in _flattened(value):
            require_finite("this placeholder", item)
            if isinstance(item, bool) or not isinstance(item, int | float | complex | Fraction):
                remedy = "A placeholder gives a number, or a list of numbers."
                raise Problem(f"{str(item)[:40]!r} is not a number", remedy)
            found.append(item)
            if len(found) > limit:
                raise Problem(f"this list has over {limit:,} numbers", "Claim a slice of it.")
        if not found:
            raise Problem("this list is empty", "Claim at least one number.")
        with self.slide.running({}):
            return tuple(denoised_number(item, origin) for item in found)


def is_list(value: Any) -> bool:
    return (
        value.ndim > 0 if isinstance(value, np.ndarray) else isinstance(value, list | tuple | range)
    )


def row_lengths(value: Any) -> tuple[int, ...]:
    """Empty unless it is a list of lists."""
    if not is_list(value) or not all(map(is_list, value)):
        return ()
    return tuple(sum(1 for _ in _flattened(row)) for row in value)


def _flattened(value: Any) -> Iterator[Any]:
    if is_list(value):
        for item in value:
            yield from _flattened(item)
    else:
        yield value.item() if isinstance(value, np.ndarray | np.generic) else value
