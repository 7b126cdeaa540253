"""The build fails wherever the browser's Python would show something else."""

import pytest

from companion.verify import agreement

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
    book.edit(PY, "import numpy as np", "import numpy as np, pytest")
    status, complaint = book.build()
    assert status == 2
    assert "illustration.py:1: the browser has no 'pytest'" in complaint
    book.edit(PY, "import numpy as np, pytest", "import numpy as np; __import__('pytest')")
    assert "illustration.py:1: in the browser's Python only, ModuleNotFound" in book.build()[1]


def test_an_endless_loop_in_the_browser_only(book, monkeypatch):
    monkeypatch.setattr(agreement, "TIMEOUT_SECONDS", 3)
    book.edit(PY, "    total =", "    while terms.itemsize == 4: pass\n    total =")
    status, complaint = book.build()
    assert status == 1
    assert "did not finish" in complaint


def test_a_real_small_value_is_never_flattened_to_zero(book):
    book.edit(PY, "terms.sum()", "n * 1.6e-19")
    status, complaint = book.build()
    assert status == 2
    assert "triangle.noise = 0" in complaint
    book.edit(PY, "@triangle.law", "triangle.noise = 0\n@triangle.law")
    assert book.build()[0] == 0
    assert "6.4 × 10⁻¹⁹" in book.frame()["result"]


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


def test_a_proof_is_kept_until_what_it_proved_changes(book, tmp_path):
    book.edit(PY, "import numpy", f"# {tmp_path} {tmp_path.stat().st_mtime_ns}\nimport numpy")
    assert "Comparing 1 of 1" in book.build()[1]
    assert book.build() == (0, "")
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
