"""Figures as their authors already have them."""

import re
import sys

import numpy as np
import pypdfium2
import pytest

from companion.book.load import load_book
from companion.book.markup import plain_text
from companion.core.plot.labels import extent

PYTHON = """\
import matplotlib.pyplot as plt
import numpy as np

from companion import View, illustration, plot

STYLE

@illustration(n=(1, 3))
def drawn(n):
    x = np.linspace(0, 6, 30)
    BODY
    plt.show()
    return View(plt.gcf(), plot.panel(plot.dots(n, 1)), total=n)
"""
FIGURES = {
    "abreast": "_, (a, b) = plt.subplots(1, 2, sharey=True); a.plot(x); b.scatter(x, x, c=x)",
    "scale": "plt.imshow(np.eye(3)); plt.colorbar(label='count')",
    "log": "plt.loglog(x + 1, x + 1, 'o-'); plt.twinx().plot(x, x)",
    "solid": "plt.subplot(projection='3d').plot(x, x, x)",
    "round": "_, ax = plt.subplots(2, 2); ax[0, 0].pie([1, n]); ax[1, 0].bar(1, n, hatch='/')",
}


def opened(book, body, style=""):
    book.path("illustration.py").write_text(PYTHON.replace("BODY", body).replace("STYLE", style))
    return load_book(book.root).find("S-1").open()


def drawing_of(slide):
    return slide.view(slide.illustration.defaults).lay_out()[0]


@pytest.mark.parametrize("body", FIGURES.values(), ids=FIGURES)
def test_it_fits_is_the_same_each_time_and_is_closed(book, body):
    slide = opened(book, body)
    drawing = drawing_of(slide)
    assert drawing == drawing_of(slide) and sys.modules["matplotlib.pyplot"].get_fignums() == []
    assert drawing.size[0] <= 460 and len(drawing.labels) > 5
    for left, top, right, bottom in map(extent, drawing.labels):
        assert min(left, top, drawing.size[0] - right, drawing.size[1] - bottom) > -2


def test_ticks_have_the_books_decimal_sign_and_hatchings_differ(book):
    book.edit("book.toml", "\n\n", '\nlanguage = "de"\n')
    body = "plt.bar([0, 1], 1, hatch=['|', '-'], fill=False, lw=0); plt.yticks([0.5])"
    slide = opened(book, f"{body}; plt.title('2.5')")
    with slide.running({}):
        drawing = drawing_of(slide)
    assert {"0,5", "2.5"} <= {label.text for label in drawing.labels}
    upright, level = (np.array(s.runs) for s in drawing.marks if len(getattr(s, "runs", ())) > 5)
    assert upright[:, 0] == pytest.approx(upright[:, 2])
    assert level[:, 1] == pytest.approx(level[:, 3])


def test_points_stand_at_their_ticks_and_a_line_stops_at_the_axes(book):
    body = "plt.plot([0, 2], [0, 40], 'r'); plt.plot(1, 5, 'bo'); plt.axis([0, 2, 0, 10])"
    drawing = drawing_of(opened(book, f"{body}; plt.xticks([1]); plt.yticks([5, 10])"))
    ticks = {label.text: label for label in drawing.labels}
    (dot,) = [shape for shape in drawing.marks if shape.style == "dot"]
    (line,) = [s for s in drawing.marks if s.pen.stroke and s.pen.stroke[:3] == (255, 0, 0)]
    assert (dot.x, dot.y) == pytest.approx((ticks["1"].x, ticks["5"].y), abs=1.5)
    assert line.runs[0][-1] == pytest.approx(ticks["10"].y, abs=2)


def test_text_is_text_and_only_colours_that_are_no_data_adapt_to_the_dark(book):
    body = r"plt.title(r'<i> $\mu$'); plt.pcolormesh(np.eye(2), cmap='gray'); plt.text(1, 1, 'on')"
    slide = opened(book, body)
    page = slide.render(slide.illustration.defaults)["figure"]
    assert "<i> 𝜇" in plain_text(page) and "<i>" not in page
    assert re.search(r'var\(--ink\)\)">&lt;i', page) and 'color:#000000">on<' in page
    assert "fill:#000000" in page and "fill:#ffffff" in page


def test_a_style_stays_with_its_own_slide(book):
    thick = opened(book, "plt.plot(x)", "plt.rcParams['lines.linewidth'] = 10")
    usual = opened(book, "plt.plot(x)")
    widths = [max(shape.pen.width for shape in drawing_of(each).marks) for each in (thick, usual)]
    assert widths == [13, 1.95]


def test_it_is_drawn_for_print_with_its_picture_upright(book):
    opened(book, "plt.imshow([[0], [1]], cmap='gray', aspect='auto'); plt.ylabel('depth')")
    assert book.run("figures", "--book", book.root, "--out", book.out)[0] == 0
    document = pypdfium2.PdfDocument(book.out / "S-1.pdf")
    assert "depth" in document[0].get_textpage().get_text_range()
    picture = np.asarray(document[0].render().to_pil().convert("L"))
    document.close()
    height, width = picture.shape
    assert (picture[height // 4, width // 4], picture[height * 2 // 3, width // 4]) == (0, 255)
