from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.check.claims.compare import agrees
from companion.core.numbers import printed
from companion.core.reading import Tokens, read, read_list, read_number

PRINTED = {
    "6,400": 6400,
    "4\u2009194\u2009304": 4194304,
    "6\xa0400.5": F(12801, 2),
    "6\u202f400": 6400,
    "3.141\u2009592": F("3.141592"),
    "−1.5": F(-3, 2),
    "–1.5": F(-3, 2),
    "− 2": -2,
    "+2": 2,
    ".5": F(1, 2),
    "11/4": F(11, 4),
    "−7/3": F(-7, 3),
    "½": F(1, 2),
    "−1½": F(-3, 2),
    "2 3/4": F(11, 4),
    "10²": 100,
    "80^2": 6400,
    "−2²": -4,
    "2^(-1)": F(1, 2),
    "3 × 10⁻⁹": F(3, 10**9),
    "6.4 x 10^3": 6400,
    "1.5e-3": F(3, 2000),
    "25%": F(1, 4),
    "25 per cent": F(1, 4),
    "4.2 million": 4200000,
    "45°": 45,
    "-90 degrees": -90,
    "01": 1,
    "sixty": 60,
    "Thirty-six": 36,
    "minus three": -3,
    "two hundred and five": 205,
    "six thousand four hundred": 6400,
    "three quarters": F(3, 4),
    "a third": F(1, 3),
    "half": F(1, 2),
    "a million": 10**6,
    "0.3⁄1.2": F(1, 4),
    "0·657": F("0.657"),
    "−1,200·05": F("-1200.05"),
    "12·5%": F(1, 8),
    "2·10⁹": 2 * 10**9,
    "0.657k": 657,
    "1.5 M": 1500000,
    "7B": 7 * 10**9,
    "2bn": 2 * 10**9,
    "657‰": F("0.657"),
    "400 ppm": F(4, 10**4),
    "25 basis points": F(1, 400),
    "3 hundred thousand": 300000,
    "1.2万亿": 12 * 10**11,
    "36th": 36,
    "thirty-sixth": 36,
}


@pytest.mark.parametrize("text", PRINTED)
def test_a_number_as_books_print_it(text):
    [reading] = read(text)
    assert (reading.real, reading.imag, reading.doubt) == (PRINTED[text], 0, "")


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("-0.5 + 0.5i", [-0.5 + 0.5j]),
        ("0.5−0.5i", [0.5 - 0.5j]),
        ("-1i", [-1j]),
        ("−i", [-1j]),
        ("1 + i", [1 + 1j]),
        ("(0, -3)", [0, -3]),
        ("(0,90,180,270)", [0, 90, 180, 270]),
        ("[0.25 0.5 0.25]", [0.25, 0.5, 0.25]),
        ("1, 4, and 6", [1, 4, 6]),
        ("0°, 90° or 180°", [0, 90, 180]),
        ("1 + 2 − 3", [1, 2, -3]),
        ("[[1, 2], [3, 4]]", [1, 2, 3, 4]),
        ("(1,250, 3)", [1250, 3]),
        ("2\t1/2\t\t-3\t$4", [2, 0.5, -3, 4]),
        ("1、2和-3", [1, 2, -3]),
    ],
)
def test_complex_numbers_and_lists(text, values):
    assert [complex(each.real, each.imag) for each in read(text)] == values


@pytest.mark.parametrize(
    "text", ["1,5", "3·14", "0270", "1.2.3", "12,34.5", "1/0", "9^9^9", "9" * 500]
)
def test_what_cannot_be_read_is_not_guessed(text):
    assert read(text)[0].doubt


@pytest.mark.parametrize("text", ["", "many", "x1", "3 apples", "1 +", "(("])
def test_what_is_no_number(text):
    assert read(text) == []


def test_a_decimal_comma_only_where_the_language_has_one():
    assert [each.real for each in read("(1,41; 6.400)", decimal_comma=True)] == [F("1.41"), 6400]
    assert read("1.41", decimal_comma=True)[0].doubt


def test_a_range_or_a_name_holds_no_minus_sign():
    numerals = [token.numeral for token in Tokens("pages 3–5, 7-9, a 45-degree turn, x-1")]
    assert [each.value for each in numerals if each] == [3, 5, 7, 9, 45, 1]


def numerals(text):
    found = [token.numeral for token in Tokens(text) if token.numeral]
    return [None if each.doubt else float(each.value) for each in found]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("p is 0·657 and π is 3·14", [0.657, 3.14]),
        ("0·25, 0·75 and 3·4 = 12", [0.25, 0.75, 3, 4, 12]),
        ("2·10⁹·16·32", [2, 10, 9, 16, 32]),
        ("1·2 + 0·4 = 2", [1, 2, 0, 4, 2]),
        ("1.5·2", [1.5, 2]),
        ("0.1 or 0.2, but 0·12 + 1·5", [0.1, 0.2, 0.12, None]),
    ],
)
def test_a_raised_dot_goes_by_its_digits_and_then_by_the_habit_of_the_text(text, values):
    assert numerals(text) == values


@pytest.mark.parametrize("name", ["Z_(97.5)", "Z_{97.5}", "z_97.5", "Z₉₇.₅"])
def test_a_subscript_is_part_of_a_name(name):
    assert [token.key for token in Tokens(f"{name} = 1.96")] == ["z97.5", "=", "#", "¶"]


def test_a_subscript_after_a_power_is_no_value():
    assert numerals("χ^2_(0.95, 3) = 7.81") == [2, 7.81]


@pytest.mark.parametrize(
    ("text", "value"),
    [("5 km", 5), ("5m", 5), ("£5m", 5 * 10**6), ("300 K", 300), ("5千米", 5), ("5\tk", 5)],
)
def test_a_unit_is_no_suffix(text, value):
    assert read_number(Tokens(text), text[0] == "£").real == value


def test_chinese_has_a_token_for_each_character():
    assert [token.key for token in Tokens("x的值为-0.5。")] == [*"x的值为#.¶"]
    assert numerals("x的值为-0.5，3个") == [-0.5, 3]


_REAL = st.floats(-1e30, 1e30).filter(lambda value: abs(value) > 1e-11)
_SCALARS = st.integers() | _REAL | st.fractions() | st.builds(complex, _REAL, _REAL)


@given(st.lists(_SCALARS, min_size=1, max_size=4), st.integers(3, 12))
def test_whatever_the_formatter_prints_reads_back(values, digits):
    readings = read(printed(values, digits))
    assert len(readings) == len(values)
    assert all(agrees(reading, value) for reading, value in zip(readings, values, strict=True))


@given(st.integers(), st.integers().filter(bool), st.sampled_from([",", "\u2009", "\xa0", ""]))
def test_no_other_integer_passes_for_an_integer(value, error, separator):
    [reading] = read(f"{value + error:,}".replace(",", separator))
    assert agrees(reading, value + error)
    assert not agrees(reading, value)


@given(st.text("0123456789.,-−+/^²½()[ ei×%\n\u2009"), st.booleans())
def test_any_text_gives_ordered_tokens_and_no_error(text, decimal_comma):
    tokens = Tokens(text, decimal_comma)
    assert [token.start for token in tokens] == sorted(token.start for token in tokens)
    for index in range(len(tokens)):
        for reading in read_list(tokens, index, imaginary=True, several=True):
            assert index < reading.next < len(tokens)
