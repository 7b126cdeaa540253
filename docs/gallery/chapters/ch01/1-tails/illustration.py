"""The two-sided p-value is the area in both tails of Student's t."""

import numpy as np
from scipy import stats

from companion import Checkbox, Choice, Equal, Slider, View, illustration, plot

X = np.linspace(-4.5, 4.5, 121)


@illustration(
    t=Slider("Observed statistic $t$", 0, 4, step=0.1),
    df=Choice(r"Degrees of freedom $\nu$", [2, 4, 9, 29]),
    normal=Checkbox("Compare with the normal curve"),
)
def tails(t: float = 2.0, df: int = 4, normal: bool = True) -> View:
    density, beyond = stats.t(df).pdf, np.linspace(t, X[-1], 30)
    p, normal_p = 2 * stats.t.sf(t, df), 2 * stats.norm.sf(t)
    curve = plot.panel(
        [plot.area(side * beyond, density(beyond), "after", fill=0.55) for side in (-1, 1)],
        [plot.line(X, stats.norm.pdf(X), "before")] * normal,
        plot.line(X, density(X), "after"),
        plot.line([t, t], [0, 0.2], "faint", weight="guide"),
        plot.handle("t", [0, 4], [0.2, 0.2], label=f"$t$ = {t:g}"),
        x=plot.axis(-4.5, 4.5, "the statistic $t$", ticks=range(-4, 5, 2)),
        y=plot.axis(0, 0.42, r"density $f_\nu(t)$"),
        size=(340, 250),
        sets="t",
    )
    return View(curve, p=p, normal_p=normal_p, critical=stats.t.isf(0.025, df))


@tails.law
def the_tails_and_the_middle_add_up_to_one(t: float, df: int) -> Equal:
    return Equal(2 * stats.t.sf(t, df) + stats.t.cdf(t, df) - stats.t.cdf(-t, df), 1)
