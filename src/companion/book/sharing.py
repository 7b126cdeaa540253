"""A lab's parts share controls by name, so they must agree on what each name offers."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.core.controls import Task
from companion.core.illustration import Illustration, location
from companion.core.problems import Problem


class SharedControls(NamedTuple):
    file: str
    line: int
    offers: dict[str, object]


def shared_controls(illustration: Illustration) -> SharedControls:
    offers: dict[str, object] = {}
    for name, control in illustration.controls.items():
        origin = location(control.steps) if isinstance(control, Task) else None
        offers[name] = control.offer(), illustration.defaults[name], origin
    return SharedControls(*location(illustration.function), offers)


def require_shared_controls_agree(parts: Iterable[SharedControls]) -> None:
    first: dict[str, tuple[object, str]] = {}
    for file, line, offers in parts:
        for name, offer in offers.items():
            agreed, other = first.setdefault(name, (offer, file))
            if offer != agreed:
                raise Problem(
                    f"the control '{name}' has other values or another default in {other}",
                    "In a lab, controls of one name move together. Make them alike, or rename one.",
                    file=file,
                    line=line,
                )
