"""Log axes, histograms, contours and heat maps."""

import numpy as np
import pytest
from contourpy import contour_generator
from hypothesis import given
from hypothesis import strategies as st

from companion import plot
from companion.core.plot.canvas import Canvas
from companion.core.plot.shapes import Box
from companion.core.plot.svg import svg
from companion.core.problems import Problem
from companion.verify.difference import difference
from tests.support.figures import label_faults


def test_a_log_axis_spaces_ratios_evenly_and_bars_stand_on_its_end():
    y = plot.axis(1e-6, 1, log=True)
    assert [text for _, text in y.ticks] == ["10⁻⁶", "10⁻⁴", "10⁻²", "1"]
    drawing = plot.panel(plot.line(range(4), [1, 1e-3, 1e-6, 0]), plot.bars(1, 1e-3), y=y).lay_out()
    line, bar = (shape.runs[0][1::2] for shape in drawing.marks)
    assert line[1] == pytest.approx((line[0] + line[2]) / 2)
    assert line[3] > 10 * drawing.clip.bottom
    assert (min(bar), max(bar)) == pytest.approx(line[1:3])
    assert [at for at, _ in plot.axis(2, 10, log=True).ticks] == [2, 5, 10]


def test_powers_of_ten_are_on_all_ticks_or_none_and_stand_apart():
    names = [text for _, text in plot.axis(0, 1e-4, ticks=[0, 5e-5, 1e-4]).ticks]
    assert names == ["0", "5 × 10⁻⁵", "1 × 10⁻⁴"]
    drawing = plot.panel(plot.dots(0, 0), x=(0, 5e-8), y=(0, 1)).lay_out()
    assert [label.text for label in drawing.labels if "×" in label.text] == ["2 × 10⁻⁸", "4 × 10⁻⁸"]


@pytest.mark.parametrize("unit", [1e-10, 1e11])
def test_a_figure_looks_the_same_in_any_unit(unit):
    def drawn(u):
        x, corners = u * np.linspace(-1, 1, 9), u * np.vstack([np.eye(3), -np.ones(3) / 2])
        bodies = [
            plot.balls(corners, 0.2 * u, bonds=[(0, 1)]),
            plot.solid(corners, [(0, 1, 2), (0, 1, 3), (0, 2, 3), (1, 2, 3)]),
            plot.wires(corners),
            plot.globe(u),
        ]
        marks = [
            plot.scene(bodies, yaw=25, pitch=20),
            plot.contours(x, x, np.add.outer(x, x), [0.3 * u]),
            plot.bars(x, x),
            plot.arrow((0, 0), (u, u / 2)),
            plot.arc((0, 0), u, 0, 90),
        ]
        ends = (-2 * u, 2 * u)
        return svg(plot.panel(marks, x=ends, y=ends, equal=True, axes=False).lay_out())

    assert difference({"figure": drawn(unit)}, {"figure": drawn(1)}) is None


def test_a_histogram_counts_and_its_density_knows_of_samples_outside():
    samples, edges = [0, 0.1 + 0.2, 0.3, 0.6, 5], [0, 0.3, 0.6]
    assert plot.histogram(samples, edges).values == [1, 3]
    assert plot.histogram(samples, edges, density=True).values == pytest.approx([1 / 1.5, 2])


@given(st.integers(0, 10_000))
def test_contours_are_those_of_contourpy(seed):
    x, y, z = np.arange(6.0), np.arange(5.0) ** 2, np.random.default_rng(seed).normal(size=(5, 6))
    canvas = Canvas(Box(0, 1, 1, 0), (0, 1), (0, 1))
    plot.contours(x, y, z, 0.2).draw(canvas)
    ours = [np.reshape(run, (-1, 2)) for run in canvas.shapes[0].runs]
    theirs = contour_generator(x, y, z).lines(0.2)
    lengths = [
        sorted(np.hypot(*np.diff(c, axis=0).T).sum() for c in each) for each in (ours, theirs)
    ]
    assert lengths[0] == pytest.approx(lengths[1], abs=1e-4)


def test_a_heat_maps_shades_are_those_of_its_key():
    panel = plot.heatmap([[1, 0.1], [0.01, 0]], limit=1, floor=1e-3, rows="ab", columns="cd")
    drawing = panel.lay_out()
    cells, key = (
        [s.opacity for s in each if s.style == "cell"] for each in (drawing.marks, drawing.backdrop)
    )
    assert cells == key[::-1] == pytest.approx([1, 2 / 3, 1 / 3], abs=0.02)
    assert [label.text for label in drawing.labels][-3:] == ["0.01", "0.1", "1"]
    assert label_faults(drawing) == []
    signed = plot.heatmap([[1, -1]], limit=1).lay_out()
    assert [shape.tone for shape in signed.marks[1:]] == ["after", "broken"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: plot.axis(0, 1, log=True), "cannot start at 0"),
        (lambda: plot.histogram([1], 20), "evenly spaced edges"),
        (lambda: plot.histogram([1], [0, 1, 3]), "evenly spaced edges"),
        (lambda: plot.histogram([np.nan], [0, 1]), "NaN"),
        (lambda: plot.contours([0, 1, 2], [0, 1], np.ones((3, 2)), 1), "for 3 x and 2 y"),
        (lambda: plot.heatmap([[1]], limit=1, floor=2), "cannot run from 2 to 1"),
        (lambda: plot.heatmap([[1]], limit=1, rows="ab"), "2 rows"),
    ],
)
def test_mistakes(make, cause):
    with pytest.raises(Problem, match=cause):
        make()
