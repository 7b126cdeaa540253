"""The picture that a chat or a social site shows for a link to a page."""

import io
from collections.abc import Mapping
from contextlib import suppress

import numpy as np
from PIL import Image

from companion.book.colours import Colour
from companion.core.plot.shapes import Box, Drawing, Path
from companion.core.plot.tex import plain
from companion.press.fonts import Face, MissingGlyph, font_for
from companion.press.layout import Layout, arrange, leads
from companion.press.outlines import text_width
from companion.press.sheet import POINTS_PER_INCH, Sheet, Words
from companion.press.styles import screen_palette
from companion.runtime import pins

WIDTH, HEIGHT = 1200, 630
MARGIN = 64
BAND = 10
TITLE, BOOK = Face(pins.SERIF, 600), Face(pins.SANS, 500)
BOOK_SIZE, BOOK_BASELINE = 26, 70
LEADING = 1.14
SIDE_COLUMN = 400
LARGEST_SCALE = 2
LONGEST_TITLE = 200  # characters; more would not fit


def preview(
    drawings: list[Drawing], title: str, book_title: str, colours: Mapping[str, Colour]
) -> bytes:
    """A PNG of 1200 by 630. Text that no font can set is left out, so that a build goes on."""
    sheet = Sheet((WIDTH, HEIGHT), screen_palette(colours))
    sheet.add_shapes([Path((Box(0, 0, WIDTH, BAND).outline(),), "kept", "solid", True)], (0, 0), 1)
    measure = WIDTH - 2 * MARGIN
    if book_title != title:
        for line in _wrapped(book_title, BOOK, BOOK_SIZE, measure, 1):
            sheet.add_words(Words(MARGIN, BOOK_BASELINE, line, BOOK, BOOK_SIZE, "faint"))

    drawings = [
        drawing._replace(
            labels=[label for label in drawing.labels if _can_set(plain(label.text), BOOK)]
        )
        for drawing in drawings[: 1 if leads(drawings) else 3]
    ]
    layout = arrange(drawings, 2) if drawings else None
    if not layout:
        _add_title(sheet, title, measure, {84: 3, 64: 4}, HEIGHT / 2)
    elif layout.size[0] > 2 * layout.size[1]:
        bottom = _add_title(sheet, title, measure, {56: 1, 49: 1, 42: 2})
        _fit(sheet, layout, Box(MARGIN, bottom + 36, WIDTH - MARGIN, HEIGHT - 32))
    else:
        _add_title(sheet, title, SIDE_COLUMN - 40, {60: 4, 52: 5, 42: 7}, HEIGHT / 2)
        _fit(sheet, layout, Box(MARGIN + SIDE_COLUMN, 100, WIDTH - MARGIN + 16, HEIGHT - 40))

    stream = io.BytesIO()
    _paletted(sheet.pixels(POINTS_PER_INCH)).save(stream, "png")
    return stream.getvalue()


def _paletted(picture: Image.Image) -> Image.Image:
    """Keeps the commonest colours exactly. Pillow's quick method merges faint tints with paper."""
    counted = sorted(picture.getcolors(WIDTH * HEIGHT) or [], reverse=True)
    colours = np.array([colour for _, colour in counted], np.int32)
    palette = colours[:256]
    nearest = np.zeros(1 << 24, np.uint8)
    distances = (palette**2).sum(axis=1) - 2 * colours @ palette.T  # less a constant in each row
    nearest[colours @ (1, 1 << 8, 1 << 16)] = distances.argmin(axis=1)
    codes = np.frombuffer(picture.tobytes("raw", "RGBX"), "<u4") & 0xFFFFFF
    paletted = Image.frombytes("P", picture.size, nearest[codes].tobytes())
    paletted.putpalette(palette.astype(np.uint8).tobytes())
    return paletted


def _add_title(
    sheet: Sheet, title: str, measure: float, most_lines: dict[int, int], middle: float = 0
) -> float:
    """At the first size that fits, about `middle` or else at the top. Returns the last baseline."""
    for size, most in most_lines.items():
        lines = _wrapped(title, TITLE, size, measure, most)
        if " ".join(lines).split() == title.split():
            break
    baseline = max(middle - len(lines) * size * LEADING / 2 - size / 4, BOOK_BASELINE + 4)
    for line in lines:
        baseline += size * LEADING
        sheet.add_words(Words(MARGIN, baseline, line, TITLE, size, "ink"))
    return baseline


def _wrapped(text: str, face: Face, size: float, measure: float, most: int) -> list[str]:
    """At most `most` lines. What is cut short ends in an ellipsis."""
    if not _can_set(text, face):
        return []

    def fits(line: str) -> bool:
        return text_width(line, face, size) <= measure

    words = text[:LONGEST_TITLE].split()
    lines = words[:1]
    for word in words[1:]:
        if len(lines) == most or fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    for number, line in enumerate(lines):
        while not fits(line):
            share = measure / text_width(line, face, size)
            line = lines[number] = line[: int(len(line) * share) - 2].rstrip() + "…"
    return lines


def _can_set(text: str, face: Face) -> bool:
    with suppress(MissingGlyph):
        return bool(font_for(" ".join(text.split()), face, 1))
    return False


def _fit(sheet: Sheet, layout: Layout, box: Box) -> None:
    (width, height), across, down = layout.size, box.right - box.left, box.bottom - box.top
    scale = min(across / width, down / height, LARGEST_SCALE)
    at = box.left + (across - width * scale) / 2, box.top + (down - height * scale) / 2
    layout.put_on(sheet, at, scale)
