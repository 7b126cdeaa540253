"""A matplotlib renderer that paints nothing, and notes our own shapes and labels."""

import math
import re
from itertools import product
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import weight_dict
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D

from companion.core.language import current_language
from companion.core.plot.image import picture
from companion.core.plot.labels import BASELINE, FONT_SIZE, text_width
from companion.core.plot.shapes import Box, Ellipse, Label, Path, Pen, Pigment, Run, Shape
from companion.core.problems import Problem

DPI = 72 * FONT_SIZE / 10  # so that matplotlib's usual text is the size of ours
KEEPS_COLOUR = "keeps its colour"
ASCENT, DESCENT = 9.5, 3.0
FINE = 4  # curves are cut into lines for a picture this much larger
HATCH_GAP = 6  # pixels between lines of hatching
SEAM = 0.5  # an outline that hides the hair of paper between two cells of a mesh
IMAGE_DETAIL = 2
MAX_SHAPES = 20_000
_CIRCLE = Outline.unit_circle().vertices
_DECIMAL = re.compile(r"[−-]?\d+\.\d+%?")
# The directions of each hatching's lines, in degrees. Dots, rings and stars get another slant.
_HATCHES: dict[str, list[int]] = {
    "/": [45],
    "\\": [135],
    "|": [90],
    "-": [0],
    "+": [0, 90],
    "x": [45, 135],
}
_HATCHES |= {".": [22], "o": [68], "*": [112]}
_ALONG = {"left": 0.0, "center": 0.5, "right": 1.0}


class ShapeRenderer(RendererBase):
    """matplotlib's y rises, and ours falls."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.shapes: list[Shape] = []
        self.labels: list[Label] = []
        self._size = width, height
        self._flip = Affine2D().scale(1, -1).translate(0, height)
        self._groups: list[str] = []  # each open group's gid, or else its kind

    def open_group(self, s: str, gid: str | None = None) -> None:
        self._groups.append(gid or s)

    def close_group(self, s: str) -> None:
        self._groups.pop()

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self._size

    def points_to_pixels(self, points: Any) -> Any:
        return np.multiply(points, DPI / 72)

    def get_image_magnification(self) -> float:
        return IMAGE_DETAIL

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> Any:
        try:
            return text_width(s), ASCENT + DESCENT, DESCENT
        except Problem:
            return super().get_text_width_height_descent(s, prop, ismath)

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if {"xtick", "ytick"}.intersection(self._groups) and _DECIMAL.fullmatch(s):
            s = s.replace(".", current_language.get().decimal)
        try:
            width = text_width(s)
        except Problem:  # TeX that is beyond our labels becomes outlines
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        # Anchored where the author aligned it, since a large screen sets it relatively smaller.
        along = _ALONG[mtext.get_horizontalalignment()] if mtext and not angle else 0.5
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        x, y = x + along * width * cos - BASELINE * sin, y + along * width * sin + BASELINE * cos
        weight = weight_dict.get(prop.get_weight(), prop.get_weight())
        is_large = weight >= weight_dict["semibold"] or prop.get_size_in_points() >= 12
        return self.labels.append(
            Label(
                x,
                self._size[1] - y,
                s,
                anchor="start" if along == 0 else "end" if along == 1 else "middle",
                style="title"
                if is_large
                else "number"
                if KEEPS_COLOUR in self._groups
                else "label",
                turn=-float(angle),
                pigment=self._pigment(gc, gc.get_rgb()),
            )
        )

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        height, width = np.divide(im.shape[:2], IMAGE_DETAIL).tolist()
        x, top = float(x), float(self._size[1] - y - height)
        pixels = im[::-1, :, : 3 if im[..., 3].min() == 255 else 4]
        self._add(picture(pixels, Box(x, top, x + width, top + height)))

    def draw_gouraud_triangles(
        self, gc: Any, triangles_array: Any, colors_array: Any, transform: Any
    ) -> None:
        for corners, colours in zip(triangles_array, colors_array, strict=True):
            fill = self._pigment(gc, colours.mean(axis=0))
            outline = Outline(np.vstack([corners, corners[:1]]), closed=True)
            self._draw(gc, outline.transformed(transform), Pen(fill, fill, SEAM, ()))

    def draw_path(self, gc: Any, path: Outline, transform: Any, rgbFace: Any = None) -> None:
        placed = path.transformed(transform)
        bound, to_pixels = gc.get_clip_path()
        if bound is not None and rgbFace is None:
            placed = _within(placed, bound.transformed(to_pixels))
        self._draw(gc, placed, self._pen(gc, rgbFace))
        if gc.get_hatch():
            self._hatch(gc, placed)

    def draw_markers(
        self,
        gc: Any,
        marker_path: Outline,
        marker_trans: Any,
        path: Outline,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        marker, pen = marker_path.transformed(marker_trans), self._pen(gc, rgbFace)
        for centre in trans.transform(path.vertices):
            self._draw(gc, Outline(marker.vertices + centre, marker.codes), pen)

    def _pigment(self, gc: Any, colour: Any) -> Pigment | None:
        if colour is None:
            return None
        alpha = gc.get_alpha() if gc.get_forced_alpha() or len(colour) < 4 else colour[3]
        red, green, blue = (round(255 * part) for part in colour[:3])
        adapts = KEEPS_COLOUR not in self._groups
        return Pigment(red, green, blue, round(float(alpha), 2), adapts) if alpha else None

    def _pen(self, gc: Any, face: Any) -> Pen:
        width, dashes = gc.get_linewidth() * DPI / 72, gc.get_dashes()[1]
        stroke = self._pigment(gc, gc.get_rgb()) if width else None
        lengths = () if dashes is None else tuple(self.points_to_pixels(dashes).round(1).tolist())
        fill = self._pigment(gc, face)
        if fill and not stroke and not fill.adapts and fill.alpha == 1:
            return Pen(fill, fill, SEAM, ())
        return Pen(fill, stroke, round(width, 2), lengths)

    def _draw(self, gc: Any, outline: Outline, pen: Pen) -> None:
        """A disc stays whole if its centre is in the axes. All else is cut off at them."""
        points, clip = np.asarray(outline.vertices), gc.get_clip_rectangle()
        if not (pen.fill or pen.stroke) or not np.isfinite(points).any():
            return
        (x0, y0), (x1, y1) = np.nanmin(points, axis=0).tolist(), np.nanmax(points, axis=0).tolist()
        x, y, radius = (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / 2
        is_round = points.shape == np.shape(_CIRCLE) and abs(y1 - y0 - 2 * radius) < 0.01
        if (
            is_round
            and radius < FONT_SIZE
            and np.allclose(points - (x, y), radius * np.asarray(_CIRCLE), atol=0.01)
        ):
            if not clip or clip.padded(0.01).contains(x, y):
                self._add(Ellipse(x, self._size[1] - y, radius, radius, "ink", "dot", pen=pen))
        elif not clip or (clip.padded(1).contains(x0, y0) and clip.padded(1).contains(x1, y1)):
            self._add_runs(self._runs(outline), pen)
        else:
            if pen.fill:
                self._add_runs(self._runs(outline.clip_to_bbox(clip)), pen._replace(stroke=None))
            if pen.stroke:
                self._add_runs(self._runs(outline, clip), pen._replace(fill=None))

    def _runs(self, outline: Outline, clip: Any = None) -> list[Run]:
        """As straight lines. They break where a number is missing, and outside the `clip`."""
        fine = self._flip + Affine2D().scale(FINE)
        bounds = clip and tuple(np.sort(fine.transform(clip.get_points()), axis=0).ravel())
        cleaned = outline.cleaned(
            fine, remove_nans=True, clip=bounds, simplify=outline.should_simplify
        )
        points, codes = np.asarray(cleaned.vertices) / FINE, np.asarray(cleaned.codes)
        runs = []
        for part in np.split(
            np.arange(len(codes) - 1), np.flatnonzero(codes == Outline.MOVETO)[1:]
        ):
            part = np.where(codes[part] == Outline.CLOSEPOLY, part[:1], part)
            runs += [tuple(points[part].ravel().tolist())] * (len(part) > 1)
        return runs

    def _hatch(self, gc: Any, outline: Outline) -> None:
        """As straight lines, in the pattern's own directions."""
        whole = outline.get_extents()
        box = whole.intersection(whole, gc.get_clip_rectangle() or whole)
        if not box:
            return
        reach = math.hypot(box.width, box.height) / 2
        middle, along, runs = box.get_points().mean(axis=0), np.arange(-reach, reach), []
        angles = sorted(
            {angle for sign in gc.get_hatch().lower() for angle in _HATCHES.get(sign, [45])}
        )
        for angle, offset in product(angles, along[::HATCH_GAP]):
            upright = np.column_stack([along, np.full_like(along, offset)])
            line = Affine2D().rotate_deg(angle).transform(upright) + middle
            inside = outline.contains_points(line) & ((box.min <= line) & (line <= box.max)).all(1)
            edges = np.flatnonzero(np.diff(inside, prepend=False, append=False))
            ends = edges.reshape(-1, 2) - (0, 1)
            runs += [tuple(self._flip.transform(line[pair]).ravel().tolist()) for pair in ends]
        self._add_runs(runs, Pen(None, self._pigment(gc, gc.get_hatch_color()), 1, ()))

    def _add_runs(self, runs: list[Run], pen: Pen) -> None:
        if runs:
            self._add(Path(tuple(runs), "ink", "line", pen=pen))

    def _add(self, shape: Shape) -> None:
        if len(self.shapes) >= MAX_SHAPES:
            remedy = "Plot a sample of the points, or use imshow in place of a mesh."
            raise Problem(f"this matplotlib figure has over {MAX_SHAPES:,} shapes", remedy)
        self.shapes.append(shape)


def _within(line: Outline, bound: Outline) -> Outline:
    """For axes that are not boxes, such as polar ones. It breaks off near where it leaves."""

    def inside(points: Any) -> Any:
        return bound.contains_points(points, radius=2) | bound.contains_points(points, radius=-2)

    if line.codes is not None or inside(line.vertices).all():
        return line
    points = np.asarray(line.interpolated(20).vertices)
    return Outline(np.where(inside(points)[:, None], points, np.nan))
