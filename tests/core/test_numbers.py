from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import printed
from companion.core.problems import Problem


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1.5, "1.5"),
        (2.0, "2"),
        (2**0.5, "1.41"),
        (-0.08814, "−0.0881"),
        (0.65 * 0.35, "0.228"),
        (-0.65 * 0.35, "−0.228"),
        (1.125, "1.13"),
        (0.9996, "1"),
        (999.6, "1,000"),
        (1234.5, "1,230"),
        (6400, "6,400"),
        (6401.0, "6,401"),
        (-4194304, "−4,194,304"),
        (10**20 + 1, "100,000,000,000,000,000,001"),
        (-0.0, "0"),
        (2.2e-16, "0"),
        (-2.7e-17, "0"),
        (0.00012345, "0.000123"),
        (3e-9, "3 × 10⁻⁹"),
        (6.022e23, "6.02 × 10²³"),
        (-0.5 + 0.5j, "−0.5 + 0.5i"),
        (1e-17 - 1j, "−i"),
        (-1 + 1e-16j, "−1"),
        (Fraction(-11, 4), "−11/4"),
        (np.float32(0.1), "0.1"),
        (np.int8(-3), "−3"),
        (np.True_, "yes"),
        (np.array([[1, 0.5], [-0.0, 2]]), "((1, 0.5), (0, 2))"),
    ],
)
def test_prints_as_the_book_does(value, text):
    assert printed(value) == text


@given(st.integers(-999_999, 999_999), st.integers(-9, -1))
def test_rounds_as_decimal_arithmetic_does(digits, power):
    exact = Decimal(digits).scaleb(power)
    expected = exact if exact == int(exact) else Context(3, ROUND_HALF_UP).plus(exact)
    spelled = printed(float(exact)).replace(" × 10", "e")
    assert (
        Decimal(spelled.translate(str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ","))) == expected
    )


@pytest.mark.parametrize("value", [float("nan"), [1, float("inf")], None, {"a": 1}])
def test_refuses_what_is_not_a_number(value):
    with pytest.raises(Problem):
        printed(value)


def test_fixed_decimals_invent_no_digits_for_a_large_number():
    assert printed(6.022e23, decimals=1) == "602,200,000,000,000,000,000,000.0"
