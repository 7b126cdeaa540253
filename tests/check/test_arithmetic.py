import ast
import json
import operator
import re
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from companion.check.arithmetic.sums import check_sums
from companion.check.findings import Skipped
from companion.check.manuscript.text import Manuscript, Place
from companion.core.reading import Tokens

TRUE = """\
It has 64 x 64 x 9 = 36,864 weights.
So 1/36 + 2/36 = 1/12.
f(x) = 1 + 2 + 1 + 2 = 6
Then 32² + 16² = 1024 + 256 = 1,280.
We get 0.707 × 0.707 = 0.5, and 1.41 × 1.41 = 2.
Here 2/3 = 0.667 and 1000/3 = 333 and 100/3 = 33.
Both 1/2 ÷ 1/4 = 2 and 1/4 × 100 = 25% and 3/8 = 37.5% hold.
Since 12 = 3 × 4, and −2² = −4, and (−2)² = 4, and 2^-1 = 0.5.
Also sqrt(4) = 2, √2 = 1.414, 8^(1/3) = 2, 5! = 120, and 2(3 + 4) = 14.
And 1½ + 2¼ = 3¾, 90° + 45° = 135°, $5 + $3 = $8, 3*4 = 12, 2**10 = 1024.
Roughly, 2^30 = 1.07 × 10^9 and 22/7 ≈ 3.14 and 1/3 = 0.33333… too.
It follows (as 2 + 2 = 4) at once.
Now log 10 + 90 = 91, ln(0.01) = −4.61, log_2 8 = 3, e^0.5 = 1.65 and exp(0) = 1.
Here sin 30° = 1/2, cos(π) = −1, sin π = 0, cos π/3 = 1/2, arctan(1) = 45° and 2π × 3 = 18.85.
Thus 10% of 50 = 5, 2 × 600,000 = 1.2 million, |2 − 5| = 3, and 6/2(1 + 2) = 1.
So 12/6×10^2 = 200 and 12/6×10^2 = 0.02 are both fair.
So 100(0.17/5.83) = 2.92% and cos 2(21°) = 0.74 too.
We count (5 choose 2) = 10 and C(6, 3) = 20 ways, as 6 = 3!
So (1, 2) + (3, 4) = (4, 6), (1, 2) · (3, 4) = 11,
and ⟨(1, 2), (3, 4)⟩ = 11 and (1, 0, 0) × (0, 1, 0) = (0, 0, 1).
And det[1, 2; 3, 4] = −2, [1, 2; 3, 4]^−1 = [−2, 1; 3/2, −1/2] and [1, 2; 3, 4][1; 1] = [3; 7].
Then (1 + 2i)(3 + 4i) = −5 + 10i, and 10 ± 2 × 1.5 = (7, 13).
"""
ROUNDED = """\
1.06 + 1.59 = 2.64
2·10⁹·16·32 = 10¹²
365 × 24 × 3600 = 31,500,000
22/7 ≈ 3.2
33% + 33% + 33% = 100%
(98 − 100)/sqrt(10) = −2/3.16
0.9 + 0.3 = 1
"""
FALSE = {
    "It has 64 x 64 x 9 = 36,846 weights.": "36,864",
    "So 1/36 + 2/36 = 1/13.": "1/12",
    "x = 1 + 2 + 1 + 2 = 7": "6",
    "Then 32² + 16² = 1024 + 256 = 1,208.": "1,280",
    "We get 0.707 × 0.707 = 0.51.": "0.5",
    "Here 2/3 = 0.676": "0.667",
    "Since 13 = 3 × 4, we are done.": "12",
    "(2 + 2 = 5)": "4",
    "- 1 + 1 = 2\n- 2 + 2 = 5\n- 3 + 3 = 6": "4",
    "1 + 1 = 2\n2 + 2 = 5\n3 + 3 = 6": "4",
    "1. 7 × 8 = 54 (see above)": "56",
    "That is 3/8 = 35.7%.": "37.5%",
    "We need 12 × 10 = 1200 weights.": "120",
    "and 100 +\n20 = 121 in all": "120",
    "A total of 5 × 3 = 16 apples.": "15",
    "7 − 10 = 3": "−3",
    "Then 10² = 102.": "100",
    "0.1 + 0.1 = 0.3": "0.2",
    "1/0.1 = 20": "10",
    "0.9^10 = 0.55": "0.349",
    "0.99^365 = 0.1": "0.0255",
    "25 × 41 = 1,030": "1,025",
    "2·10⁹·16·32 = 10¹⁴": "1,024,000,000,000",
    "The chance of a false positive is 5/100 = 0.5.": "0.05",
    "It is wrong on 4 + 4 = 9 days.": "8",
    "A binary classifier gets 45 + 40 = 95 right.": "85",
    "The clock shows 3 × 4 = 13 marks.": "12",
    "(a) 12 × 12 = 154 (b) none": "144",
    "(c) −3 + 2 = 1": "−1",
    "They have 192 + 320 = 312, 160 + 352 = 512.": "512",
    "Take one 3 + 4 = 8 to 9 more.": "7",
    "We took 2 1/2 × 2 1/2 = 6 1/2 of it.": "25/4",
    "(30 − 22)/30 = 7/30": "8/30",
    "The rate is 5/100 = 0.05%.": "5%",
    "18/50 × 100 = 38%": "36",
    "25% of $4,000 = $1,020": "1,000",
    "$1.25 + $2.50 = $3.76": "3.75",
    "0.99^100 = 0.29": "0.366",
    "1/2 = 1": "0.5",
    "$80 − 25% = $55": "60",
    "a\t120 kg\nb\t250 kg\nTotal weight\t470 kg": "370",
    "a\t12 (32%)\nb\t25 (68%)\nTotal\t47 (100%)": "37",
    "100 − (36 + 14) = 55%": "50",
    "Item\tN\na\t10\nb\t20\nc\t30\nTotal\t50": "60",
    "Example 3: 2 + 2 = 5": "4",
    "It yields 16 × 1/4 = 8 times the speed.": "4",
    "The force is 2 × 9.8 = 18.6 N.": "19.6",
    "So 12/80 = 0.15%.": "15%",
    "ln(0.01) = −100": "−4.61",
    "log_2 8 = 4": "3",
    "e^−1 ≈ 0.27": "0.368",
    "sin(π/2) = 0": "1",
    "(5 choose 2) = 20": "10",
    "0.00312/0.07288 ≈ 0.0482": "0.0428",
    "[1, 2; 3, 4][1; 1] = [3; 8]": "7",
    "|[1, 2; 3, 4]| = 2": "−2",
    "10 ± 2 × 1.5 → (7, 14)": "13",
    "(1 + 2i)(3 + 4i) = 5 + 10i": "−5 + 10i",
    "所以3×4=13个": "12",
    "In all, 3 out of 40 patients (8.5%) fell ill.": "7.5%",
    "Some 25% (4/20) did.": "20%",
    "Seven of the ten, or 60%, did.": "70%",
    "Year\t2020\t2021\nA\t1\t2\nB\t3\t4\nTotal\t4\t7": "6",
    "Kind\tA\tB\tTotal\nx\t1\t2\t3\ny\t3\t4\t8\nTotal\t4\t6\t10": "7",
}
NOT_TO_BE_JUDGED = """\
x + 2 + 2 = 5
2 + 2 = 5x
2 + 2 = 5 − y
2x − 3 = 7
n-1 + 2 = 7
f(2) + 1 = 7
P(1 + 1 = 3) is zero
half of 10 + 2 = 7
Day 3 = 2 + 2 hours
Model 1 = 0.4
5 + 4 = 2 (mod 7)
In binary, 1 + 1 = 10.
7/2 = 3 remainder 1
1 + 2 + ... + 10 = 55
1 + 2 + 3 + ⋯ + 9 + 10 = 55
3 × 500 = 1.5 km
2 × 30 = 1 hour
3:30 + 1 = 4:30
The index (1982-84 = 100) rose.
0x80 = 128
√9 + 16 = 5
It is false that 2 + 2 = 5.
64 x 64 x 9 = 36, 864
if 1 + 1 == 3
2 + 2 != 5
2 + 2 ≠ 5
1/0 = 5
9^9^9 = 1
1000000! = 1
3 + 4 =
Of the 36 rolls, 6/36 = 1 in 6 are doubles.
x² + 3 = 4
a₁ + 3 = 5
5 ± 2 + 1 = 9
1 + 2 = 3 + i
The claim 2 + 2 = 5 is false.
If 1 + 1 = 3, then pigs fly.
In base 8, 7 + 1 = 10.
On a clock, 9 + 5 = 2.
1 − π = 0.3
i + 1 = 5
e^2 = 4
(12, 18) = 2 × 3
sqrt(12) = (6)
(1, 2)(2, 3) = (1, 3)
Our approximation is e ≈ 2.5.
5/1000 = 5 per 1,000
Es ist 5/20 = 25 Prozent.
Those aged 18-24 = 35%.
round(2.5 + 1) = 4
All but 3 of 40 (92.5%) did.
"""


def results(text, decimal_comma=False):
    manuscript = Manuscript("text", text, [], [0], [Place("text", 1)])
    return list(check_sums(manuscript, Tokens(text, decimal_comma)))


def verdicts(text, decimal_comma=False):
    found = results(text, decimal_comma)
    return ["skipped" if isinstance(each, Skipped) else each.verdict for each in found]


@pytest.mark.parametrize("text", TRUE.splitlines())
def test_true_sums_are_confirmed(text):
    expected = ["skipped"] * text.count("f(x) =") + ["ok"] * text.replace("≈", "=").count("=")
    assert verdicts(text) == expected[: text.count("=") + text.count("≈")]


@pytest.mark.parametrize("text", ROUNDED.splitlines())
def test_a_sum_that_needs_rounding_is_neither_ok_nor_wrong(text):
    assert verdicts(text) == ["rounded"]


def test_a_running_calculation_is_checked_step_by_step():
    assert verdicts("So 3 + 4 = 7 × 2 = 14, but 3 + 4 = 8 × 2 = 16.") == [
        "skipped",
        "ok",
        "wrong",
        "ok",
    ]


def test_a_total_that_is_a_mean_is_not_flagged():
    table = "Kind\tCount\tAge\nA\t10\t30\nB\t30\t50\nSubtotal\t40\t45\n"
    assert verdicts(f"{table}C\t1\t9\nD\t2\t9\nTotal\t43\t") == ["skipped", "ok", "ok"]


@pytest.mark.parametrize("text", FALSE)
def test_a_false_sum_is_given_its_result(text):
    judged = [each for each in results(text) if not isinstance(each, Skipped)]
    assert [n.recomputed for each in judged for n in each.numbers if n.verdict == "wrong"] == [
        FALSE[text]
    ]


@pytest.mark.parametrize("text", NOT_TO_BE_JUDGED.splitlines())
def test_no_false_alarm(text):
    assert set(verdicts(text)) <= {"skipped"}


@pytest.mark.parametrize(
    "text", ["It has 10 +\n\n3 × 10 = 40", "1 + 1 = 2. It has 10\n+ 3 × 10 = 40", "1\n2 + 3 = 7\n2"]
)
def test_a_sum_that_a_break_cuts_off_is_not_flagged(text):
    assert "wrong" not in verdicts(text)


def test_decimal_commas():
    assert verdicts("Es ist 12 : 4 = 4. Aufgabe 9 : 2 + 2 = 4.", True) == ["wrong", "skipped"]
    assert verdicts("1,5 + 1.000 = 1.001,5. Und 0,5 × 3 = 2,5.", True) == ["ok", "wrong"]


_SIGNS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_SIGNS[ast.Div] = operator.truediv
_EXPRESSIONS = st.recursive(
    st.integers(1, 999).map(str),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{} {} {}", "({} {} {})", "(-({}) {} {})"]),
        inner,
        st.sampled_from("+-*/"),
        inner,
    ),
    max_leaves=8,
)


def by_python(node):
    if isinstance(node, ast.BinOp):
        return _SIGNS[type(node.op)](by_python(node.left), by_python(node.right))
    return -by_python(node.operand) if isinstance(node, ast.UnaryOp) else Fraction(node.value)


@given(_EXPRESSIONS)
def test_the_parser_agrees_with_pythons(expression):
    assume(not expression.isdigit())
    try:
        value = by_python(ast.parse(expression, mode="eval").body)
    except ZeroDivisionError:
        assert verdicts(f"So {expression} = 1.") == ["skipped"]
        return
    assert verdicts(f"So {expression} = {value}.") == ["ok"]
    assert verdicts(f"So {expression} = {value + Fraction(1, 1009)}.") == ["wrong"]


@given(st.floats(10, 999), st.floats(1, 5), st.integers(1, 4), st.sampled_from("+-*/"))
def test_rounded_operands_raise_no_alarm_and_confirm_only_what_holds(a, b, places, sign):
    exact = f"{a!r} {sign} {b!r}"
    working = f"{a:.{places}f} {sign} {b:.{places}f}"
    result = f"{eval(exact):.{places}f}"
    error = abs(eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", working)) - Fraction(result))
    holds = error <= Fraction(1, 2 * 10**places)
    assert verdicts(f"So {working} = {result}.") == ["ok" if holds else "rounded"]


_MATRICES = st.lists(st.integers(-9, 9), min_size=9, max_size=9).map(
    lambda m: np.reshape(m, (3, 3))
)


def typed(matrix):
    return "[" + "; ".join(", ".join(map(str, row)) for row in matrix) + "]"


@given(_MATRICES, _MATRICES)
def test_matrices_agree_with_numpys(a, b):
    determinant = round(np.linalg.det(a))
    text = f"{typed(a)}{typed(b)}^T = {typed(a @ b.T)}, and det{typed(a)} = {determinant}."
    assert verdicts(text) == ["ok", "ok"]
    text = f"{typed(a)} + {typed(b)} = {typed(a + b + 1)}, and det{typed(a)} = {determinant + 1}."
    assert verdicts(text) == ["wrong", "wrong"]


@given(st.text("0129.,;+-×/^()[]|!√%=≈ \n²½xeπ±"))
def test_every_equals_sign_is_judged_or_counted(text):
    assert len(results(text)) == sum(token.key in ("=", "≈") for token in Tokens(text))


def test_the_command_needs_no_book(book, tmp_path):
    text = tmp_path / "text.md"
    text.write_text("So $6 \\times 7 = 42$,\n\nand 2*3*4 = 25; x = 3; 9^9^9 = 1.", "utf-8")
    status, output, _ = book.run("arithmetic", text)
    assert status == 1
    assert f"{text}:3: wrong: printed 25, but 2*3*4 is 24" in output
    assert f"{text}:3: skipped, too large: 9^9^9 = 1" in output
    assert "1 ok, 1 wrong; 2 skipped" in output
    status, output, _ = book.run("arithmetic", "--false-sum", "2x3x4=25", text, "--format", "json")
    assert (status, json.loads(output)["editions"][0]["sums"]["skipped"]) == (0, 3)


def test_a_text_without_sums_is_not_said_to_agree(book, tmp_path):
    (tmp_path / "text.txt").write_text("Only words.")
    assert book.run("arithmetic", tmp_path / "text.txt")[1].endswith("Nothing was checked.\n")
