"""Shapes and text as matplotlib's paths."""

from functools import lru_cache

import numpy as np
from matplotlib.path import Path as Outline
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from companion.core.plot.shapes import Ellipse, Shape
from companion.press.fonts import Face, font_for

LARGEST_CURVE = 10_000  # pixels of radius
MOST_POINTS_KEPT = 5000


def text_width(text: str, face: Face, size: float) -> float:
    """The ink, and as much room after it as before."""
    across = np.asarray(lettering(text, face).vertices)[:, 0]
    return float(across.max() + across.min()) * size if across.size else 0.0


def advance(text: str, face: Face, size: float) -> float:
    """How far the next letter starts from this text's start, with any spaces at its ends."""
    if text == text.strip():
        return text_width(text, face, size) if text else 0
    return text_width(f"|{text}|", face, size) - text_width("||", face, size)


@lru_cache(maxsize=4096)
def lettering(text: str, face: Face) -> Outline:
    """At size 1."""
    vertices, codes = text_to_path.get_text_path(font_for(text, face, 1), text, ismath=False)
    points = np.reshape(vertices, (-1, 2)) / text_to_path.FONT_SCALE
    # The point that closes a contour is arbitrary, and would spoil the measure.
    closing = np.flatnonzero(np.equal(codes, Outline.CLOSEPOLY))
    points[closing] = points[closing - 1]
    return Outline(points, codes)


def outline_of(shape: Shape) -> Outline:
    if isinstance(shape, Ellipse):
        stretch = Affine2D().scale(shape.x_radius, shape.y_radius).translate(shape.x, shape.y)
        # matplotlib cuts off only straight lines before it dashes them.
        huge = max(shape.x_radius, shape.y_radius) > LARGEST_CURVE
        circle = Outline.unit_regular_polygon(LARGEST_CURVE) if huge else Outline.unit_circle()
        return circle.transformed(stretch)
    coordinates: list[float] = []
    codes: list[np.uint8] = []
    for run in filter(None, shape.runs):
        coordinates += run + run[:2] * shape.closed
        codes += [Outline.MOVETO, *[Outline.LINETO] * (len(run) // 2 - 1)]
        codes += [Outline.CLOSEPOLY] * shape.closed
    outline = Outline(np.reshape(coordinates, (-1, 2)), codes)
    outline.should_simplify = not shape.closed and len(codes) > MOST_POINTS_KEPT
    outline.simplify_threshold = 0.1
    return outline
