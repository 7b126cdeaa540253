"""A picture, which keeps its own colours in light and dark."""

import zlib
from struct import pack

import numpy as np
from numpy.typing import ArrayLike

from companion.core.numbers import Array, require_finite
from companion.core.plot.canvas import Canvas
from companion.core.plot.mark import Mark, point
from companion.core.plot.shapes import Box, Path
from companion.core.problems import Problem

MAX_PIXELS = 1_000_000
_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}  # PNG's names for grey, RGB and RGBA


class Image(Mark):
    """Rows of greys, or of (r, g, b) with or without alpha; row 0 is on top. Whole numbers run to
    255 and others to 1, unless `limits` gives black and white. It covers the ranges `x` and `y`."""

    def __init__(
        self,
        pixels: ArrayLike,
        *,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        limits: ArrayLike | None = None,
    ) -> None:
        super().__init__("ink")
        given = np.asarray(pixels)
        shape = np.atleast_3d(given).shape
        if given.ndim not in (2, 3) or shape[2] not in _COLOUR_TYPES or not given.size:
            remedy = "Give rows of greys, or rows of (r, g, b)."
            raise Problem(f"cannot show numbers of shape {given.shape} as an image", remedy)
        if shape[0] * shape[1] > MAX_PIXELS:
            raise Problem(f"an image has over {MAX_PIXELS:,} pixels", "Scale it down.")
        require_finite("a pixel", given)
        black, white = point(
            (0, 255 if given.dtype.kind in "iu" else 1) if limits is None else limits
        )
        shares = np.clip((given - black) / (white - black or 1), 0, 1)
        self.pixels = (255 * shares + 0.51).astype(np.uint8)
        self.x = point((0, shape[1]) if x is None else x)
        self.y = point((0, shape[0]) if y is None else y)

    def reach(self) -> tuple[ArrayLike, ArrayLike]:
        return self.x, self.y

    def draw(self, canvas: Canvas) -> None:
        (left, right), (bottom, top) = sorted(self.x), sorted(self.y)
        canvas.shapes.append(
            picture(self.pixels, Box(*canvas.point(left, top), *canvas.point(right, bottom)))
        )


def picture(pixels: Array, box: Box) -> Path:
    """`pixels` are bytes. The browser's Python has no library that writes a PNG."""
    pixels = np.atleast_3d(pixels)
    height, width, channels = pixels.shape
    rows = pixels.reshape(height, -1)
    # Each row as its difference from the one above, which PNG calls filter 2.
    filtered = np.column_stack(
        [np.full(height, 2, np.uint8), np.diff(rows, axis=0, prepend=np.uint8(0))]
    )
    header = pack(">IIBBBBB", width, height, 8, _COLOUR_TYPES[channels], 0, 0, 0)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(filtered.tobytes(), 4), b"IEND"
    framed = (pack(">I", len(each) - 4) + each + pack(">I", zlib.crc32(each)) for each in chunks)
    return Path(
        (box.outline(),), "faint", "paper", True, png=b"\x89PNG\r\n\x1a\n" + b"".join(framed)
    )
