"""One number for all that a setting shows, so that two Pythons can compare very many settings."""

from binascii import crc32
from struct import pack
from typing import Any

import numpy as np

from companion.core.controls import State
from companion.core.noise import TINY
from companion.core.plot.panel import Panel, Plate
from companion.core.plot.svg import svg
from companion.core.slide import Frame, Slide

_SCALARS = {float, int, bool, np.float64}
_SEQUENCES = {list, tuple}


def checksum(slide: Slide, state: State) -> tuple[int, Frame]:
    """Of the prose, which comes with it, and of all that the figure is laid out from.

    Laying it out would double the time. Frames that look alike may still differ in their checksums.
    """
    with slide.running(state):
        view = slide.illustration(**state)
        prose = slide.say(slide.bundle["parts"], slide.names(state, view))
        words = list(prose.values())
        panels = [*view.panels, *(panel for faces in view.faces for panel in faces.panels)]
        digits = [_digits(panel, words) for panel in panels]
    return crc32(b"".join([*digits, "\0".join(words).encode(errors="replace")])), prose


def _digits(panel: Plate, words: list[str]) -> bytes:
    """The panel's numbers, to seven digits. Its text is added to `words`."""
    if not isinstance(panel, Panel):
        return svg(panel.lay_out()).encode(errors="replace")
    numbers: list[float] = []
    waiting: list[Any] = [panel]
    for item in waiting:
        for part in item if type(item) in _SEQUENCES else vars(item).values():
            kind = type(part)
            if kind is str:
                words.append(part)
            elif kind in _SEQUENCES:
                if part and type(part[-1]) in _SCALARS:
                    numbers += part
                else:
                    waiting.append(part)
            elif kind in _SCALARS:
                numbers.append(part)
            elif kind.__module__.startswith("companion.core.plot"):
                waiting.append(part)
            elif kind is np.ndarray:
                numbers += part.ravel().tolist()
            elif part is None or kind is range or kind.__module__ == "numpy":
                words.append(str(part))
            else:  # a mark of the author's own, which may compute as it draws
                return svg(panel.lay_out()).encode(errors="replace")
    array = np.frombuffer(bytearray(pack(f"{len(numbers)}d", *numbers)))
    if not (panel.x.log or panel.y.log):
        (x0, x1), (y0, y1) = panel.x.range, panel.y.range
        array[abs(array) < TINY * min(x1 - x0, y1 - y0)] = 0  # what rounding left of a zero
    # Through the bits, since float32 has no room for very large or very small numbers.
    return bytes(((array.view(np.int64) + (1 << 28)) >> 29).tobytes())
