"""What all marks share, and the checks on an author's coordinates."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from companion.core.numbers import require_finite
from companion.core.plot.canvas import Canvas
from companion.core.plot.shapes import TONES, Path, Point, Shape, Style, Tone
from companion.core.problems import Problem, suggest

Option = TypeVar("Option")

MAX_POINTS = 100_000
_PLAIN = {int, float, np.float64}
FILLS: dict[str, Style] = {"tint": "area", "solid": "solid", "none": "rule"}
WEIGHTS: dict[str, Style] = {
    "wide": "wide",
    "bold": "bold",
    "full": "line",
    "thin": "thin",
    "guide": "guide",
    "hair": "grid",
}


class Mark:
    """`key` is an entry in the panel's legend; `margin_label` needs room right of the axes.
    `handles` names the controls that it has a handle for, and `buttons` the values that it offers
    of any."""

    key = ""
    margin_label = ""
    handles: tuple[str, ...] = ()
    buttons: tuple[tuple[str, str], ...] = ()
    style: Style = "line"

    def __init__(self, tone: Tone) -> None:
        self.tone = known_tone(tone)

    def reach(self) -> tuple[ArrayLike, ArrayLike]:
        """The x and y values that an automatic axis must cover."""
        raise NotImplementedError

    def extent(self) -> tuple[ArrayLike, ArrayLike]:
        """The same, without any margin."""
        return self.reach()

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def leaves(self) -> list["Mark"]:
        """Itself, or the marks in a group."""
        return [self]

    def legend(self) -> list[tuple[Callable[[float, float], Shape], str]]:
        return [(self.swatch, self.key)]

    def swatch(self, x: float, y: float) -> Shape:
        return Path(((x - 6, y, x + 6, y),), self.tone, self.style)


def flattened(items: Iterable[Mark | Iterable[Mark]], owner: str) -> list[Mark]:
    marks: list[Mark] = []
    for item in items:
        marks += [item] if isinstance(item, Mark) or not isinstance(item, Iterable) else item
    if not all(isinstance(mark, Mark) for mark in marks):
        raise Problem(f"{owner} takes marks", "Give it marks, such as plot.line(x, y), or lists.")
    return marks


def filling(fill: str | float) -> tuple[Style, float | None]:
    """A fill by name, or a share of the tone from 0 to 1; and that share, if there is one."""
    if isinstance(fill, str):
        return one_of("fill", fill, FILLS), None
    # The nudge keeps rounding error from choosing between two shades.
    return "shaded", int(100 * min(max(point((fill, 0))[0], 0), 1) + 0.01) / 100


def known_tone(tone: Tone) -> Tone:
    if tone not in TONES:
        raise Problem(f"there is no tone '{tone}'", suggest(str(tone), TONES))
    return tone


def one_of(kind: str, name: str, options: Mapping[str, Option]) -> Option:
    if name not in options:
        raise Problem(f"there is no {kind} '{name}'", suggest(str(name), options))
    return options[name]


def numbers(values: Any, dimensions: int, expected: str) -> Any:
    """Nested lists of floats. Marks are small, and numpy's cost per call would outweigh them."""
    if dimensions == 1:  # for one plain number or a short list of them, numpy is only in the way
        if type(values) in _PLAIN and math.isfinite(values):
            return float(values)
        if (
            type(values) in (list, tuple)
            and len(values) < 9
            and _PLAIN.issuperset(map(type, values))
        ):
            listed = list(map(float, values))
            if math.isfinite(sum(listed)):
                return listed
    array = np.asarray(values)
    if array.dtype.kind in "cUS":
        raise Problem(
            f"a coordinate is {'complex' if array.dtype.kind == 'c' else 'text'}",
            "Plot real numbers. To name positions, use plot.axis(..., ticks={0: 'name'}).",
        )
    if array.ndim > dimensions or (dimensions == 2 and (array.ndim < 2 or not array.size)):
        raise Problem(f"cannot draw numbers of shape {array.shape}", f"Give {expected}.")
    if array.size > MAX_POINTS:
        raise Problem(f"a mark has over {MAX_POINTS:,} numbers", "Plot a sample of them.")
    array = array.astype(float, copy=False)
    listed = array.tolist()
    total = sum(map(sum, listed)) if array.ndim == 2 else sum(listed) if array.ndim else listed
    if not math.isfinite(total):
        require_finite("a coordinate", array)
    return listed


def columns(x: ArrayLike, y: ArrayLike) -> tuple[list[float], list[float]]:
    """Two lists of one length; a single number is repeated to match."""
    xs, ys = numbers(x, 1, "a flat list"), numbers(y, 1, "a flat list")
    if isinstance(xs, float):
        xs = [xs] * (1 if isinstance(ys, float) else len(ys))
    if isinstance(ys, float):
        ys = [ys] * len(xs)
    if len(xs) != len(ys):
        raise Problem(f"x has {len(xs)} numbers and y has {len(ys)}", "Give both one length.")
    return xs, ys


def point(pair: Any) -> Point:
    try:
        x, y = pair.tolist() if isinstance(pair, np.ndarray) else pair
    except (TypeError, ValueError):
        raise Problem("a point needs two numbers", "Write (x, y).") from None
    if not math.isfinite(x + y):
        require_finite("a coordinate", (x, y))
    return float(x), float(y)
