from functools import lru_cache
from itertools import pairwise

from numpy.typing import ArrayLike

from companion.core.noise import denoised
from companion.core.numbers import real
from companion.core.plot import mark
from companion.core.plot.canvas import Canvas
from companion.core.plot.shapes import Box, Label, Path, Point, Run, Tone

# Dark enough to show a pattern, light enough to read a number on.
DARKEST_PERCENT = 55
LARGEST_REMEMBERED = 256  # cells


class Cells(mark.Mark):
    """A matrix, row 0 on top, shaded by size up to `limit`. `at` is its top left."""

    def __init__(
        self,
        matrix: ArrayLike,
        tone: Tone = "ink",
        *,
        at: ArrayLike = (0, 0),
        limit: float | None = None,
        numbers: bool = True,
        cell: ArrayLike = (1, 1),
    ) -> None:
        super().__init__(tone)
        rows = mark.numbers(matrix, 2, "rows of numbers")
        self.rows = tuple(tuple(map(denoised, row)) for row in rows)
        self.at, self.cell = mark.point(at), mark.point(cell)
        self.limit = abs(float(limit or max(max(map(abs, row)) for row in self.rows)))
        self.numbers = numbers

    def reach(self) -> tuple[ArrayLike, ArrayLike]:
        (x, y), (width, height) = self.at, self.cell
        return (x, x + width * len(self.rows[0])), (y - height * len(self.rows), y)

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows
        corner = canvas.point(*self.at)
        cell = self.cell[0] * canvas.x_scale, self.cell[1] * -canvas.y_scale
        grid = _remembered if len(rows) * len(rows[0]) <= LARGEST_REMEMBERED else _grid
        shapes, labels = grid(rows, corner, cell, self.tone, self.limit)
        canvas.shapes += shapes
        canvas.fixed_labels += labels if self.numbers else []


def _grid(
    rows: tuple[tuple[float, ...], ...],
    corner: Point,
    cell: Point,
    tone: Tone,
    limit: float,
) -> tuple[list[Path], list[Label]]:
    xs = [corner[0] + column * cell[0] for column in range(len(rows[0]) + 1)]
    ys = [corner[1] + row * cell[1] for row in range(len(rows) + 1)]
    shades: dict[int, list[Run]] = {}
    labels = []
    for (y0, y1), row in zip(pairwise(ys), rows, strict=True):
        for (x0, x1), value in zip(pairwise(xs), row, strict=True):
            text = real(value)
            ink: Tone = "faint" if text == "0" else "ink"
            labels.append(Label((x0 + x1) / 2, (y0 + y1) / 2, text, ink, "middle", "number"))
            if text != "0":
                # The nudge keeps rounding error from choosing between two shades.
                shade = int(DARKEST_PERCENT * min(abs(value) / limit, 1) + 0.01)
                shades.setdefault(shade, []).append((x0, y0, x1, y0, x1, y1, x0, y1))
    paper = Path((Box(*corner, xs[-1], ys[-1]).outline(),), tone, "paper", closed=True)
    fills = [Path(tuple(runs), tone, "cell", True, shade / 100) for shade, runs in shades.items()]
    return [paper, *fills], labels


# A grid is the costliest mark to lay out, and most stay as they are from frame to frame.
_remembered = lru_cache(maxsize=128)(_grid)
