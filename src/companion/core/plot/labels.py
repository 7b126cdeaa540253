"""Direct labels: measured without a font, kept inside the panel and off each other."""

from functools import lru_cache

from companion.core.plot.shapes import Box, Label, Point, Tone

FONT_SIZE = 13
LINE_HEIGHT = 14
ROW = 18  # a line of title, legend, ticks or axis name

# Advance widths of the figure face, in ems, rounded up by class.
_EMS = {
    **dict.fromkeys(" ,.:;'!|ijlI·", 0.26),
    **dict.fromkeys("()[]-/frt°²³", 0.36),
    **dict.fromkeys("₀₁₂₃₄₅₆₇₈₉ₒ⁻⁰¹⁴⁵⁶⁷⁸⁹", 0.42),
    **dict.fromkeys("0123456789−+=×aceksvxyz", 0.51),
    **dict.fromkeys("ABCDGHKNOPQRUVX", 0.66),
    **dict.fromkeys("mwMW%@", 0.84),
}


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    return FONT_SIZE * sum(_EMS.get(char, 0.56 if char < "\u2000" else 1.0) for char in text)


@lru_cache(maxsize=1024)
def extent(label: Label) -> Box:
    width = text_width(label.text)
    left = label.x - width * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    return Box(left, label.y - LINE_HEIGHT / 2, left + width, label.y + LINE_HEIGHT / 2)


def beside(point: Point, direction: Point, distance: float, text: str, tone: Tone) -> Label:
    """A label that clears `point` along a unit `direction`, and glides as that direction turns."""
    (x, y), (dx, dy) = point, direction
    if abs(dx) == 1:
        return Label(x + dx * distance, y, text, tone, "start" if dx > 0 else "end")
    reach = max(abs(dx), abs(dy)) or 1
    x += dx * distance + dx / reach * text_width(text) / 2
    y += dy * distance + dy / reach * LINE_HEIGHT / 2
    return Label(x, y, text, tone)


def settle(fixed: list[Label], loose: list[Label], size: Point) -> list[Label]:
    """Slides each loose label up or down to the nearest free place. Earlier ones have priority."""
    if not loose:
        return fixed
    placed, taken = list(fixed), list(map(extent, fixed))
    for label in loose:
        left, _, right, _ = extent(label)
        shift = max(0, 1 - left) + min(0, size[0] - 1 - right)
        left, right = left + shift - 2, right + shift + 2
        column = [(top + bottom) / 2 for x0, top, x1, bottom in taken if x0 < right and x1 > left]
        y = _nearest_free(label.y, column, size[1])
        placed.append(label._replace(x=label.x + shift, y=y) if shift or y != label.y else label)
        taken.append(extent(placed[-1]))
    return placed


def _nearest_free(wanted: float, others: list[float], height: float) -> float:
    highest, lowest = LINE_HEIGHT / 2, height - LINE_HEIGHT / 2
    wanted = min(max(wanted, highest), lowest)

    def is_free(y: float) -> bool:
        return highest <= y <= lowest and all(
            abs(y - other) > LINE_HEIGHT - 0.01 for other in others
        )

    if is_free(wanted):
        return wanted
    places = [other + step for other in others for step in (-LINE_HEIGHT, LINE_HEIGHT)]
    places.sort(key=lambda y: round(abs(y - wanted), 2))
    return next(filter(is_free, places), wanted)
