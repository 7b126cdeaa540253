"""A sheet of drawings and words, painted by matplotlib. Units are points, y downwards."""

import io
from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.path import Path as Outline
from matplotlib.transforms import Affine2D, Bbox
from PIL import Image

from companion.core.plot.labels import BASELINE, FONT_SIZE, LARGE
from companion.core.plot.shapes import Box, Drawing, Ellipse, Label, Path, Pigment, Point, Shape
from companion.core.plot.tex import SCRIPT_SHIFTS, SCRIPT_SIZE, spans
from companion.press.fonts import Face, font_for
from companion.press.outlines import advance, lettering, outline_of, text_width
from companion.press.styles import (
    GREYS,
    HALO,
    LABEL_WEIGHTS,
    Paint,
    Palette,
    paint,
    painted_by,
    rgba,
)
from companion.runtime import pins

POINTS_PER_INCH = 72
_SETTINGS = {"pdf.fonttype": 42, "svg.hashsalt": "companion"}
# Dates and versions would make equal figures differ.
_STAMPS = {"pdf": ("CreationDate", "Creator", "Producer"), "svg": ("Date", "Creator")}
_LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


class Words(NamedTuple):
    """One line of text. `y` is its baseline, and it is turned clockwise about its start."""

    x: float
    y: float
    text: str
    face: Face
    size: float
    colour: str
    anchor: str = "start"
    halo: float = 0
    turn: float = 0
    pigment: Pigment | None = None


class _Bitmap(NamedTuple):
    image: Image.Image
    place: Affine2D
    box: Box
    clip: Box | None


class _Ink(NamedTuple):
    outline: Outline
    paint: Paint
    place: Affine2D
    scale: float
    clip: Box | None = None


class Sheet(Artist):
    """Draws straight on the renderer: an artist for each shape would be several times slower."""

    def __init__(self, size: Point, palette: Palette) -> None:
        super().__init__()
        self.size, self.palette = size, palette
        self._layers: list[_Ink | _Bitmap | Words] = []

    def add_drawing(self, drawing: Drawing, at: Point, scale: float) -> None:
        self.add_shapes(drawing.backdrop, at, scale)
        self.add_shapes(drawing.marks, at, scale, drawing.clip)
        self.add_shapes(drawing.front, at, scale)
        for label in drawing.labels:
            self._add_label(label, at, scale)

    def _add_label(self, label: Label, at: Point, scale: float) -> None:
        size = FONT_SIZE * scale * (LARGE if label.style == "large" else 1)
        face, halo = (
            Face(pins.SANS, LABEL_WEIGHTS[label.style]),
            HALO * scale * (label.style == "label"),
        )
        pieces = spans(" ".join(label.text.split()))
        sizes = [size * (SCRIPT_SIZE if level else 1) for _, level in pieces]
        widths = [advance(text, face, each) for (text, _), each in zip(pieces, sizes, strict=True)]
        along = -_LEFT_OF_ANCHOR[label.anchor] * sum(widths)
        place = (
            Affine2D()
            .rotate_deg(label.turn)
            .translate(at[0] + label.x * scale, at[1] + label.y * scale)
        )
        for (text, level), each, width in zip(pieces, sizes, widths, strict=True):
            indent = width - advance(text.lstrip(), face, each)
            x, y = place.transform(
                (along + indent, size * (BASELINE / FONT_SIZE + SCRIPT_SHIFTS[level]))
            )
            self.add_words(
                Words(x, y, text, face, each, label.tone, "start", halo, label.turn, label.pigment)
            )
            along += width

    def add_shapes(
        self, shapes: Iterable[Shape], at: Point, scale: float, clip: Box | None = None
    ) -> None:
        place = Affine2D().scale(scale).translate(*at)
        for shape in shapes:
            if not isinstance(shape, Ellipse) and not any(shape.runs):
                continue
            if isinstance(shape, Path) and shape.png:
                left, top, right, _, _, bottom, *_ = shape.runs[0]
                image = Image.open(io.BytesIO(shape.png)).convert(
                    "LA" if self.palette is GREYS else "RGBA"
                )
                self._layers.append(
                    _Bitmap(image.convert("RGBA"), place, Box(left, top, right, bottom), clip)
                )
                continue
            look = paint(shape.style, shape.tone, shape.opacity, self.palette)
            look = painted_by(shape.pen, self.palette) if shape.pen else look
            outline = outline_of(shape)
            # Apart, since matplotlib dashes all of a filled shape, however far it leaves the sheet.
            for part in (look._replace(stroke=None), look._replace(fill=None)):
                if part.fill or part.stroke:
                    self._layers.append(_Ink(outline, part, place, scale, clip))

    def add_words(self, words: Words) -> None:
        text = " ".join(words.text.split())
        if not text:
            return
        x = words.x - _LEFT_OF_ANCHOR[words.anchor] * text_width(text, words.face, words.size)
        words = words._replace(x=x, text=text)
        if words.halo:  # as an outline, so that a search of the PDF finds each word once
            halo = Paint(None, (*self.palette["paper"], 1), words.halo, ())
            self._layers.append(_outlined(words, halo))
        self._layers.append(words)

    def vectors(self, format: str) -> bytes:
        """As "pdf" or "svg"."""
        import matplotlib.style
        from matplotlib.figure import Figure  # slow to import, and a build needs only pixels

        stream = io.BytesIO()
        with matplotlib.style.context(["default", _SETTINGS]):  # not the user's matplotlibrc
            inches = self.size[0] / POINTS_PER_INCH, self.size[1] / POINTS_PER_INCH
            figure = Figure(inches, facecolor=self.palette["paper"])
            figure.add_artist(copy(self))  # an artist belongs to one figure for good
            figure.savefig(stream, format=format, metadata=dict.fromkeys(_STAMPS[format]))
        return stream.getvalue()

    def pixels(self, dpi: float) -> Image.Image:
        width, height = (round(side * dpi / POINTS_PER_INCH) for side in self.size)
        renderer: Any = RendererAgg(width, height, dpi)  # type: ignore[no-untyped-call]
        canvas = np.asarray(renderer.buffer_rgba())
        canvas[0] = np.round(np.multiply((*self.palette["paper"], 1), 255))
        canvas[1:] = canvas[0]  # many times quicker than spreading one pixel
        self.draw(renderer)
        return Image.fromarray(canvas).convert("RGB")

    def draw(self, renderer: RendererBase) -> None:
        unit = float(np.asarray(renderer.points_to_pixels(1.0)))
        height = renderer.get_canvas_width_height()[1] if renderer.flipy() else self.size[1] * unit
        to_device = Affine2D().scale(unit, -unit).translate(0, height)
        for layer in self._layers:
            if isinstance(layer, _Ink):
                _draw_ink(renderer, layer, to_device)
                continue
            if isinstance(layer, _Bitmap):
                _draw_bitmap(renderer, layer, to_device)
                continue
            colour = self.palette.get("text", self.palette[layer.colour])
            colour = rgba(layer.pigment, self.palette)[:3] if layer.pigment else colour
            if isinstance(renderer, RendererAgg):  # the outline is at hand, and quicker
                _draw_ink(renderer, _outlined(layer, Paint((*colour, 1), None, 0, ())), to_device)
                continue
            pen = renderer.new_gc()
            pen.set_foreground(colour)
            y = layer.y if renderer.flipy() else height - layer.y
            font = font_for(layer.text, layer.face, layer.size)
            renderer.draw_text(pen, layer.x, y, layer.text, font, -layer.turn, ismath=False)
            pen.restore()


def _draw_ink(renderer: RendererBase, ink: _Ink, to_device: Affine2D) -> None:
    fill, stroke, width, dashes = ink.paint
    transform = ink.place + to_device
    pen = renderer.new_gc()
    pen.set_snap(False)
    pen.set_capstyle("round")
    pen.set_joinstyle("round")
    pen.set_foreground(stroke or (0, 0, 0, 1), isRGBA=True)
    pen.set_linewidth(width * ink.scale if stroke else 0)
    pen.set_dashes(0, [dash * ink.scale for dash in dashes] or None)
    if ink.clip:
        corners = transform.transform(np.reshape(ink.clip, (2, 2)))
        pen.set_clip_rectangle(Bbox(np.sort(corners, axis=0)))
    renderer.draw_path(pen, ink.outline, transform, fill)
    pen.restore()


def _draw_bitmap(renderer: RendererBase, bitmap: _Bitmap, to_device: Affine2D) -> None:
    transform = bitmap.place + to_device
    (x, y), (right, top) = np.sort(transform.transform(np.reshape(bitmap.box, (2, 2))), axis=0)
    pen = renderer.new_gc()
    if bitmap.clip:
        corners = transform.transform(np.reshape(bitmap.clip, (2, 2)))
        pen.set_clip_rectangle(Bbox(np.sort(corners, axis=0)))
    if renderer.option_scale_image():
        renderer.draw_image(
            pen, x, y, np.asarray(bitmap.image)[::-1], Affine2D().scale(right - x, top - y)
        )
    else:
        pixels = bitmap.image.resize(
            (max(round(right - x), 1), max(round(top - y), 1)), Image.Resampling.BOX
        )
        renderer.draw_image(pen, round(x), round(y), np.asarray(pixels)[::-1].copy())
    pen.restore()


def _outlined(words: Words, look: Paint) -> _Ink:
    place = (
        Affine2D().scale(words.size, -words.size).rotate_deg(words.turn).translate(words.x, words.y)
    )
    return _Ink(lettering(words.text, words.face), look, place, 1)
