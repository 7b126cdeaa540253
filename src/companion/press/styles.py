"""`static/figure.css`, for matplotlib. A test holds the two together."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from matplotlib.colors import to_rgb

from companion.book.colours import Colour
from companion.core.plot.shapes import Pen, Pigment, Style, Tone

Rgb = tuple[float, float, float]
Rgba = tuple[float, float, float, float]
Palette = Mapping[str, Rgb]

LABEL_WEIGHTS = {
    "label": 500,
    "strong": 700,
    "large": 600,
    "number": 500,
    "title": 600,
    "tick": 400,
}
HALO = 3  # the width of the paper-coloured stroke behind a label

# The tones are about equally dark, so taking their colour away would leave a single grey.
GREYS: Palette = {
    name: (level, level, level)
    for name, level in {
        "paper": 1.0,
        "rule": 0.82,
        "ink": 0.0,
        "text": 0.0,  # of every tone, since a halftone screen frays small letters
        "faint": 0.4,
        "before": 0.4,
        "after": 0.22,
        "kept": 0.52,
        "broken": 0.0,
    }.items()
}


class Paint(NamedTuple):
    fill: Rgba | None
    stroke: Rgba | None
    width: float
    dashes: tuple[float, ...]


class _Rule(NamedTuple):
    """`fill` and `stroke` are opacities. `tint` is the tone's share of the fill, over paper."""

    fill: float = 0
    tint: float = 1
    stroke: float = 1
    pen: str = ""  # a colour other than the tone
    width: float = 1
    dashes: tuple[float, ...] = ()


_STYLES: dict[Style, _Rule] = {
    "wide": _Rule(stroke=0.28, width=11),
    "bold": _Rule(width=3.6),
    "line": _Rule(width=2),
    "thin": _Rule(width=1.1),
    "guide": _Rule(dashes=(0.5, 3.5)),
    "grid": _Rule(pen="rule", width=0.6),
    "rule": _Rule(width=1.2),
    "paper": _Rule(fill=1, tint=0, stroke=0.6, width=0.8),
    "area": _Rule(fill=0.16, width=0.7),
    "bar": _Rule(fill=0.8, stroke=0),
    "dot": _Rule(fill=1, pen="paper", width=1.2),
    "solid": _Rule(fill=1, stroke=0),
    "cell": _Rule(fill=1, stroke=0),
    "globe": _Rule(fill=0.78, tint=0.07, stroke=0),
    "face": _Rule(fill=0.8, width=0.9),
    "shaded": _Rule(fill=1, width=0.9),
    "gloss": _Rule(fill=0.15, tint=0, stroke=0),
}
_TONED: dict[tuple[Style, Tone], dict[str, Any]] = {
    ("line", "kept"): {"width": 2.6},
    ("line", "before"): {"width": 1.6, "dashes": (4, 4)},
    ("line", "broken"): {"dashes": (9, 4, 0.5, 4)},
    ("rule", "faint"): {"width": 0.8, "stroke": 0.6},
    ("shaded", "faint"): {"stroke": 0.4},
    ("area", "faint"): {"fill": 0.07, "stroke": 0.5},
    ("area", "before"): {"fill": 0.1, "dashes": (3, 3)},
    ("area", "broken"): {"fill": 0.3, "stroke": 0.5},
    ("bar", "before"): {"fill": 0.1, "stroke": 1, "dashes": (3, 3)},
    ("bar", "broken"): {"fill": 0.25, "stroke": 1},
    ("dot", "before"): {"tint": 0, "pen": "", "width": 1.6},
}


def screen_palette(colours: Mapping[str, Colour]) -> Palette:
    return {name: to_rgb(colour.light) for name, colour in colours.items()}


def print_palette(colours: Mapping[str, Colour]) -> Palette:
    """The paper takes no ink."""
    return {**screen_palette(colours), "paper": GREYS["paper"]}


def paint(style: Style, tone: Tone, shade: float | None, palette: Palette) -> Paint:
    rule = _STYLES[style]._replace(**_TONED.get((style, tone), {}))
    if shade is not None:
        rule = rule._replace(fill=shade) if style == "cell" else rule._replace(tint=shade)
    pairs = zip(palette[tone], palette["paper"], strict=True)
    red, green, blue = (rule.tint * ink + (1 - rule.tint) * paper for ink, paper in pairs)
    return Paint(
        (red, green, blue, rule.fill) if rule.fill else None,
        (*palette[rule.pen or tone], rule.stroke) if rule.stroke else None,
        rule.width,
        rule.dashes,
    )


def painted_by(pen: Pen, palette: Palette) -> Paint:
    fill, stroke = (rgba(each, palette) if each else None for each in (pen.fill, pen.stroke))
    return Paint(fill, stroke, pen.width, pen.dashes)


def rgba(pigment: Pigment, palette: Palette) -> Rgba:
    red, green, blue = (part / 255 for part in pigment[:3])
    if palette is GREYS:
        red = green = blue = pigment.lightness
    return red, green, blue, pigment.alpha
