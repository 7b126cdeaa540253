"""Keeps pyplot's global state from passing between slides, or between two settings of one."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import matplotlib
from matplotlib._pylab_helpers import Gcf


def current_style() -> Any:
    style = dict.copy(matplotlib.rcParams)
    del style["backend"]
    return style


def take_style() -> Any:
    """What a slide's imports have set. The next slide starts afresh."""
    style = current_style()
    matplotlib.rc_file_defaults()
    return style


@contextmanager
def drawing_in(style: Any) -> Iterator[None]:
    """`plt.show()` does nothing here, and the figures that are opened are closed after."""
    pyplot: Any = sys.modules.get("matplotlib.pyplot", SimpleNamespace(show=None))
    show, figures, before = pyplot.show, set(Gcf.figs), current_style()
    dict.update(matplotlib.rcParams, style)  # rc_context would check each again, at every setting
    pyplot.show = lambda *_, **__: None
    try:
        yield
    finally:
        pyplot.show = show
        dict.update(matplotlib.rcParams, before)
        for number in set(Gcf.figs) - figures:
            Gcf.destroy(number)
