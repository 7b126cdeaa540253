"""The groups and environments that are open, and the definitions that end with each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

_DEEPEST = 255  # as in TeX: more groups are open only if some were never closed
T = TypeVar("T")


@dataclass(slots=True)
class OpenGroup(Generic[T]):
    """`name` is an environment's, or the token that opened the group."""

    name: str
    shadowed: dict[str, T | None] = field(default_factory=dict)
    on_close: Callable[[], None] | None = None


class Scopes(Generic[T]):
    def __init__(self, meanings: dict[str, T]) -> None:
        self.groups: list[OpenGroup[T]] = [OpenGroup("")]
        self._meanings = meanings
        self._open = Counter[str]()

    def open(self, name: str) -> int:
        self.groups.append(OpenGroup(name))
        self._open[name] += 1
        return len(self.groups) - 1

    def is_open(self, name: str) -> bool:
        return self._open[name] > 0

    def close(self, name: str) -> None:
        """Also all that was left open inside it. A brace too many closes nothing."""
        if self.groups[-1].name == name or (name != "{" and self.is_open(name)):
            while self._close_last() != name:
                pass

    def close_to(self, depth: int) -> None:
        while len(self.groups) > depth:
            self._close_last()

    def define(self, name: str, meaning: T, is_global: bool = False) -> None:
        if is_global:
            for group in self.groups[-_DEEPEST:]:
                group.shadowed.pop(name, None)
        else:
            self.groups[-1].shadowed.setdefault(name, self._meanings.get(name))
        self._meanings[name] = meaning

    def _close_last(self) -> str:
        group = self.groups.pop()
        self._open[group.name] -= 1
        for name, meaning in group.shadowed.items():
            # What the group was the first to define is kept: to know a macro loses no text.
            if meaning is not None:
                self._meanings[name] = meaning
        if group.on_close:
            group.on_close()
        return group.name
