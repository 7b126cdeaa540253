"""All that pages need of an illustration, as plain data. No page has to run the author's code."""

from dataclasses import dataclass

from companion.book.prediction import Guess
from companion.book.sharing import SharedControls
from companion.core.controls import Control, State
from companion.core.plot.shapes import Drawing
from companion.core.slide import Bundle, Frame


@dataclass(frozen=True)
class DefaultFigure:
    """By itself, so that a link's picture is drawn again only when the figure has changed."""

    drawings: list[Drawing]


@dataclass(frozen=True)
class Rendered:
    """`frame` is at the default. `longest` is the longest text seen in each region, and `frames`
    is the file of precomputed ones. If there is no Python, `pieces` has the rest, by their paths.
    `warnings` are for the author."""

    function: str
    bundle: Bundle
    controls: dict[str, Control]
    defaults: State
    shared: SharedControls
    fields: dict[str, dict[str, str]]
    frame: Frame
    figure: DefaultFigure
    invitation: Frame
    guesses: list[Guess]
    tested: dict[str, str]
    longest: dict[str, str]
    frames: bytes
    frames_path: str
    pieces: dict[str, bytes]
    warnings: list[str]
