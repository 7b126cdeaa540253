"""What all controls share."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Self

from companion.core.numbers import MINUS, TRUSTED_DIGITS, real
from companion.core.plot.shapes import Position
from companion.core.problems import Problem, suggest

Value = int | float | str | tuple[float, ...]
State = dict[str, Value]

_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.ASCII)
_SPACE = re.compile(r"[^\S\x1c-\x1f\x85]|\ufeff")  # what JavaScript takes for one


class Control(ABC):
    """`kind` names its template in `templates/controls/`. A script in `static/js/controls/kinds/`
    may claim that name too. A handle in the figure can move a control that is `handled`.
    """

    kind: str
    label: str
    drag = ""
    follows = False
    handled = False

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __getitem__(self, index: int) -> Value: ...

    @abstractmethod
    def find(self, text: str) -> Value | None:
        """The value that `text` spells, if the control offers it.

        `static/js/controls/value.js` follows the same rules, and a test compares the two.
        """

    @abstractmethod
    def extremes(self) -> list[Value]: ...

    @abstractmethod
    def offer(self) -> str:
        """What may be chosen, in words."""

    @property
    def is_folded(self) -> bool:
        """The figure is the way to move it, so the page folds its inputs away."""
        return bool(self.drag)

    @property
    def follower(self) -> Self:
        """For a lab's other parts: it moves with the control of its name, and is not shown."""
        follower = object.__new__(type(self))
        vars(follower).update(vars(self), follows=True)
        return follower

    def grids(self, default: Value) -> list[list[Value]]:
        """Ever finer sets of values to render ahead of time. Each holds the default."""
        return [list(self)]

    def __iter__(self) -> Iterator[Value]:
        return (self[index] for index in range(len(self)))

    def read(self, name: str, typed: object) -> Value:
        value = self.find(str(typed))
        if value is None:
            shown = str(typed).strip() or "empty"
            raise Problem(f"{name} cannot be {shown}", f"It takes {self.offer()}.")
        return value

    def display(self, value: Value) -> str:
        """Inputs are exact, so they print in full."""
        return real(value, TRUSTED_DIGITS) if isinstance(value, int | float) else spell(value)

    def coarsened(self, most: int) -> str:
        """How the author can bring it down to so many values."""
        return f"offer at most {most:,} values"

    def position(self, value: Value) -> Position:
        """For a handle to show."""
        last = len(self) - 1
        return Position(self.label, list(self).index(value), last, self.display(value), (0, last))

    def argument(self, value: Value) -> object:
        """What the author's function receives."""
        return value


def read_state(controls: Mapping[str, Control], typed: Mapping[str, object]) -> State:
    for name in typed:
        if name not in controls:
            raise Problem(f"there is no control '{name}'", suggest(name, controls))
    return {name: controls[name].read(name, text) for name, text in typed.items()}


def normalised(text: str) -> str:
    return _SPACE.sub(" ", text).strip(" ").lower().replace(MINUS, "-")


@lru_cache(maxsize=1024)
def number_in(text: str) -> float | None:
    """The one rule for a control's number: 1.5, 1.50, +1.5 and 15e-1 are the same."""
    text = normalised(text)
    return float(text) if _NUMBER.fullmatch(text) and math.isfinite(float(text)) else None


def spell(value: Value) -> str:
    """As in a link or on the command line."""
    if isinstance(value, bool):
        return str(value).lower()
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def describe(state: State) -> str:
    """A setting as `companion show` takes it. A task's data is cut short."""
    spelled = {name: spell(value) for name, value in state.items()}
    return " ".join(f"{name}={text[:60]}{'…' * (len(text) > 60)}" for name, text in spelled.items())


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)
