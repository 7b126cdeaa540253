"""A confidence level is a promise about many intervals, and about no single one."""

import numpy as np
from scipy import stats

from companion import Choice, Seed, View, illustration, plot

STUDIES, SIZE, TRUTH = 40, 8, 10


@illustration(
    level=Choice("Confidence (%)", [50, 80, 95, 99]),
    seed=Seed("Seed", "Run forty new studies", count=25),
)
def coverage(level: int = 95, seed: int = 0) -> View:
    samples = np.random.default_rng(seed).normal(TRUTH, 2, (STUDIES, SIZE))
    means, errors = samples.mean(axis=1), stats.sem(samples, axis=1)
    reach = stats.t.ppf(0.5 + level / 200, SIZE - 1) * errors
    missed = abs(means - TRUTH) > reach
    marks: list[plot.Mark] = [plot.line([0, STUDIES + 1], TRUTH, "kept", label=r"$\mu$")]
    for k, (mean, half, miss) in enumerate(zip(means, reach, missed, strict=True), start=1):
        tone: plot.Tone = "broken" if miss else "before"
        weight = "bold" if miss else "thin"
        marks.append(
            plot.moving(k, plot.line([k, k], [mean - half, mean + half], tone, weight=weight))
        )
    intervals = plot.panel(
        marks,
        plot.dots(np.arange(1, STUDIES + 1), means, size=2.2),
        x=plot.axis(0, STUDIES + 1, "study", ticks=[1, 10, 20, 30, 40]),
        y=plot.axis(4, 16, r"$\bar{x}$ and its interval", ticks=range(4, 17, 2)),
        size=(340, 250),
    )
    return View(intervals, missed=missed.sum(), width=2 * reach.mean())
