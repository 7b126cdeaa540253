"""Every slide's figure, at its default and at its far corner, against a picture in `snapshots/`.

After a change that is meant, `UPDATE_SNAPSHOTS=1` writes them again. Open them before committing.
"""

import os
import re

import pytest

from companion.book.load import load_book
from companion.core.controls import Task
from companion.verify.difference import difference
from tests.support.reader import ROOT

FOLDER = ROOT / "tests/snapshots"
ENTRIES = {entry.document.id: entry for entry in load_book(ROOT).entries}
GUTTER = 20


def far_corner(illustration):
    movable = {n: c for n, c in illustration.controls.items() if not isinstance(c, Task)}
    return illustration.defaults | {name: c.extremes()[-1] for name, c in movable.items()}


def picture(figure):
    """The panels side by side, as one file that a browser can open."""
    left, bottom = GUTTER, 0

    def placed(panel):
        nonlocal left, bottom
        width, height = float(panel[1]), float(panel[2])
        x, left, bottom = left, left + width + GUTTER, max(bottom, height)
        return f'\n{panel[0]} x="{x:g}" y="{GUTTER}" style="width:{width:g}px" {panel_size(panel)}'

    figure = re.sub(r"</?div[^>]*>|<rect class=.(spot|button-in-figure).[^>]*>\n?", "", figure)
    panels = re.sub(r'<svg class="panel" viewBox="0 0 (\S+) (\S+)"', placed, figure)
    return (
        '<?xml-stylesheet href="snapshot.css"?>\n'
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left:g} {bottom + 2 * GUTTER:g}">'
        f"{panels}\n</svg>\n"
    )


def panel_size(panel):
    return f'width="{panel[1]}" height="{panel[2]}"'


def without_places(svg):
    return re.sub(r' (d|c?[xy]|r[xy]|data-pose|data-track)="[^"]*"', "", svg)


@pytest.mark.parametrize("setting", ["default", "corner"])
@pytest.mark.parametrize("name", ENTRIES)
def test_the_figure_is_as_it_was(name, setting):
    slide = ENTRIES[name].open()
    state = slide.illustration.defaults if setting == "default" else far_corner(slide.illustration)
    drawn, path = picture(slide.render(state)["figure"]), FOLDER / f"{name}-{setting}.svg"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.write_text(drawn, "utf-8")
    kept = path.read_text("utf-8")
    assert without_places(drawn) == without_places(kept)
    assert difference({"figure": kept}, {"figure": drawn}) is None  # machines differ by a hair
