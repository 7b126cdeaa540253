"""The site's faces, as fonts that matplotlib can read and a PDF can embed."""

import json
import logging
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from matplotlib import get_data_path
from matplotlib.font_manager import FontEntry, FontProperties, fontManager, get_font

from companion.cache import cached, digest
from companion.core.problems import Problem
from companion.runtime import pins
from companion.runtime.fetch import npm_package


class Face(NamedTuple):
    pin: pins.Pin
    weight: int


class MissingGlyph(Problem):
    """No font on this machine has one of a text's characters."""


def font_for(text: str, face: Face, size: float) -> FontProperties:
    families = dict.fromkeys(_family(_file_with(character, face)) for character in f" {text}")
    return FontProperties(
        family=list(families),
        style="normal",
        variant="normal",
        weight="normal",
        stretch="normal",
        size=size,
    )


@lru_cache(maxsize=4096)
def _file_with(character: str, face: Face) -> str:
    """As on the page: the face itself, then the math font, then whatever is installed."""
    scripts = [name for name, codes in _scripts(face.pin).items() if ord(character) in codes]
    sources = [(face, f"{script}-wght") for script in scripts]
    for source in [*sources, (Face(pins.MATH, 400), "latin-400")]:
        if _has(file := _static(*source), character):
            return file
    for file in _installed():
        if _has(file, character):
            return file
    raise MissingGlyph(
        f"no font has the character {character!r} (U+{ord(character):04X})",
        "Reword the label, or install a font that has it and delete matplotlib's font cache.",
    )


def _has(file: str, character: str) -> bool:
    try:
        return bool(get_font(file).get_char_index(ord(character)))
    except (OSError, RuntimeError):  # matplotlib's list outlives a font that was removed
        return False


@cache
def _scripts(pin: pins.Pin) -> dict[str, set[int]]:
    """A package holds one file for each script. Latin, which it lists last, is tried first."""
    listed = json.loads((npm_package(pin) / "unicode.json").read_bytes())
    scripts: dict[str, set[int]] = {}
    for script, spans in reversed(listed.items()):
        ends = [[int(end, 16) for end in span[2:].split("-")] for span in spans.split(",")]
        scripts[script] = {code for span in ends for code in range(span[0], span[-1] + 1)}
    return scripts


@cache
def _static(face: Face, variant: str) -> str:
    """One weight as TrueType, since a PDF can embed neither WOFF2 nor a variable font."""
    stem = f"{face.pin.name.rpartition('/')[2]}-{variant}"
    name = f"{stem.removesuffix('-wght').removesuffix('-400')}-{face.weight}"

    def fill(folder: Path) -> None:
        from fontTools.ttLib import TTFont
        from fontTools.varLib.instancer import instantiateVariableFont

        logging.getLogger("fontTools").setLevel(logging.ERROR)
        source = npm_package(face.pin) / "files" / f"{stem}-normal.woff2"
        with TTFont(source, recalcTimestamp=False) as font:
            if "fvar" in font:
                instantiateVariableFont(font, {"wght": face.weight}, inplace=True)
            # A PDF tells its fonts apart by their PostScript names.
            for record in font["name"].names:
                if record.nameID == 6:
                    record.string = name
            font.flavor = None
            font.save(folder / "font.ttf")

    return str(cached(f"fonts/{name}-{digest(face.pin.sha256)}", fill) / "font.ttf")


@cache
def _installed() -> list[str]:
    """First matplotlib's own DejaVu Sans, which is the same on every machine."""
    bundled = Path(get_data_path())
    upright = [
        font.fname
        for font in fontManager.ttflist
        if font.style == "normal"
        and not Path(font.fname).is_relative_to(bundled)
        and "lastresort" not in font.fname.lower()  # it has a box for every character
    ]
    return [str(bundled / "fonts/ttf/DejaVuSans.ttf"), *sorted(upright, key=_regular_sans_first)]


def _regular_sans_first(file: str) -> tuple[bool, bool, str]:
    return "bold" in file.lower(), "sans" not in file.lower(), file


@cache
def _family(file: str) -> str:
    """matplotlib falls back only among named families, so each file becomes one."""
    name = f"companion {digest(file)}"
    fontManager.ttflist.insert(0, FontEntry(fname=file, name=name, size="scalable"))
    return name
