"""`python -m tests.mark_pictures`: redraws the pictures in docs/figures.md."""

import re
from itertools import product

import matplotlib.pyplot as plt
import numpy as np

from companion import View, illustration, plot
from companion.book.colours import PALETTE
from companion.core.plot.shapes import MEANINGS
from companion.press.sheet import Sheet
from companion.press.styles import screen_palette
from tests.support.reader import ROOT

FOLDER = ROOT / "docs/marks"
SIZE = (170, 90)
DPI = 108


def flat(*marks):
    return plot.panel(*marks, x=(0, 8), y=(0, 4), equal=True, axes=False, size=SIZE)


def solid(*bodies):
    scene = plot.scene(*bodies, yaw=25, pitch=20)
    return plot.panel(scene, x=(-2, 2), y=(-1.1, 1.1), equal=True, axes=False, size=SIZE)


def panels():
    x, turn = np.linspace(0.3, 7.8, 40), np.linspace(0, 6 * np.pi, 90)
    levels = [-0.8, -0.5, -0.2, 0.2, 0.5, 0.8]
    cube = np.array(list(product((-0.65, 0.65), repeat=3)))
    faces = [(0, 1, 3, 2), (4, 5, 7, 6), (0, 1, 5, 4), (2, 3, 7, 6), (0, 2, 6, 4), (1, 3, 7, 5)]
    helix = np.column_stack([turn / 6 - 1.57, 0.7 * np.cos(turn), 0.7 * np.sin(turn)])
    return {
        "line": plot.panel(
            plot.line(x, 2 + 1.5 * np.sin(x), "after", label="wave"),
            plot.line(x, 2, "before", label="mean"),
            y=(0, 4),
            axes=False,
            size=SIZE,
        ),
        "area": flat(plot.area(x, 2 + 1.5 * np.sin(x), "after", base=0.2)),
        "image": flat(
            plot.image(np.outer(np.sin(x), np.cos(x)), x=(2, 6), y=(0, 4), limits=(-1, 1))
        ),
        "dots": flat(plot.dots([1, 2.5, 4, 5.5, 7], [1, 2.6, 1.8, 3.2, 2.2], "after")),
        "bars": flat(plot.bars([1, 3, 5, 7], [1, 2.5, 3, 1.5], "after", numbers=True)),
        "histogram": plot.panel(
            plot.histogram(
                np.random.default_rng(0).normal(size=900), np.linspace(-3, 3, 16), "after"
            ),
            axes=False,
            size=SIZE,
        ),
        "contours": flat(
            plot.contours(x, x / 2, np.outer(np.sin(x / 2.6), np.sin(x / 1.3)), levels)
        ),
        "arrow": flat(plot.arrow((1, 0.8), (6, 3), "after", label="v")),
        "arc": flat(plot.arc((4, 0.7), 2.6, 10, 160, "after")),
        "polygon": flat(plot.polygon([(1, 0.6), (7, 1), (5.5, 3.5), (2.5, 3)], "after")),
        "circle": flat(
            plot.circle((x, 2), 1.1, "after", fill=fill)
            for x, fill in ((1.4, "none"), (4, "tint"), (6.6, "solid"))
        ),
        "cells": flat(plot.cells([[1, 0, 2], [0, 3, 1]], "after", at=(1.3, 3.8), cell=(1.8, 1.8))),
        "text": flat(
            plot.dots([2, 5], 2, size=3),
            [plot.text((2, 2), side, side=side) for side in ("above", "below")],
            plot.text((5, 2), 2**0.5, "after", side="right"),
        ),
        "solid": solid(plot.solid(cube, faces, "after")),
        "facets": solid(plot.facets(cube, [faces[k] for k in (0, 3, 4)], "after")),
        "globe": solid(plot.globe(1), plot.wires(np.c_[np.cos(turn), np.sin(turn), 0 * turn][:31])),
        "ray": solid(
            plot.ray((0, 0, -0.4), tip, "after", label=name)
            for name, tip in zip("xyz", np.eye(3) - (0, 0, 0.4), strict=True)
        ),
        "beads": solid(plot.beads(cube, "after")),
        "balls": solid(
            plot.balls(cube[[0, 3, 5, 6]], 0.27, "after", bonds=[(0, 1), (0, 2), (0, 3)])
        ),
        "wires": solid(plot.wires(helix, "after")),
    } | {
        tone: flat(
            plot.line([0.4, 3.6], 2, tone),
            plot.dots(4.8, 2, tone),
            plot.bars(6.7, 3.4, tone, width=1.4),
        )
        for tone in MEANINGS
    }


def examples():
    """The `chart` of each block of code that a picture follows."""
    page = (ROOT / "docs/figures.md").read_text("utf-8")
    for code, name in re.findall(r"```python\n([^`]*)```\n\n!\[.*\]\(marks/(.*)\.png", page):
        names = {"np": np, "plt": plt, "plot": plot, "View": View, "illustration": illustration}
        exec(code, names)
        yield name, getattr(names["chart"], "panels", [names["chart"]])[0]


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, panel in (panels() | dict(examples())).items():
        drawing = panel.lay_out()
        sheet = Sheet(drawing.size, screen_palette(PALETTE))
        sheet.add_drawing(drawing, (0, 0), 1)
        sheet.pixels(DPI).quantize(32).save(FOLDER / f"{name}.png", optimize=True)
