"""A chi-squared test of whether two ways of sorting the same seeds are independent."""

import numpy as np
import pandas as pd
from scipy import stats

from companion import Array, Slider, View, illustration, plot

SOWN, DRY = 50, 27


def tray(name: str, sprouted: int, left: int, tone: plot.Tone) -> list[plot.Mark]:
    y, x = np.divmod(np.arange(SOWN), 5)
    return [
        plot.dots(left + x[:sprouted], y[:sprouted], tone, size=9),
        plot.dots(left + x[sprouted:], y[sprouted:], "faint", size=2.5),
        plot.text((left + 2, 10.1), f"{name}: {sprouted} came up", tone),
    ]


@illustration(soaked=Slider("Soaked seeds that sprout, of 50", 15, 48))
def contingency(soaked: int = 38) -> View:
    rows = {"soaked": (soaked, SOWN - soaked), "dry": (DRY, SOWN - DRY)}
    counts = pd.DataFrame.from_dict(rows, "index", columns=["sprouted", "failed"])
    test = stats.chi2_contingency(counts, correction=False)
    expected: Array = test.expected_freq
    trays = *tray("soaked", soaked, 0, "after"), *tray("dry", DRY, 7, "ink")
    return View(
        plot.panel(trays, x=(-1, 12), y=(-0.6, 10.6), equal=True, axes=False),
        plot.table(counts, title="Observed, $O$", tones={(0, 0): "after"}),
        plot.table(expected, columns=counts.columns, rows=rows, title="Expected by luck, $E$"),
        chi2=test.statistic,
        p=test.pvalue,
        expected=expected,
    )
