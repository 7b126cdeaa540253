"""Controls that choose from a list."""

import math
from collections.abc import Iterable, Mapping

from companion.core.controls.base import Control, Value, is_number, normalised, number_in
from companion.core.problems import Problem

MAX_PICKS = 30  # so that the number of subsets fits the browser's 32-bit lengths


class Choice(Control):
    """One of a few words or numbers."""

    kind = "choice"
    handled = True
    most = 100

    def __init__(self, label: str, options: Iterable[Value]) -> None:
        self.label = label
        self.options = list(options)
        plain = all(isinstance(option, str) or is_number(option) for option in self.options)
        if not isinstance(label, str) or isinstance(options, str) or not plain:
            raise Problem(
                "a choice needs a label and a list of words or numbers",
                'Write Choice("Filter", ["smooth", "difference"]).',
            )
        if not 2 <= len(self.options) <= self.most:
            raise Problem(f"choice '{label}' needs 2 to {self.most} options", "Change its list.")
        self._by_spelling = {normalised(str(option)): option for option in self.options}
        if min(len(self._by_spelling), len(set(self.options))) < len(self.options):
            raise Problem(f"choice '{label}' lists an option twice", "Remove the repeat.")

    def __len__(self) -> int:
        return len(self.options)

    def __getitem__(self, index: int) -> Value:
        return self.options[index]

    def find(self, text: str) -> Value | None:
        if normalised(text) in self._by_spelling:
            return self._by_spelling[normalised(text)]
        return _same_number(text, self.options)

    def extremes(self) -> list[Value]:
        return self.options

    def offer(self) -> str:
        return "one of " + ", ".join(map(str, self.options))


class Grid(Choice):
    """One of many whole numbers, all in view, under the headings of `groups`."""

    kind = "grid"

    def __init__(self, label: str, groups: Mapping[str, Iterable[int]]) -> None:
        listed = groups.items() if isinstance(groups, Mapping) else []
        self.groups = {heading: list(options) for heading, options in listed}
        numbers = [option for options in self.groups.values() for option in options]
        if not numbers or not all(type(number) is int and number >= 0 for number in numbers):
            raise Problem(
                f"'{label}' needs whole numbers under headings",
                'Write {"odd": [1, 3], "even": [0, 2]}. For an array, use .tolist().',
            )
        super().__init__(label, numbers)
        self._digits = len(str(max(numbers)))

    def extremes(self) -> list[Value]:
        return [options[0] for options in self.groups.values() if options]

    def display(self, value: Value) -> str:
        return str(value).zfill(self._digits)


class Menu(Grid):
    """A grid, folded into a drop-down list."""

    kind = "menu"


class Picks(Control):
    """Any of the numbers 1 to `count`, as a sorted tuple. `Faces` can draw each option."""

    kind = "picks"

    def __init__(self, label: str, count: int) -> None:
        if not isinstance(label, str) or type(count) is not int or not 1 <= count <= MAX_PICKS:
            raise Problem(
                f"picks need a label and a count of 1 to {MAX_PICKS}", 'Write Picks("Tokens", 8).'
            )
        self.label = label
        self.options = range(1, count + 1)

    def __len__(self) -> int:
        return 1 << len(self.options)

    def __getitem__(self, index: int) -> Value:
        bits = range(len(self))[index]
        return tuple(option for option in self.options if bits >> (option - 1) & 1)

    def find(self, text: str) -> Value | None:
        words = normalised(text).strip("()[]").replace(",", " ").split(" ")
        typed = {_same_number(word, self.options) for word in words if word}
        return None if None in typed else tuple(n for n in self.options if n in typed)

    def extremes(self) -> list[Value]:
        return [self[0], self[1], self[-1]]

    def grids(self, default: Value) -> list[list[Value]]:
        """Whatever is one click away, then two."""
        assert isinstance(default, tuple)
        start, reached = sum(1 << (int(option) - 1) for option in default), [{0}]
        for _ in range(2):
            flips = {flip ^ 1 << bit for flip in reached[-1] for bit in range(len(self.options))}
            reached.append(reached[-1] | flips)
        return [[self[start ^ flip] for flip in sorted(flips)] for flips in reached[1:]]

    def offer(self) -> str:
        return f"any of 1 to {len(self.options)}, with commas between them"


def _same_number(text: str, options: Iterable[Value]) -> Value | None:
    if (typed := number_in(text)) is not None:
        for option in options:
            offered = number_in(str(option))
            if offered is not None and math.isclose(typed, offered, rel_tol=1e-12):
                return option
    return None
