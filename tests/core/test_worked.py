"""`worked(...)` prints a working that gives its result."""

import random
from fractions import Fraction

import numpy as np
import pytest

from companion.book.markup import plain_text
from companion.core.problems import Problem
from companion.core.prose import compile_template, environment, render
from companion.core.worked.syntax import ProseParser
from tests.support.calculator import equalities, spoken


def say(source, **names):
    return render({"line": compile_template(f"{{{{ {source} }}}}", "line")}, names)["line"]


@pytest.mark.parametrize(
    ("source", "names", "line"),
    [
        ("a + b - c", {"a": 1, "b": -2, "c": -3}, "1 − 2 − (−3) = 2"),
        ("sum(v)", {"v": np.array([1.0551, 1.5856] * 2)}, "1.055 + 1.586 + 1.055 + 1.586 = 5.28"),
        ("sum(v)", {"v": [7]}, "7"),
        ("sum(v)", {"v": []}, "0"),
        ("sum(v)", {"v": [0.1, 0.2, -0.3]}, "0.1 + 0.2 − 0.3 = 0"),
        ("sum(v ** 2)", {"v": [3, -4]}, "3² + (−4)² = 25"),
        ("sum(value(v ** 2))", {"v": np.array([3, -4])}, "9 + 16 = 25"),
        ("sum(p * x)", {"p": [0.25, 0.75], "x": [-4, 8]}, "0.25 × (−4) + 0.75 × 8 = 5"),
        ("sqrt(a)", {"a": 12.25}, "√12.25 = 3.5"),
        ("a ** (1 / 3)", {"a": 27}, "27^(1 / 3) = 3"),
        ("a ** -2", {"a": 2}, "2⁻² = 0.25"),
        ("-(a ** 2) + a * a", {"a": -3}, "−(−3)² + (−3 × (−3)) = 0"),
        ("(a, b) * c", {"a": -0.5, "b": 2, "c": 3}, "(−0.5 × 3, 2 × 3) = (−1.5, 6)"),
        ("a / (b * c)", {"a": 1, "b": 2, "c": 4}, "1 / (2 × 4) = 0.125"),
        ("h / m", {"h": 6.6e-10, "m": 2e12}, "(6.6 × 10⁻¹⁰) / (2 × 10¹²) = 3.3 × 10⁻²²"),
        ("9.80665 * m", {"m": 2}, "9.80665 × 2 = 19.6"),
        ("a * b", {"a": -1j, "b": 2 - 1j}, "(−i) × (2 − i) = −1 − 2i"),
        ("a * a", {"a": Fraction(2, 3)}, "(2/3) × (2/3) = 4/9"),
        ("1 / (a - b)", {"a": 1.0004, "b": 1.0}, "1 / (1.0004 − 1) = 2,500"),
        ("-a ** 2 + (-a) ** 2", {"a": 3}, "−3² + (−3)² = 0"),
        ("2 ** a ** 2", {"a": 3}, "2^(3²) = 512"),
        ("5 * exp(-a / 2)", {"a": 3}, "5 × exp(−3 / 2) = 1.12"),
        ("log(a) + log10(a)", {"a": 100}, "ln(100) + log₁₀(100) = 6.61"),
        ("sin(a) ** 2", {"a": np.pi / 4}, "(sin(0.785))² = 0.5"),
        ("cos(a)", {"a": np.pi / 2}, "cos(1.57) ≈ 0"),
        ("3 * a - 1", {"a": 1 / 3}, "3 × 0.333 − 1 ≈ 0"),
    ],
)
def test_what_it_prints(source, names, line):
    assert say(f"worked({source})", **names).replace("\xa0", " ") == line


@pytest.mark.parametrize("source", ["1 / a", "log(a)", "sqrt(a - 1)"])
def test_a_line_without_a_result_says_what_to_do(source):
    with pytest.raises(Problem, match="has no result here"):
        say(f"worked({source})", a=0.0)


def test_it_can_be_asked_for_its_result_alone():
    source = "{{ worked(-v ** 2 / 3) | kept | digits(2) }}"
    tree = ProseParser(environment, source, results_only=True).parse()
    assert environment.from_string(tree).render(v=[1, 3]) == str([-1 / 3, -3.0])


def test_filters_after_it_are_for_the_result_and_those_inside_for_the_operands():
    assert say("worked(2 * a) | digits(5)", a=np.pi) == "2 × 3.1416 = 6.2832"
    assert say("worked(2 * a | digits(5))", a=np.pi) == "2 × 3.1416 = 6.28"
    html = say("worked(a | before + 1) | kept", a=2)
    assert plain_text(html) == "2 + 1 = 3"
    assert 'class="before"' in html.partition("2<")[0]
    assert 'class="kept"' in html.partition(" = ")[2]


FORMULAS = [
    "(a - b) / (c / sqrt(n))",  # a z-score
    "sqrt(sum((v - a) ** 2) / (n - 1))",
    "6.674e-11 * big * c / (big / 1000) ** 2",
    "0.5 * c * b ** 2 - a * b",
    "100 * (a - b) / c",
    "c * (1 + n / 100) ** n",
    "a * v - b",
    "c ** (1 / n) - -a",
]


@pytest.mark.parametrize("function", ["worked", "worked_in_maths"])
@pytest.mark.parametrize("formula", FORMULAS)
def test_a_calculator_agrees(formula, function):
    dice, lines = random.Random(0), []
    for _ in range(150):
        a, b, *v = (dice.choice([-1, 1]) * 10 ** dice.uniform(-6, 5) for _ in range(5))
        c, big, n = dice.uniform(0.1, 50), 10 ** dice.uniform(9, 30), dice.randint(2, 30)
        html = say(f"{function}({formula})", a=a, b=b, c=c, v=v, big=big, n=n)
        html = html if function == "worked" else f"<math>{html}</math>"
        lines += list(equalities(html)) or [(spoken(html), "≈" in html)]
    assert [line for line, holds in lines if not holds] == []
    assert sum("≈" in line for line, _ in lines) < 5


def test_a_readout_is_checked_by_its_result(book):
    book.edit("slide.md", "Total: {{ total }}", "Total: {{ worked(total / 3) | kept }}")
    for printed, status in (("3.3333", 0), ("3.3343", 1)):
        book.write("text.md", f"S-1\n\nTotal: {printed}")
        assert book.run("check", book.root, "--text", book.root / "text.md")[0] == status
