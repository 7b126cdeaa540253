"""Tests a slide in this Python, and notes what the browser's Python will have to answer."""

import re
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from companion.book.entry import Entry
from companion.core.bridge import reply
from companion.core.illustration import location
from companion.core.problems import Problem
from companion.core.settings import settings
from companion.core.slide import Frame, Slide
from companion.runtime.pack import Package
from companion.verify import activities
from companion.verify.noise import require_only_noise_is_hidden

RENDERED_SETTINGS = 32
LAW_SETTINGS = 2000
BUILT_IN = {"numpy", "companion", "jinja2", "markupsafe", *sys.stdlib_module_names}
ACTIVITY_PACKS = {"fractions", "activities"}


class Expected(NamedTuple):
    """Requests, each with the frame that it gave here. `place` is that of the illustration."""

    answers: list[tuple[dict[str, Any], Frame]]
    place: tuple[str, int]


def try_natively(slide: Slide) -> Expected:
    with slide.running({}):  # a task's settings come from running it
        states = settings(slide.illustration, RENDERED_SETTINGS)
    answers: list[Any] = [
        ({"kind": "render", "state": state, "laws": True}, slide.render(state)) for state in states
    ]
    require_only_noise_is_hidden(slide, states)
    activities.require_own_answers_pass(slide)
    for state in settings(slide.illustration, LAW_SETTINGS):
        slide.require_laws(state)
    answers += [(each, reply(slide, each).get("frame", {})) for each in activities.requests(slide)]
    # Long iterations drift apart, so of a task we ask only that its first slice runs.
    for name, control in slide.illustration.controls.items():
        if control.kind == "task":
            answers.append(
                ({"kind": "task", "state": {}, "task": name, "position": 0, "until": 0}, {})
            )
    return Expected(answers, location(slide.illustration.function))


def evident_packs(entry: Entry, packages: Mapping[str, Package]) -> set[str]:
    """The late packs that its text shows it to need. Refuses an import that no pack has."""
    text = "".join(entry.bundle["sources"].values())
    packs = ACTIVITY_PACKS | set(re.findall(r"\b(?:np|numpy)\.(random|fft|ma|polynomial)\b", text))
    for module, (file, line) in entry.imports.items():
        owners = [package for package in packages.values() if module in package["modules"]]
        if not owners and module not in BUILT_IN:
            raise Problem(
                f"the browser has no '{module}'",
                f'If it is a package, put packages = ["{module}"] at the top of chapters/book.toml.'
                f"\n  If it is a file of the book, write 'from . import {module}'.",
                file=file,
                line=line,
            )
        packs.update(*(owner["packs"] for owner in owners))
    return packs
