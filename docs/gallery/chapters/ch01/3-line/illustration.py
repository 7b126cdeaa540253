"""The least-squares line through ten fixed points and two loose ones."""

import numpy as np
import pandas as pd

from companion import Equal, Point, View, data_file, illustration, plot

SEEDLINGS = pd.read_csv(data_file("seedlings.csv"))
FIXED, Pair = SEEDLINGS[["light", "height"]].to_numpy(), tuple[int, int]


@illustration(
    a=Point("Point A", x=(1, 5), y=(1, 15, 2)),
    b=Point("Point B", x=(7, 11), y=(1, 15, 2)),
)
def least_squares(a: Pair = (2, 9), b: Pair = (11, 7)) -> View:
    x, y = np.vstack([FIXED, a, b]).T
    line, without = np.polyfit(x, y, 1), np.polyfit(FIXED[:, 0], FIXED[:, 1], 1)
    fitted, ends = np.polyval(line, x), np.array([0, 12])
    scatter = plot.panel(
        [plot.line([at, at], gap, "broken", weight="thin") for at, *gap in np.c_[x, y, fitted]],
        plot.line(ends, np.polyval(without, ends), "before"),
        plot.line(ends, np.polyval(line, ends), "after"),
        plot.dots(x, y, size=3.5),
        [plot.handle(name, label=name.upper()) for name in "ab"],
        x=plot.axis(0, 12, "hours of light a day"),
        y=plot.axis(0, 16, "height (cm)", ticks=range(0, 17, 4)),
        size=(340, 270),
    )
    return View(scatter, slope=line[0], fixed_slope=without[0], residuals=y - fitted)


@least_squares.law
def the_residuals_add_up_to_zero(a: Pair, b: Pair) -> Equal:
    return Equal(least_squares(a=a, b=b).values["residuals"].sum().round(9), 0)
