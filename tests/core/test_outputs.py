"""Areas, images, tables, clipping, and the controls that came with them."""

import io
from itertools import pairwise

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from companion import Checkbox, LogSlider, Point, View, illustration, plot
from companion.core.plot.svg import figure, svg
from companion.core.problems import Problem


@given(arrays(np.uint8, st.sampled_from([(1, 1), (3, 5), (4, 2, 3), (2, 2, 4)])))
def test_an_image_holds_its_very_pixels(pixels):
    for given_as in (pixels, pixels / 255):
        (shape,) = plot.panel(plot.image(given_as)).lay_out().marks
        assert np.array_equal(PIL.Image.open(io.BytesIO(shape.png)), pixels)


def test_a_photo_of_pure_noise_is_no_larger_than_its_bytes_in_base64():
    photo = np.random.default_rng(0).random((128, 160))
    assert len(svg(plot.panel(plot.image(photo)).lay_out())) < 1.45 * photo.size


def test_an_area_goes_out_along_one_curve_and_back_along_the_other():
    area = plot.area([0, 1, 2], [3, 4, 5], base=[1, 1, 2])
    assert (area.x, area.y) == ([0, 1, 2, 2, 1, 0], [3, 4, 5, 2, 1, 1])


def test_a_line_that_leaves_the_axes_is_cut_at_them_and_a_dot_on_the_edge_is_not():
    inside, leaving = (
        plot.panel(
            plot.line([0, 1], [0, top]), plot.dots([0, 1], [1, top]), x=(0, 1), y=(0, 1)
        ).lay_out()
        for top in (1, 1.02)
    )
    edge = inside.marks[1].y
    assert inside.clip.top < edge - 5 and leaving.clip.top > edge - 2
    assert [dot.y for dot in leaving.front] == [edge] and len(leaving.marks) == 1


def test_a_table_is_real_markup_on_a_page_and_words_in_print():
    table = plot.table([[1200, "<b>"]], columns=["$x^2$", "y"], rows=["a"], tones={(0, 0): "kept"})
    (drawing,) = View(table).lay_out()
    page = figure([drawing], main=True)
    assert (
        '<th scope="row">a</th><td><span class="kept">1,200</span></td><td>&lt;b&gt;</td>' in page
    )
    assert "𝑥<sup>2</sup>" in page and "<svg" not in page
    assert [label.text for label in drawing.labels] == ["$x^2$", "y", "a", "1,200", "<b>"]


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: plot.table([[1, 2], [3]]), "differ in length"),
        (lambda: plot.table([]), "1 to 2,000 cells"),
        (lambda: plot.image(np.zeros((2, 2, 2))), "as an image"),
        (lambda: plot.image([[np.nan]]), "NaN"),
        (lambda: LogSlider("Rate", 0, 1), "cannot run from 0"),
        (lambda: Point("P", 1, (0, 1)), "needs two ranges"),
        (lambda: Checkbox(True), "needs a label"),
        (lambda: View("figure"), "starts with one or more panels"),
    ],
)
def test_a_mistake(make, complaint):
    with pytest.raises(Problem, match=complaint):
        make()


@given(st.integers(-12, 6), st.integers(1, 6), st.sampled_from([1, 3, 10, 20, 50]))
def test_a_log_slider_has_even_ratios_and_finds_its_own_values(power, decades, per_decade):
    low, high = float(f"1e{power}"), float(f"1e{power + decades}")
    slider = LogSlider("Rate", low, high, per_decade)
    assert (slider[0], slider[-1], len(slider)) == (low, high, decades * per_decade + 1)
    assert [b / a for a, b in pairwise(slider)] == pytest.approx(
        [10 ** (1 / per_decade)] * (len(slider) - 1), rel=0.07
    )
    assert all(slider.find(str(value)) == value for value in slider)


def test_the_short_forms_of_interact_and_its_defaults():
    @illustration(n=(1, 9), rate=(0.0, 1.0), kind=["a", "b"], grid=True)
    def plain(n, rate, kind, grid=True):
        return View(plot.table([n]))

    assert plain.defaults == {"n": 5, "rate": 0.5, "kind": "a", "grid": True}
    assert [len(control) for control in plain.controls.values()] == [9, 11, 2, 2]


def test_a_point_needs_its_handle():
    dragged = illustration(p=Point("P", (0, 1), (0, 1)))(lambda p=(0, 1): View(plot.table([1])))
    with pytest.raises(Problem, match="nothing to drag the point 'p' by"):
        dragged()
