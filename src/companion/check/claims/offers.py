"""The values of a slide that a number without a claim may turn out to equal."""

from collections.abc import Iterator
from contextlib import suppress
from types import SimpleNamespace
from typing import Any

from companion.check.claims.cue import Slot
from companion.check.claims.scope import Scope, is_list
from companion.core.noise import Origin
from companion.core.problems import Problem

SHORT_LIST = 8  # items that are also offered one by one
Offers = list[tuple[str, Slot]]
"""Each with its placeholder."""


def offers(scope: Scope) -> Offers:
    values: Offers = []
    items: Offers = []
    for name, value in _named(scope):
        with suppress(Problem):  # not every value is a number
            numbers = scope.numbers(value, Origin(name))
            if len(numbers) > 1 or not is_list(value):
                values.append((name, Slot(numbers, is_list=is_list(value))))
            if is_list(value) and len(numbers) == len(value) <= SHORT_LIST:
                items += [(f"{name}[{n}]", Slot((each,))) for n, each in enumerate(numbers)]
    return values + items


def _named(scope: Scope) -> Iterator[tuple[str, Any]]:
    """The values come last in the scope, and are the likeliest."""
    for name, value in reversed(scope.shown.items()):
        if isinstance(value, SimpleNamespace):
            yield from ((f"{name}.{key}", item) for key, item in vars(value).items())
        else:
            yield name, value
