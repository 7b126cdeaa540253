"""The raw and averaged measurement in every direction, the same unrolled, and the four copies.

Values are drawn as shares of the raw ones' range, so that the shape shows at every radius.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from companion import Array, plot, printed

from ..drawing import around, dial, stage, through
from ..turns import QUARTER_TURNS

SWEEP = np.arange(0, 360.5, 0.5)  # fine enough to find the top of a reader's own function
DRAWN, HALF = slice(None, None, 6), slice(None, 361, 6)
DIRECTIONS = around(SWEEP[DRAWN], 1)
LONGEST, RAIL = 136, 154
TURNS = np.array(QUARTER_TURNS)
HANDLE = dial("angle", np.arange(0, 181, 9), RAIL)[1]
ANGLES = plot.axis(0, 180, "input angle", ticks=range(0, 181, 45), unit="°")
COPIES = plot.axis(-45, 315, "copy turned back by", ticks=QUARTER_TURNS, unit="°")
HEIGHTS = plot.axis(0, 1.16, ticks=[])


@dataclass(frozen=True, eq=False)
class Sweep:
    """The raw and averaged measurement at each angle of `SWEEP`, and the marks that they make."""

    raws: Array
    means: Array

    @cached_property
    def _range(self) -> tuple[float, float]:
        low = min(float(self.raws.min()), 0)
        return low, max(float(self.raws.max()), 0) - low or 1

    def share(self, values: ArrayLike) -> Array:
        return np.asarray(np.subtract(values, self._range[0]) / self._range[1])

    @cached_property
    def zero(self) -> float:
        """Its share is more than 0 if a reader's function goes negative."""
        return float(self.share(0))

    @cached_property
    def rings(self) -> tuple[list[plot.Mark], Array]:
        """With a place on the average, for its name."""
        raw, mean = (
            DIRECTIONS * LONGEST * self.share(v)[DRAWN, None] for v in (self.raws, self.means)
        )
        zero = DIRECTIONS * LONGEST * self.zero
        level = [through(zero, "ink", "hair"), plot.text(zero[100], "0", side=(1, -1))]
        return [
            plot.circle((0, 0), RAIL, "faint"),
            *(level if self.zero else []),
            plot.polygon(raw, "before"),
            plot.polygon(mean, "kept"),
            through(mean, "kept"),
            plot.text(raw[24], "raw", "before", side=(1, 1)),
        ], mean[70]

    @cached_property
    def unrolled(self) -> list[plot.Mark]:
        x, means, heights = SWEEP[HALF], self.means[SWEEP <= 180], self.share(self.means[HALF])
        dip, crest = means.round(9).argmin(), 1 + means[1:].round(9).argmax()  # not at an end
        return [
            *([plot.line([0, 180], self.zero, label="0", weight="guide")] if self.zero else []),
            # The curve's ends are level, so closing it shades how far it falls short of a line.
            plot.polygon(np.column_stack([x, heights]), "broken"),
            plot.line(x, self.share(self.raws[HALF]), "before", label="raw"),
            plot.line(x, heights, "kept", label="average"),
            self._name("top", crest),
            self._name("dip", dip),
        ]

    def _name(self, name: str, index: np.intp) -> plot.Mark:
        """On the side of the average that the raw curve is not."""
        mean, raw = self.means[index], self.raws[index]
        at, side = (SWEEP[index], self.share(mean)), "below" if raw > mean - 1e-9 else "above"
        tone: plot.Tone = "kept" if name == "top" else "broken"
        return plot.text(at, f"{name} {printed(mean)}", tone, side=side)


def spokes(sweep: Sweep, angle: int, radius: float, values: Array, mean: Array) -> plot.Panel:
    ways, (rings, on_the_average) = around(angle - TURNS, 1), sweep.rings
    tips, ends = ways * LONGEST * sweep.share(values)[:, None], RAIL * ways
    middles, feet = (ways * LONGEST * share for share in (sweep.share(mean), sweep.zero))
    each = list(zip(tips.tolist(), ends.tolist(), values.tolist(), strict=True))
    return stage(
        rings,
        [plot.line((x, a), (y, b), "faint", weight="guide") for (x, y), (a, b), _ in each],
        [through(spoke, "after", "bold") for spoke in zip(feet, tips, strict=True)],
        plot.dots(ends[:, 0], ends[:, 1], "before", size=4),
        plot.dots(middles[:, 0], middles[:, 1], "kept", size=4),
        plot.dots(tips[:, 0], tips[:, 1], "after", size=5.5),
        [plot.text(tip, v, "after", side=(a - b, a + b), style="bold") for tip, (a, b), v in each],
        HANDLE,
        plot.text(ends[0], f"input {angle}°", side=(1, 1) if angle <= 90 else (-1, 1)),
        plot.text(on_the_average, f"average {printed(mean)}", "kept", side=(-1, -1), style="bold"),
        plot.text((-170, -160), f"radius {printed(radius)}, scaled to fit", "faint", side="right"),
        sets="angle",
    )


def curves(sweep: Sweep, angle: int, raw: Array, both: list[Array]) -> plot.Panel:
    """`both` are the averages at this angle and a quarter turn on."""
    angles, levels = [angle, angle + 90 if angle <= 90 else angle - 90], sweep.share(both).tolist()
    return plot.panel(
        [plot.line(at, [0, levels[0]], "faint", weight="guide") for at in angles],
        sweep.unrolled,
        plot.arrow((angles[0], 0.1), (angles[1], 0.1), "kept", weight="thin"),
        plot.text((sum(angles) / 2, 0.11), "a quarter turn", "kept", side="above"),
        plot.dots(angle, float(sweep.share(raw)), "before"),
        plot.dots(angles, levels, "kept"),
        title="The same curves, unrolled",
        x=ANGLES,
        y=HEIGHTS,
        sets="angle",
    )


def bars(sweep: Sweep, values: Array, mean: Array) -> plot.Panel:
    heights = (sweep.share(values) - sweep.zero).tolist()
    return plot.panel(
        plot.bars(QUARTER_TURNS, heights, "after", width=0.5),
        plot.line([-45, 315], float(sweep.share(mean)) - sweep.zero, "kept", label="average"),
        [
            plot.text((turn, height), value, "after", side="below" if height < 0 else "above")
            for turn, height, value in zip(QUARTER_TURNS, heights, values.tolist(), strict=True)
        ],
        title="The four turned copies",
        x=COPIES,
        y=plot.axis(-sweep.zero - 0.16 * bool(sweep.zero), 1.16 - sweep.zero, ticks=[]),
    )
