"""Grid lines, rules and tick labels. They hold still, so each set is laid out only once."""

from functools import lru_cache
from itertools import pairwise

from companion.core.plot.axis import Axis
from companion.core.plot.canvas import Canvas, LogCanvas
from companion.core.plot.labels import ROW, extent
from companion.core.plot.shapes import Box, Label, Path, Run

SQUEEZE = 2.5  # a label's box is larger than its letters
GAP = 18  # between numbers that have spaces of their own, as 2 × 10⁻⁸ does


def canvas_for(area: Box, x: Axis, y: Axis) -> Canvas:
    if x.log or y.log:
        return LogCanvas(area, x.range, y.range, (x.log, y.log))
    return Canvas(area, x.range, y.range)


@lru_cache(maxsize=32)
def draw_axes(area: Box, x: Axis, y: Axis, equal: bool) -> tuple[list[Path], list[Label]]:
    """Grid lines cross the axis that is measured: y, unless its ticks are names."""
    canvas = canvas_for(area, x, y)
    left, top, right, bottom = area
    up: list[Label] = []
    along: list[Label] = []
    grid: list[Run] = []
    rules: list[Run] = []
    for at, text in y.ticks:
        level = canvas.point(0, at)[1]
        up.append(Label(left - 7, level, text, "faint", "end", "tick"))
        if not y.named:
            grid.append((left, level, right, level))
    for at, text in x.ticks:
        across = canvas.point(at, 0)[0]
        along.append(Label(across, bottom + 13, text, "faint", "middle", "tick"))
        if equal or y.named:
            grid.append((across, top, across, bottom))
        elif not x.named:
            rules.append((across, bottom, across, bottom + 4))

    labels = _thinned(up) + _thinned(along)
    zero_x, zero_y = canvas.point(0, 0)
    if (equal or y.named) and left <= zero_x <= right:
        rules.append((zero_x, top, zero_x, bottom))
    if not y.named:
        baseline = zero_y if top <= zero_y <= bottom else bottom
        rules.append((left, baseline, right, baseline))
    if x.label:
        level = bottom + 12 + ROW * bool(x.ticks)
        labels.append(Label((left + right) / 2, level, x.label, "faint", "middle", "tick"))
    if y.label:
        labels.append(Label(1, top - ROW + 1, y.label, "faint", "start", "tick"))
    return [Path(tuple(grid), "faint", "grid"), Path(tuple(rules), "faint", "rule")], labels


def _thinned(ticks: list[Label]) -> list[Label]:
    """Every one if they have room, or else every second, and so on."""
    boxes = sorted(map(extent, ticks), key=lambda box: box.left + box.right + box.top)
    gap = GAP * any(" × 10" in tick.text for tick in ticks)
    for stride in range(1, len(ticks)):
        pairs = pairwise(boxes[::stride])
        overlaps = (min(a.right + gap - b.left, a.bottom - b.top) for a, b in pairs)
        if max(overlaps) < SQUEEZE:
            return [tick for tick in ticks if extent(tick) in boxes[::stride]]
    return ticks[:1]
