"""Means of skewed data are nearly normal. The function is as one writes it for `interact`."""

import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

from companion import LogSlider, View, illustration


@illustration(n=LogSlider("Waits in each sample, $n$", 2, 100, per_decade=6))
def sample_means(n: int = 5) -> View:
    means = np.random.default_rng(1).exponential(size=(4000, n)).mean(axis=1)
    z, grid = (means - 1) * np.sqrt(n), np.linspace(-4, 4, 100)

    plt.figure(figsize=(7, 5))
    plt.hist(z, bins=np.linspace(-4, 4, 33), density=True, color="#6d6dd6", label="4,000 means")
    plt.plot(grid, stats.norm.pdf(grid), "k--", label=r"$\mathcal{N}(0, 1)$")
    plt.xlabel(r"$\sqrt{n}\,(\bar{x} - \mu) / \sigma$")
    plt.ylabel("density")
    plt.xlim(-4, 4)
    plt.ylim(0, 0.6)
    plt.gca().spines[["top", "right"]].set_visible(False)
    plt.legend(frameon=False)
    plt.show()
    return View(plt.gcf(), skew=stats.skew(means), expected=2 / np.sqrt(n))
