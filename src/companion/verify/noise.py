"""One number cannot tell rounding noise from a real small value; its range of settings can."""

from collections.abc import Iterable

import numpy as np

from companion.core.controls import State, describe
from companion.core.illustration import location
from companion.core.problems import Problem
from companion.core.slide import Slide

# Noise lies at least this factor below the same value's real sizes, with nothing in between.
GULF = 1e4
# What is left when ordinary numbers cancel has no bits below this; a real small value has.
FINEST_RESIDUE = 2.0**-64


def require_only_noise_is_hidden(slide: Slide, states: Iterable[State]) -> None:
    floor = slide.illustration.noise
    hidden: dict[str, tuple[float, State]] = {}
    smallest_shown: dict[str, float] = {}
    for state in states:
        for name, value in slide.view(state).values.items():
            for size in _sizes(value):
                if size >= floor:
                    smallest_shown[name] = min(size, smallest_shown.get(name, size))
                elif size % FINEST_RESIDUE and size > hidden.get(name, (0,))[0]:
                    hidden[name] = size, state
    for name, (size, state) in hidden.items():
        if smallest_shown.get(name, 0) < floor * GULF:
            function = slide.illustration.function
            file, line = location(function)
            problem = Problem(
                f"'{name}' holds {size:.3g}, which would print as 0 but does not look like noise",
                f"If it is real, add {function.__name__}.noise = 0 below the function. "
                "If it is a difference that should vanish, measure it with gap(a, b).",
                file=file,
                line=line,
            )
            problem.setting = describe(state)
            raise problem


def _sizes(value: object) -> list[float]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list | tuple):
        return [size for item in value for size in _sizes(item)]
    array = np.asarray(value)
    if array.dtype.kind not in "fc":
        return []
    sizes = np.abs(np.append(array.real, array.imag))
    return list(sizes[sizes > 0].tolist())
