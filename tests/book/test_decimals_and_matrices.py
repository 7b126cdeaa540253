"""Fixed decimals, and matrices between dollars."""

import re
from fractions import Fraction

import numpy as np
import pytest

from companion import printed
from companion.core.problems import Problem


@pytest.mark.parametrize(
    ("value", "decimals", "expected"),
    [
        (0.5, 2, "0.50"),
        (2.675, 2, "2.68"),
        (-2.5, 0, "−3"),
        (-0.004, 2, "0.00"),
        (999.999, 2, "1,000.00"),
        (1234567890123.25, 2, "1,234,567,890,123.25"),
        (3e-9, 3, "0.000"),
        (np.int64(3), 1, "3.0"),
        (Fraction(1, 8), 2, "0.13"),
        (np.array([1, 0.25]), 1, "(1.0, 0.3)"),
        (0.5 - 1j, 2, "0.50 − 1.00i"),
        (True, 2, "yes"),
    ],
)
def test_fixed_decimals(value, decimals, expected):
    assert printed(value, decimals=decimals) == expected


@pytest.mark.parametrize(("value", "decimals"), [(1, -1), (1, 13), (1, 2.0), (np.nan, 2)])
def test_what_has_no_fixed_decimals(value, decimals):
    with pytest.raises(Problem):
        printed(value, decimals=decimals)


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("{{ 0.5 | decimals(2) | kept }} {{ 0.5 | kept | decimals(2) }}", "0.50 0.50"),
        ("${{ 0.5 | kept | decimals(2) }}$", "0.50"),
        ("{{ worked(n / 8) | decimals(2) | kept }}", "4 / 8 = 0.50"),
        ("{{ worked(value(1000 / 3) * n) | decimals(2) }}", "333.333 × 4 = 1,333.33"),
        ("{{ worked((value(n / 8) ** 2) | decimals(2)) }}", "0.50² = 0.25"),
        ("{{ worked(value(1 / 3) | decimals(1) * 3) | decimals(1) }}", "0.3 × 3 ≈ 1.0"),
    ],
)
def test_the_filter(book, markdown, expected):
    assert book.says(markdown) == expected
    assert ('class="kept"' in book.frame()["result"]) == ("kept" in markdown)


@pytest.mark.parametrize(
    ("placeholder", "expected"),
    [
        ("A", [["1", "−0.5"], ["0", "4"]]),
        ("A | decimals(1) | kept", [["1.0", "−0.5"], ["0.0", "4.0"]]),
        ("[[n], ['<b>']]", [["4"], ["&lt;b&gt;"]]),
        ("worked(A[:1] * 2)", [["1×2", "−0.5×2"], ["2", "−1"]]),
        ("A[0]", []),
        ("[[1, 2], [3]]", []),
        ("[A, A]", []),
        ("[]", []),
    ],
)
def test_a_matrix_in_maths(book, placeholder, expected):
    book.edit("illustration.py", "total=total", "total=total, A=np.array([[1, -0.5], [0, n]])")
    book.says(f"$A = {{{{ {placeholder} }}}}$")
    html = book.frame()["result"]
    rows = [re.findall("<mtd>(.*?)</mtd>", row) for row in re.findall("<mtr>.*?</mtr>", html)]
    assert [[re.sub("<.*?>", "", cell) for cell in row] for row in rows] == expected
    assert not re.search("<mn>[^/]*<mtable", html)
    assert ("<mn>(" in html) == (not expected)
    assert ('<mrow class="kept">' in html) == ("kept" in placeholder)
