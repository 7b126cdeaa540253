"""Runs a slide with its arithmetic a hair off. Real numbers hold still; rounding error does not."""

import ast
import cmath
import ctypes
import math
import random
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from functools import cache, lru_cache, partial
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from companion.book.placeholders import TAG
from companion.core.controls import Choice, Control, Slider
from companion.core.laws import FINEST
from companion.core.modules import SourceImporter
from companion.core.noise import Noise
from companion.core.slide import Bundle, Part, Slide
from companion.verify.replay import WATCH, Recorder, Replayer, Steps, watched

# Up and down in C's fesetround, on: x86, Windows, ARM, and PowerPC or RISC-V.
ROUNDING_MODES = ((0x800, 0x400), (0x200, 0x100), (0x400000, 0x800000), (2, 3))
PERTURBATIONS = 4
# What gives a multiple of π, on which a rounding mode has little or no effect.
_INVERSES = ("acos", "asin", "atan", "atan2")
ANGLES = {
    math: ("pi", "tau", "radians", *_INVERSES),
    cmath: ("pi", "tau", "phase"),
    np: ("pi", "radians", "deg2rad", "angle", "arccos", "arcsin", "arctan", "arctan2", *_INVERSES),
}
_DECIMAL = re.compile(r"(?<![\w.])\d+\.\d+(?![\w.])")


Watcher = Callable[[str, Any, str, str], Any]


@contextmanager
def recorded(bundle: Bundle, noise: Noise) -> Iterator[tuple[Slide, Steps]]:
    """The slide as it is, with the steps that it takes."""
    recorder = Recorder()
    importer = _WatchedImporter(bundle, None, recorder)
    try:
        yield Slide(bundle, importer=importer, noise=noise), recorder.steps
    finally:
        importer.unload()


@contextmanager
def perturbed(bundle: Bundle, noise: Noise, steps: Steps, number: int) -> Iterator[Slide]:
    """Every operation rounds one way, and π and decimals such as 0.1 move in their 16th digit."""
    nudge, replay = _NUDGES[number], Replayer(steps)
    importer = _WatchedImporter(bundle, nudge, lambda *seen: _without_residue(replay(*seen)))
    parts = {name: _nudged_prose(part, nudge) for name, part in bundle["parts"].items()}
    # Libraries have their own copies of π, as numpy does for sinc.
    loaded = [each for each in list(sys.modules.values()) if type(each) is ModuleType]
    copies = {each: ("pi",) for each in loaded if vars(each).get("pi") is np.pi}
    with ExitStack() as undo:
        undo.callback(_clear_caches)
        undo.callback(importer.unload)
        for module, names in (copies | ANGLES).items():
            for name in names:
                undo.callback(setattr, module, name, original := getattr(module, name))
                setattr(module, name, nudge.angle(original))
        set_rounding, modes = _rounding()
        undo.callback(set_rounding, 0)
        set_rounding(modes[number % 2])
        slide = Slide(bundle | {"parts": parts}, importer=importer, noise=noise)
        for control in slide.illustration.controls.values():
            _nudge_arguments(control, nudge)
        yield slide


def _without_residue(value: Any) -> Any:
    """Compiled code has constants that no nudge reaches, as in (-4) ** 0.5 or np.blackman(11).

    Its residue is known by lying alone at the last bit of the result, and is taken away here.
    """
    if not isinstance(value, complex | np.ndarray) or not np.size(value):
        return value
    array = np.asarray(value)
    if array.dtype == complex:
        x, y = (
            np.where(_at_last_bit(part, abs(array)), 0, part) for part in (array.real, array.imag)
        )
        cleared = x + 1j * y
    elif array.dtype == float:
        sizes = abs(array)
        is_residue = _at_last_bit(array, sizes.max()) & (np.frexp(array)[0] * 256 % 1 == 0)
        is_alone = not ((sizes > 0) & ~is_residue & (sizes < 1e-8 * sizes.max())).any()
        cleared = np.where(is_residue & is_alone, 0, array)
    else:
        return value
    if np.array_equal(cleared, array, equal_nan=True):
        return value
    return cleared if isinstance(value, np.ndarray) else type(value)(cleared)


def _at_last_bit(part: Any, whole: Any) -> Any:
    return (abs(part) > FINEST * whole) & (abs(part) < 8 * sys.float_info.epsilon * whole)


class _Nudge:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._nudged: dict[float, float] = {}

    def __call__(self, value: Any) -> Any:
        """Equal numbers stay equal, and those that binary holds exactly stay as they are."""
        if type(value) is not float or not math.isfinite(value):
            return value
        if value < 0:
            return -self(-value)
        if value not in self._nudged:
            exact = Decimal(value) == Decimal(repr(value))
            moved = value if exact else value * self._factor(value)
            self._nudged |= {value: moved, moved: moved}
        return self._nudged[value]

    def angle(self, original: Any) -> Any:
        factor = self._factor(math.e)
        if callable(original):
            return lambda *given, **named: original(*given, **named) * factor
        return original * factor

    def _factor(self, value: float) -> float:
        dice = random.Random(f"{self._seed} {value.hex()}")
        return 1 + dice.choice((-1, 1)) * dice.randint(1, 4) * sys.float_info.epsilon


_NUDGES = [_Nudge(seed) for seed in range(PERTURBATIONS)]


class _WatchedImporter(SourceImporter):
    def __init__(self, bundle: Bundle, nudge: _Nudge | None, watcher: Watcher) -> None:
        super().__init__(bundle["sources"], bundle["data"])
        self._nudge, self._watcher = nudge, watcher

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        path = module.__spec__.origin
        vars(module)[WATCH] = partial(self._watcher, path)
        exec(_watched_code(self.sources[path], path, self._nudge), vars(module))


@lru_cache(maxsize=128)
def _watched_code(source: str, path: str, nudge: _Nudge | None) -> CodeType:
    """Compiled in the nudge's rounding mode, since Python works out sums of constants then."""
    tree, floats = _parsed(source)
    for node, value in floats:
        node.value = nudge(value) if nudge else value
    return compile(tree, path, "exec", dont_inherit=True)


@lru_cache(maxsize=32)
def _parsed(source: str) -> tuple[ast.Module, list[tuple[ast.Constant, Any]]]:
    """First called for a recorded run, so the floats are read with the usual rounding."""
    tree, floats = watched(source)
    return tree, [(node, node.value) for node in floats]


def _nudged_prose(part: Part, nudge: _Nudge) -> Part:
    def nudged_tag(tag: re.Match[str]) -> str:
        return _DECIMAL.sub(lambda found: repr(nudge(float(found[0]))), tag[0])

    return part | {"template": TAG.sub(nudged_tag, part["template"])}


def _nudge_arguments(control: Control, nudge: _Nudge) -> None:
    if isinstance(control, Slider):
        vars(control)["argument"] = nudge
    elif isinstance(control, Choice):  # its options were nudged as they were imported
        vars(control)["argument"] = lambda value: control.find(str(value))


@cache
def _rounding() -> tuple[Callable[[int], int], tuple[int, int]]:
    set_rounding = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fesetround
    modes = next((pair for pair in ROUNDING_MODES if set_rounding(pair[0]) == 0), (0, 0))
    set_rounding(0)
    return set_rounding, modes


def _clear_caches() -> None:
    """What was worked out a hair off must not turn up on a page."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("companion.core.numbers", "companion.core.plot.")):
            for member in vars(module).values():
                getattr(member, "cache_clear", int)()
