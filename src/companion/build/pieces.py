"""Every frame of an illustration that runs without Python, in pieces that load one by one.

The first file is as in `frames.py`, with the frames that one move can reach. Piece n, beside it,
has the settings from n times `perPiece` on.
"""

import itertools
import json
import zlib
from collections.abc import Callable, Iterable
from contextlib import closing

from companion.book.entry import Entry
from companion.book.placeholders import TAG, with_words
from companion.build.frames import FrameGrid, as_file, index_of
from companion.cache import digest
from companion.core.controls import State
from companion.core.illustration import location
from companion.core.problems import Problem
from companion.core.slide import Frame, Slide
from companion.verify.noise import settled_at
from companion.verify.survey import Survey, survey

PIECE_CHARACTERS = 400_000

Lookup = Callable[[State], Frame]


def frames_in_pieces(
    entry: Entry, slide: Slide, surveyed: Survey, seen: Iterable[tuple[State, Frame]]
) -> tuple[bytes, list[bytes]]:
    """The first file, and the pieces. The frames that were `seen` here must be among them."""
    frame_at = _lookup(entry, slide, surveyed, list(seen))
    grid, defaults = _grid(slide), slide.illustration.defaults
    states = [dict(zip(grid, values, strict=True)) for values in itertools.product(*grid.values())]
    size = max(1, PIECE_CHARACTERS // sum(map(len, frame_at(defaults).values())))
    pieces = [as_file(map(frame_at, states[n : n + size])) for n in range(0, len(states), size)]

    def distance(number: int) -> tuple[int, int]:
        steps = [
            abs(grid[n].index(v) - grid[n].index(defaults[n]))
            for n, v in states[number].items()
            if v != defaults[n]
        ]
        return len(steps), sum(steps)

    order = sorted(range(len(states)), key=distance)[:size]
    index = index_of(grid, order) | {"perPiece": size, "pieces": digest(*pieces)}
    return as_file([index, *(frame_at(states[n]) for n in order)]), pieces


def draft_index(entry: Entry, slide: Slide) -> bytes:
    """`companion serve` makes each frame of a draft when the page asks for it."""
    return as_file(
        [index_of(_grid(slide), []) | {"perPiece": 1, "draft": entry.path, "pieces": digest(entry)}]
    )


def draft_piece(entry: Entry, number: int) -> bytes:
    with closing(entry.open()) as slide:
        grid = _grid(slide)
        values = list(itertools.product(*grid.values()))
        state = dict(zip(grid, values[number % len(values)], strict=True))
        return as_file([settled_at(slide, state, Slide.render)])


def _grid(slide: Slide) -> FrameGrid:
    return {name: list(control) for name, control in slide.illustration.controls.items()}


def _lookup(
    entry: Entry, slide: Slide, surveyed: Survey, seen: list[tuple[State, Frame]]
) -> Lookup:
    """The survey has no words, so that rewording a slide draws nothing again. They are put back,
    unless the prose does something to its own text, such as a filter block."""
    frame_at = _with_words(entry, surveyed)
    if any(frame_at(state) != frame for state, frame in seen):
        frame_at = _with_words(entry, survey(entry))
    if any(frame_at(state) != frame for state, frame in seen):
        file, line = location(slide.illustration.function)
        remedy = "Seed its random numbers inside the function, as in np.random.default_rng(0)."
        raise Problem("one setting gives another result each time", remedy, file=file, line=line)
    return frame_at


def _with_words(entry: Entry, surveyed: Survey) -> Lookup:
    prose: list[Frame] = [{} for _ in surveyed.states]
    for name, part in entry.bundle["parts"].items():
        words = TAG.split(part["template"])[::2]
        for said, numbers in surveyed.transcript.said(name).items():
            worded = with_words(said, words)
            for number in numbers:
                prose[number][name] = worded
    numbers_of = {tuple(state.values()): number for number, state in enumerate(surveyed.states)}

    def frame_at(state: State) -> Frame:
        number = numbers_of[tuple(state.values())]
        figure: Frame = json.loads(zlib.decompress(surveyed.figures[number]))
        return figure | prose[number]

    return frame_at
