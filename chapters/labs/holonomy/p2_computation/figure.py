"""The sum as a path of arrows, and the layer's diagram with the actual matrix at each node."""

from itertools import pairwise

import numpy as np

from companion import Array, plot, printed

from ..sheet import WIDTH, sheet

REACH, HEIGHT = 126, 296
STRIDE, GLYPH = 38, 24  # pixels from one token to the next, and across its small matrix
_ROUND = np.linspace(0, 2 * np.pi, 49)
RING = REACH * np.column_stack([np.cos(_ROUND), np.sin(_ROUND), 0 * _ROUND])


def path(arrows: Array) -> Array:
    """Laid head to tail: (n, 3) -> (n + 1, 3)."""
    return np.concatenate([np.zeros((1, 3)), arrows.cumsum(axis=0)])


def arrows(listed: Array, scanned: Array, ideal: Array | None) -> list[plot.Body]:
    """Each has the arrows of one way to the sum. The view is filled by those that are drawn."""
    paths = [path(each) for each in (listed, scanned, ideal) if each is not None]
    points = np.concatenate(paths)
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    scale = REACH / max(np.linalg.norm(points - centre, axis=1).max(), 1)
    steps, strides, *outline = [scale * (each - centre) for each in paths]
    # A level ring, and a stalk from it to each stride's end, show depth.
    stalks = np.concatenate([strides, strides * (1, 1, 0)])
    feet = [(k, k + len(strides)) for k in range(len(strides))]
    return [
        plot.wires(RING, "faint", paths=[range(49), (0, 24), (12, 36)], weight="hair"),
        plot.wires(
            stalks, "faint", paths=[*feet, range(len(strides), len(stalks))], weight="guide"
        ),
        *(plot.wires(each, "kept") for each in outline),
        *(plot.ray(*ends, "faint", weight="thin") for ends in pairwise(steps)),
        *(plot.ray(*ends, "after", weight="bold") for ends in pairwise(strides)),
        plot.beads(steps[:1], "before", size=5),
        plot.beads(steps[-1:], "kept", size=5),
    ]


def journey(bodies: list[plot.Body], yaw: int, pitch: int) -> plot.Panel:
    return sheet(
        plot.scene(bodies, yaw=yaw, pitch=pitch, at=(WIDTH / 2, HEIGHT / 2 - 10)),
        plot.text((0, HEIGHT - 8), "small arrows: selections", "faint", side="right"),
        plot.text((WIDTH, HEIGHT - 8), "long arrows: strides", "after", side="left"),
        height=HEIGHT,
    )


def _glyph(matrix: Array, x: float, y: float, tone: plot.Tone, size: float = GLYPH) -> plot.Mark:
    at, limit = (x - size / 2, y + size / 2), max(1, abs(matrix).max())
    return plot.cells(matrix, tone, at=at, limit=limit, numbers=False, cell=(size / 3, size / 3))


def _scanning(tokens: Array, M: Array, i: int) -> list[plot.Mark]:
    n, here = len(tokens), 6 + STRIDE * i
    marks: list[plot.Mark] = [plot.text((8, 232), "$X$"), plot.text((8, 178), "$M$")]
    for t in range(1, n + 1):
        tone: plot.Tone = "after" if t == i else "faint"
        x = 6 + STRIDE * t
        marks += [plot.text((x, 232), f"{tokens[t - 1]:02}", tone), _glyph(M[t - 1], x, 178, tone)]
    marks.append(plot.arrow((here, 222), (here, 194), "after", weight="thin"))
    marks.append(plot.text((here + (32 if i <= n / 2 else -32), 208), "$W_A$, $w_g$"))
    for end, side, name in ((1, -1, "L"), (n, 1, "R")):
        if end != i:
            tail, tip = 6 + STRIDE * end + side * GLYPH / 2, here + side * 16
            marks.append(plot.arrow((tail, 157), (tip, 157), "ink", weight="thin"))
            marks.append(plot.text(((tail + tip) / 2, 145), f"scan ${name}$"))
    return [
        *marks,
        plot.buttons(
            "token", 6 + STRIDE * np.arange(1, n + 1), 200, range(1, n + 1), size=(STRIDE, 80)
        ),
    ]


def diagram(
    tokens: Array, M: Array, left: Array, right: Array, F: Array, y: float, i: int
) -> plot.Panel:
    """`left` and `right` have L and R for each way to split the selection."""
    r, middle = len(left), 70
    marks = _scanning(tokens, M, i)
    for a in range(r):
        level = middle + 29 * ((r - 1) / 2 - a)
        factors = {f"$L_{a}$": left[a], "$M$": M[i - 1], f"$R_{r - 1 - a}$": right[a]}
        for x, (name, matrix) in zip((8, 71, 134), factors.items(), strict=True):
            tone: plot.Tone = "after" if name == "$M$" else "faint"
            marks += [plot.text((x, level), name), _glyph(matrix, x + 23, level, tone)]
        marks += [plot.text((x, level), "×", "faint") for x in (53, 116)]
    marks += [
        plot.arrow((176, middle), (206, middle), weight="thin"),
        plot.text((190, middle + 12), "add"),
        plot.text((229, middle + 29), "$F$", "kept"),
        _glyph(F, 229, middle, "kept", 36),
        plot.arrow((253, middle), (295, middle), weight="thin"),
        plot.text((273, middle + 13), r"$\alpha$, $W_o$"),
        plot.text((317, middle + 29), "$Y$"),
        plot.text((317, middle), printed(round(y, 2)), style="bold"),
    ]
    return sheet(marks, height=242)
