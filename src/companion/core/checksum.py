"""One number for all that a setting shows, so that two Pythons can compare very many settings."""

from binascii import crc32
from typing import Any

import numpy as np

from companion.core.controls import State
from companion.core.noise import TINY
from companion.core.plot.panel import Panel
from companion.core.plot.svg import svg
from companion.core.slide import Slide

_SCALARS = {float, int, np.float64}


def checksum(slide: Slide, state: State) -> int:
    """Of the prose, and of all that the figure is laid out from. Laying it out would double the
    time. Rounding may still give two checksums for frames that a reader could not tell apart."""
    view = slide.view(state)
    names = slide.names(state, view)
    with slide.running(state):
        words = list(slide.say(slide.bundle["parts"], names).values())
        total = 0
        for panel in (*view.panels, *(panel for faces in view.faces for panel in faces.panels)):
            total = crc32(_digits(panel, words), total)
    return crc32("\0".join(words).encode(errors="replace"), total)


def _digits(panel: Panel, words: list[str]) -> bytes:
    """The panel's numbers, to seven digits. Its text is added to `words`."""
    numbers: list[float] = []
    waiting: list[Any] = [panel]
    for item in waiting:
        kind = type(item)
        if kind is str:
            words.append(item)
        elif kind in _SCALARS or kind is bool:
            numbers.append(item)
        elif kind is list or kind is tuple:
            is_flat = item and type(item[0]) in _SCALARS and type(item[-1]) in _SCALARS
            (numbers if is_flat else waiting).extend(item)
        elif kind is np.ndarray:
            numbers += item.ravel().tolist()
        elif kind.__module__.startswith("companion.core.plot"):
            waiting += vars(item).values()
        elif kind is range or kind.__module__ == "numpy":
            words.append(str(item))
        else:  # a mark of the author's own, which may compute as it draws
            return svg(panel.lay_out()).encode(errors="replace")
    array = np.array(numbers, float)
    if not (panel.x.log or panel.y.log):
        (x0, x1), (y0, y1) = panel.x.range, panel.y.range
        array[abs(array) < TINY * min(x1 - x0, y1 - y0)] = 0  # what rounding left of a zero
    # Through the bits, since float32 has no room for very large or very small numbers.
    return bytes(((array.view(np.int64) + (1 << 28)) >> 29).tobytes())
