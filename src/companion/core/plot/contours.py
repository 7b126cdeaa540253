from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from companion.core.numbers import printed
from companion.core.plot.canvas import Canvas
from companion.core.plot.mark import Mark, numbers
from companion.core.plot.shapes import Label, Path, Tone
from companion.core.problems import Problem

Corner = tuple[int, int]
Edge = tuple[Corner, Corner]
Curve = tuple[list[float], list[float]]
Row = tuple[float, ...]


class Contours(Mark):
    """Where `z` equals each of `levels`. `z[j][i]` is the height at `x[i]`, `y[j]`."""

    def __init__(
        self,
        x: ArrayLike,
        y: ArrayLike,
        z: ArrayLike,
        levels: ArrayLike,
        tone: Tone = "faint",
        *,
        numbers: bool = False,
    ) -> None:
        super().__init__(tone)
        self.x, self.y, self.levels = map(_row, (x, y, levels))
        self.z = _heights(z)
        if (len(self.z), len(self.z[0])) != (len(self.y), len(self.x)):
            cause = f"z has shape {np.shape(z)}, for {len(self.x)} x and {len(self.y)} y"
            raise Problem(cause, "Give flat x and y, and z = f(*np.meshgrid(x, y)).")
        self.numbers = [printed(level) if numbers else "" for level in self.levels]

    def reach(self) -> tuple[ArrayLike, ArrayLike]:
        return self.x, self.y

    def draw(self, canvas: Canvas) -> None:
        traced = _traced(self.x, self.y, self.z, self.levels)
        for number, curves in zip(self.numbers, traced, strict=True):
            runs = [canvas.run(*curve) for curve in curves]
            canvas.shapes.append(Path(tuple(runs), self.tone, "rule"))
            points = [at for run in runs for at in zip(run[::2], run[1::2], strict=True)]
            inside = [at for at in points if canvas.shows(at) and _clear(canvas, at)]
            if number and inside:  # at its top, where a curve is level with its text
                x, y = min(inside, key=lambda at: (round(at[1], 3), round(at[0], 3)))
                canvas.loose_labels.append(Label(x, y, number, self.tone))


def _clear(canvas: Canvas, at: tuple[float, float]) -> bool:
    left, top, right, bottom = canvas.area
    return left + 14 < at[0] < right - 14 and top + 7 < at[1] < bottom - 7


def _row(values: ArrayLike) -> Row:
    return tuple(numbers(np.atleast_1d(values), 1, "a flat list"))


def _heights(z: ArrayLike) -> tuple[Row, ...]:
    return tuple(map(tuple, numbers(z, 2, "rows of heights")))


@lru_cache(maxsize=8)  # the landscape mostly stays as it is, while something moves over it
def _traced(x: Row, y: Row, z: tuple[Row, ...], levels: Row) -> list[list[Curve]]:
    def crossing(edge: Edge, level: float) -> tuple[float, float]:
        (j, i), (v, u) = edge
        share = min(max((level - z[j][i]) / (z[v][u] - z[j][i]), 0), 1)
        return x[i] + share * (x[u] - x[i]), y[j] + share * (y[v] - y[j])

    heights, traced = np.array(z), []
    for level in levels:
        # Nudged, so that rounding error cannot choose the side of a corner that is on the level.
        chains = _chains(heights - level - 1e-9 * (abs(level) or abs(heights).max()))
        points = [[crossing(edge, level) for edge in chain] for chain in chains]
        traced.append([([p[0] for p in each], [p[1] for p in each]) for each in points])
    return traced


def _chains(excess: np.ndarray) -> Iterator[list[Edge]]:
    """Marching squares: each curve as the edges of the grid that it crosses, in order."""
    above = (excess > 0).astype(int)
    count = above[:-1, :-1] + above[:-1, 1:] + above[1:, 1:] + above[1:, :-1]
    following: dict[Edge, Edge] = {}
    for j, i in np.argwhere(count % 4).tolist():
        corners = [(j, i), (j, i + 1), (j + 1, i + 1), (j + 1, i)]
        sides = zip(corners, [*corners[1:], corners[0]], strict=True)
        cut = [((min(a, b), max(a, b)), above[a]) for a, b in sides if above[a] != above[b]]
        # At a saddle, the middle of the square says which corners are joined.
        turn = 1 if excess[j : j + 2, i : i + 2].sum() > 0 else -1
        for index, (edge, leaves_the_high_side) in enumerate(cut):
            if leaves_the_high_side:
                following[edge] = cut[(index + turn) % len(cut)][0]
    ends = set(following.values())
    for start in sorted(following, key=lambda edge: edge in ends):  # open curves first
        chain = [start]
        while chain[-1] in following:
            chain.append(following.pop(chain[-1]))
        if len(chain) > 1:
            yield chain
