from fractions import Fraction

import numpy as np
import pytest

from companion import Equal, gap
from companion.core.problems import Problem


@pytest.mark.parametrize(
    ("left", "right", "expected"),
    [
        ([1, 2, 3], [1, 5, 2], 3),
        (0.1 + 0.2, 0.3, 0),
        (1e-20, 3e-20, pytest.approx(2e-20, abs=1e-30)),
        (np.uint8(1), np.uint8(2), 1),
        (2**62, 2**62 + 1, 1),
        (10**30, 10**30 + 1, 1),
        (Fraction(1, 2), Fraction(1, 4), 0.25),
        (3j, 4, 5),
        ([6e24, 1.0], [6e24, 2.0], 1),
        ([6e24, 3.7e8], [6e24, 0], 0),
    ],
)
def test_gap(left, right, expected):
    assert gap(left, right) == expected


def test_a_law_forgives_rounding_and_nothing_more():
    assert Equal(np.sin(np.pi), 0).holds
    assert not Equal(1, 1 + 1e-9).holds
    assert Equal([1, 2, 3], [1, 2.5, 3]).worst() == "2 is not 2.5 (entry 1)"


def test_each_entry_is_judged_by_its_own_size():
    assert not Equal(6.6e-34, 1.6e-19).holds
    assert Equal([6e24, 1.0], [6e24, 2.0]).worst() == "1 is not 2 (entry 1)"
    assert Equal([6e24 + 1e10, 1.0], [6e24, 2.0]).worst() == "1 is not 2 (entry 1)"


@pytest.mark.parametrize(
    ("left", "right"), [([1, 2], [[1], [2]]), ([], []), (np.nan, np.nan), (np.inf, np.inf)]
)
def test_a_law_cannot_hold_by_accident(left, right):
    with pytest.raises(Problem):
        Equal(left, right)
