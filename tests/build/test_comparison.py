"""The build fails wherever the browser's Python would show something else."""

import tomllib

import numpy as np
import pytest
from packaging.requirements import Requirement

from companion.runtime import pins
from companion.verify import browser, comparison
from tests.support.reader import ROOT

PY = "illustration.py"


def test_an_overflow_of_32_bit_integers_names_the_setting_and_both_values(book):
    book.edit(PY, "terms.sum()", "np.arange(1, 10_000 * n + 1).sum()")
    status, complaint = book.build()
    assert status == 1
    assert "chapters/one/sum/illustration.py:6: the browser would differ" in complaint
    assert "Setting: n=10" in complaint
    assert "Native:  Total 5,000,050,000\n  Browser: Total 705,082,704" in complaint
    assert not book.out.exists()

    book.edit(PY, "n + 1).sum()", "n + 1, dtype=np.int64).sum()")
    assert book.build()[0] == 0


def test_an_overflow_that_only_moves_a_mark(book):
    book.edit(PY, "dots(n, 1)", "dots(n, np.arange(10_000 * n).sum()), y=(0, 5e9)")
    status, complaint = book.build()
    assert status == 1
    assert "would differ in the figure" in complaint


def test_a_law_that_fails_at_one_setting(book):
    book.edit(PY, "// 2", "// 2 + (n == 7)")
    status, complaint = book.build()
    assert status == 1
    assert "illustration.py:13: the law gauss fails: 28 is not 29\n  Setting: n=7" in complaint


def test_a_law_that_fails_only_in_the_browser(book):
    book.edit(PY, "sum(range(n + 1)), n * (n + 1) // 2", "np.array(n) * 2**30, n * 2**30")
    status, complaint = book.build()
    assert status == 1
    assert "in the browser's Python only, the law gauss fails" in complaint


def test_a_package_that_only_this_machine_has(book):
    book.edit(PY, "import numpy as np", "import numpy as np, psutil")
    status, said, _ = book.run("build", book.root, "--out", book.out)
    assert (
        status == 0 and "S-1: 10 settings in 1 kB, as psutil has no wheel for the browser" in said
    )
    book.edit(PY, "import numpy as np, psutil", "import numpy as np; __import__('psutil')")
    assert "illustration.py:1: in the browser's Python only, ModuleNotFound" in book.build()[1]


def test_an_endless_loop_in_the_browser_only(book, monkeypatch):
    monkeypatch.setattr(browser, "TIMEOUT_SECONDS", 1.5)
    book.edit(PY, "    total =", "    while terms.itemsize == 4: pass\n    total =")
    status, complaint = book.build()
    assert status == 1
    assert "did not finish" in complaint


PASCAL = """\
import numpy as np

from companion import Slider, View, illustration, plot


@illustration(n=Slider("Row", 0, 34), k=Slider("Place", 0, 34))
def pascal(n=4, k=2):
    row = np.zeros(35, int)
    row[0] = 1
    for _ in range(n):
        row[1:] = row[1:] + row[:-1]
    return View(plot.panel(plot.dots(n, k)), total=row[k])
"""
ONLY_THERE = "terms.itemsize * ({})"  # 8 here, and 4 in the browser


def with_sliders(book, **lengths):
    sliders = ", ".join(f'{name}=Slider("S", 1, {length})' for name, length in lengths.items())
    book.edit(PY, 'n=Slider("Terms", 1, 10)', sliders)
    book.edit(PY, "n: int = 4", ", ".join(f"{name}=1" for name in lengths))


def test_an_overflow_at_three_settings_in_a_thousand(book):
    book.path(PY).write_text(PASCAL)
    book.edit("slide.md", "- Total", "- At {{ k }}")
    status, complaint = book.build()
    assert status == 1
    assert "Native:  At 16 2,203,961,430\n  Browser: At 16 −2,091,005,866" in complaint
    assert "Setting: n=34 k=16" in complaint

    book.edit(PY, "35, int)", "35, np.int64)")
    status, said, _ = book.run("build", book.root, "--out", book.out)
    assert (status, "every setting of 1 illustration: 1,225 in all" in said) == (0, True)


def test_one_setting_in_twenty_thousand(book):
    with_sliders(book, n=100, k=200)
    book.edit(PY, "terms.sum()", ONLY_THERE.format("n == 3 and k == 137"))
    status, complaint = book.build()
    assert (status, "Setting: n=3 k=137" in complaint) == (1, True)


def test_beyond_that_every_value_of_every_control(book):
    with_sliders(book, n=9, k=2500, m=50)
    book.edit(PY, "terms.sum()", ONLY_THERE.format("k == 1873"))
    assert "k=1873" in book.build()[1]


def test_the_build_says_how_much_it_left_out(book):
    with_sliders(book, n=9, k=2500, m=50)
    book.edit(PY, "@triangle.law", "triangle.most_settings = 50\n@triangle.law")
    said = book.run("build", book.root, "--out", book.out)[1]
    extent = "S-1: 58 of 1,125,000 settings, with every value of every control but k (52 of 2,500)"
    assert extent in said


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("slide.md", "to {{ total }}", "to {{ (terms * 10**8).sum() }}"),
        (PY, "dots(n, 1)", "text((1, 1), int((terms * 10**8).sum()))"),
        (PY, "dots(n, 1)", "cells([[1, (terms * 10**8).sum()]])"),
        (PY, "dots(n, 1)", "dots(n, 1, 'kept' if (terms * 10**8).sum() > 0 else 'broken')"),
        (PY, "dots(n, 1)", "cells([[abs((terms * 10**8).sum())]], limit=6e9, numbers=False)"),
        (PY, "plot.dots(n, 1)", "Own(terms)"),
    ],
)
def test_an_overflow_in_the_prose_a_label_or_a_mark_of_ones_own(book, file, old, new):
    own = """class Own(plot.text):
    def __init__(self, terms):
        super().__init__((1, 1), "")
        self.terms = terms

    def draw(self, canvas):
        self.content = str((self.terms * 10**8).sum())
        super().draw(canvas)

"""
    book.edit(PY, "@illustration", f"{own}@illustration")
    book.edit(PY, "total=total", "total=total, terms=terms")
    book.edit(file, old, new)
    status, complaint = book.build()
    assert (status, "the browser would differ" in complaint) == (1, True), complaint


def test_a_seed_that_draws_differently_names_the_two_numpys(book, monkeypatch):
    monkeypatch.setattr(comparison, "NATIVE_NUMPY", "2.4.0")
    book.edit(PY, "terms.sum()", "np.random.default_rng(n).integers(9) + terms.itemsize")
    status, complaint = book.build()
    assert status == 1
    assert f"numpy 2.4.0, and the browser {pins.NUMPY.version}. They can draw" in complaint
    assert "32 bits" not in complaint


def test_a_seeded_binomial_builds_or_says_how_to_get_the_browsers_numpy(book):
    book.edit(PY, "terms.sum()", "np.random.default_rng(0).binomial(10**4, 0.5, 20_000).sum()")
    status, complaint = book.build()
    if np.__version__ == pins.NUMPY.version:
        assert status == 0, complaint
    else:
        assert (status, "32 bits" in complaint) == (1, False)
        assert "Python 3.12 or later" in complaint or "pip install numpy==" in complaint


@pytest.mark.parametrize("python", ["3.12", "3.13", "3.14"])
def test_the_browsers_numpy_is_installed_where_it_can_be(python):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    numpys = [each for each in map(Requirement, listed) if each.name == "numpy"]
    wanted = [each for each in numpys if each.marker.evaluate({"python_version": python})]
    assert [str(each.specifier) for each in wanted] == [f"=={pins.NUMPY.version}"]


def test_the_rest_of_numpy_and_the_standard_library_arrive_on_demand(book):
    uses = [
        "np.random.default_rng(n).integers(100)",
        "np.fft.fft(terms)[0].real",
        "np.median(terms / 2)",
        "np.polynomial.Polynomial([1, 2])(n)",
        "statistics.mean([1, n])",
        "len(asyncio.Queue.__name__)",
    ]
    book.edit(PY, "import numpy as np", "import asyncio, statistics, numpy as np")
    book.edit(PY, "terms.sum()", " + ".join(uses))
    status, complaint = book.build()
    assert status == 0, complaint


def test_a_comparison_is_kept_until_what_it_compared_changes(book, tmp_path):
    book.edit(PY, "import numpy", f"# {tmp_path} {tmp_path.stat().st_mtime_ns}\nimport numpy")
    assert "Comparing 1 of 1" in book.build()[1]
    assert book.build() == (0, "")
    book.edit("slide.md", "add up to", "come,\nall in all,\nto")
    assert book.build() == (0, "")
    book.edit("slide.md", "{{ total }}.", "{{ total + 1 }}.")
    assert "Comparing 1 of 1" in book.build()[1]
    book.edit(PY, "// 2", "// 3")
    assert book.build()[0] == 1
    assert book.build()[0] == 1


@pytest.mark.parametrize("mistake", ["1 / (n - 9)", "np.log(9.0 - n)"])
def test_a_failure_away_from_the_default_leaves_the_last_good_site(book, mistake):
    assert book.build()[0] == 0
    good = book.site_files()
    book.edit(PY, "terms.sum()", mistake)
    status, complaint = book.build()
    assert status == 2
    assert "error: chapters/one/sum/illustration.py:" in complaint
    assert "Setting: n=" in complaint
    assert book.site_files() == good
