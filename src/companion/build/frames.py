"""Frames rendered ahead, on the finest grid of settings that fits a budget of bytes."""

import itertools
import json
import math
from collections.abc import Iterable
from functools import cache

import deflate

from companion.core.controls import State, Value, spell
from companion.core.slide import Frame, Slide

SLIDE_BYTES = 140_000
LAB_PART_BYTES = 60_000  # a lab loads the frames of all its parts
MAX_FRAMES = 400  # bounds the build's time, where frames are small
SHARING = 0.7  # frames compress together, but n times as many take at least n to this power

FrameGrid = dict[str, list[Value]]


def frames_file(slide: Slide, budget: int, wanted: State) -> bytes:
    """Gzipped lines of JSON, on a grid that holds the default and the `wanted` setting.

    The first line has the grid, and the order of the frames that follow. The page uses each as it
    arrives, so those that one move can reach come first.

    Refines whichever control has the fewest values, until none can be refined. Those that turn
    the view come last, and one that only follows another part's stays at its default.
    """
    controls, defaults = slide.illustration.controls, slide.illustration.defaults

    @cache
    def render(values: tuple[Value, ...]) -> Frame:
        return slide.render(dict(zip(controls, values, strict=True)))

    def is_far(values: tuple[Value, ...]) -> bool:
        return sum(value != defaults[name] for name, value in zip(grid, values, strict=True)) > 1

    def packed(grid: FrameGrid) -> bytes:
        settings = list(itertools.product(*grid.values()))
        order = sorted(range(len(settings)), key=lambda n: is_far(settings[n]))
        return as_file([index_of(grid, order), *(render(settings[n]) for n in order)])

    def including(name: str, values: list[Value]) -> FrameGrid:
        return {name: list(dict.fromkeys([*values, wanted[name]]))}

    grid: FrameGrid = {}
    for name, value in defaults.items():
        grid |= including(name, [value])
    finer = {name: [] if c.follows else c.grids(defaults[name]) for name, c in controls.items()}
    best = packed(grid)
    while refinable := [name for name in controls if finer[name] and len(best) < budget]:
        name = min(refinable, key=lambda each: (bool(controls[each].drag), len(grid[each])))
        trial = grid | including(name, finer[name].pop(0))
        count, growth = _count(trial), _count(trial) / _count(grid)
        may_fit = count <= MAX_FRAMES and len(best) * growth**SHARING <= budget
        if may_fit and len(data := packed(trial)) <= budget:
            grid, best = trial, data
        else:
            finer[name].clear()
    return best


def index_of(grid: FrameGrid, order: list[int]) -> dict[str, object]:
    return {
        "grid": {name: list(map(spell, values)) for name, values in grid.items()},
        "order": order,
    }


def as_file(lines: Iterable[object]) -> bytes:
    text = "".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in lines)
    return bytes(deflate.gzip_compress(text.encode(), 9))


def _count(grid: FrameGrid) -> int:
    return math.prod(map(len, grid.values()))
