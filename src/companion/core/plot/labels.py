"""Direct labels, measured without a font."""

from functools import lru_cache

from companion.core.plot.shapes import Box, Label, Lettering, Point, Tone
from companion.core.plot.tex import SCRIPT_SIZE, spans

FONT_SIZE = 13
LINE_HEIGHT = 14
BASELINE = 4.2  # below the middle of a line of text
LARGE = 1.6
_STRETCH = {"strong": (1.06, 1.0), "large": (1.03 * LARGE, LARGE)}
ROW = 18  # a line of title, legend, ticks or axis name

# Advance widths of the figure face, in ems, rounded up by class.
_EMS = {
    **dict.fromkeys(" ,.:;'!|ijlI·", 0.26),
    **dict.fromkeys("()[]-/frt°²³", 0.36),
    **dict.fromkeys("₀₁₂₃₄₅₆₇₈₉ₒ⁻⁰¹⁴⁵⁶⁷⁸⁹", 0.42),
    **dict.fromkeys("0123456789−+=×aceksvxyz", 0.51),
    **dict.fromkeys("ABCDGHKNOPQRUVX", 0.66),
    **dict.fromkeys("mwMW%@", 0.84),
    **dict.fromkeys("\u0302\u0303\u0304\u0307\u0308\u20d7", 0),
    **dict.fromkeys("\u2009\u202f", 0.2),
}


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    return FONT_SIZE * sum(
        sum(map(_ems, span)) * (SCRIPT_SIZE if level else 1) for span, level in spans(text)
    )


def _ems(character: str) -> float:
    is_wide = "\u2000" <= character < "\U0001d400"  # beyond are the letters of mathematics
    return _EMS.get(character, 1.0 if is_wide else 0.58 if character > "\u2000" else 0.56)


def _size(text: str, style: Lettering) -> Point:
    wider, taller = _STRETCH.get(style, (1, 1))
    return text_width(text) * wider, LINE_HEIGHT * taller


@lru_cache(maxsize=1024)
def extent(label: Label) -> Box:
    width, height = _size(label.text, label.style)[:: -1 if abs(label.turn) == 90 else 1]
    left = label.x - width * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    return Box(left, label.y - height / 2, left + width, label.y + height / 2)


def beside(
    point: Point,
    direction: Point,
    distance: float,
    text: str,
    tone: Tone,
    style: Lettering = "label",
) -> Label:
    """A label that clears `point` along a unit `direction`, and glides as that direction turns."""
    (x, y), (dx, dy) = point, direction
    if abs(dx) == 1:
        return Label(x + dx * distance, y, text, tone, "start" if dx > 0 else "end", style, point)
    reach, (width, height) = max(abs(dx), abs(dy)) or 1, _size(text, style)
    x += dx * distance + dx / reach * width / 2
    y += dy * distance + dy / reach * height / 2
    return Label(x, y, text, tone, "middle", style, point)
