"""A real small number prints as itself, and rounding error as 0, through every command."""

import csv
import json
import math
import re
from functools import partial

import pytest

from companion.book.load import load_book
from companion.book.markup import plain_text
from companion.core.activities.practice import Question
from companion.core.problems import Problem
from companion.core.settings import every_setting
from companion.core.slide import Slide
from companion.verify.noise import settled
from companion.verify.survey import survey

PY = "illustration.py"
SOURCE = """\
import cmath, math
from math import pi
import numpy as np
from companion import *

@illustration(n=Slider("Terms", 1, 60), p=Choice("Share", [0.3, 0.7]))
def small(n=50, p=0.7):
    x = np.random.default_rng(n).normal(size=(3, 3))
    return View(plot.panel(plot.dots(n, 1)), total={value})

@small.law
def claimed(n, p):
    x = np.random.default_rng(n).normal(size=(3, 3))
    return Equal({sides})
"""
TURN = "np.array([[np.cos(n * pi / 6), -np.sin(n * pi / 6)], [np.sin(n * pi / 6), np.cos(n * pi / 6)]])"  # noqa: E501


def write(book, value="n", sides="1, 1"):
    book.path(PY).write_text(SOURCE.format(value=value, sides=sides))


def surveyed(book):
    """The slide as the browser gets it."""
    entry = load_book(book.root).find("S-1")
    return entry.open(survey(entry).floors)


def readout(slide, **changes):
    frame = slide.render(slide.illustration.defaults | changes)
    return plain_text(frame["readouts"]).removeprefix("Total ")


@pytest.mark.parametrize(
    ("value", "printed"),
    [
        ("0.5**n", "8.88 × 10⁻¹⁶"),
        ("2.0**-52", "2.22 × 10⁻¹⁶"),
        ("n * 1.6e-19", "8 × 10⁻¹⁸"),
        ("1 / math.factorial(n)", "3.29 × 10⁻⁶⁵"),
        ("1e-15 if n == 50 else 1.0", "1 × 10⁻¹⁵"),
        ("[1, 0.0, np.exp(-n)]", "(1, 0, 1.93 × 10⁻²²)"),
        ("1e-20j * n", "5 × 10⁻¹⁹i"),
        ("gap(6.6e-34 * n, 1.6e-19 * n)", "8 × 10⁻¹⁸"),
        ("gap([1e15, 1.0], [1e15, 2.0])", "1"),
        ("np.exp(-4 * np.arange(0, 10 + 0.1, 0.1))[-1]", "4.25 × 10⁻¹⁸"),
        ("0.5 ** int(5 / 0.1)", "8.88 × 10⁻¹⁶"),
        ("0.3 ** math.ceil(n * p)", "5 × 10⁻¹⁹"),
        ("(1 + 0.25 ** (n // 2 - 3) * 1.5) - 1", "8.53 × 10⁻¹⁴"),
        ("1 / 0.7 - sum(0.3**k for k in range(n // 2 - 1))", "4.03 × 10⁻¹³"),
        ("gap(1.6e-19, 0)", "1.6 × 10⁻¹⁹"),
    ],
)
def test_a_real_small_value_prints_as_itself(book, value, printed):
    write(book, value)
    assert readout(surveyed(book)) == printed
    assert json.loads(book.show("--format", "json")[1])["readouts"]["Total"] == printed


@pytest.mark.parametrize(
    "value",
    [
        "np.sin(n * pi)",
        "math.cos(math.radians(90 + 180 * n)) ** 2",
        "np.cos(np.arctan2(n, 0))",
        "0.1 + 0.2 - 0.3",
        "np.sinc(n) ** 2",
        "((-n) ** 0.5).real",
        "np.blackman(11)[0]",
        "(1 - p - 0.3) * (p > 0.5)",
        "(np.sqrt(n) ** 2 - n) / 3",
        "(x - x.mean()).sum()",
        "np.fft.ifft(np.fft.fft(np.arange(n % 9 + 2))).imag",
        "np.linalg.qr(x)[0].T @ np.linalg.qr(x)[0] - np.eye(3)",
        "1.6e-19 * np.sin(n * np.pi)",
        "gap(np.cos(n * pi + pi / 2) ** 2, np.cos(pi / 2) ** 2)",
    ],
)
def test_rounding_error_prints_as_0_at_every_setting(book, value):
    write(book, value)
    slide = surveyed(book)
    for state in every_setting(slide.illustration.controls):
        assert not re.search("[1-9]", readout(slide, **state)), state


def test_one_slide_may_have_both_in_its_prose_and_its_figure(book):
    write(book, "np.sin(n * pi), half=0.5")
    book.edit(PY, "dots(n, 1)", "text((0, 0), 0.5**n)")
    book.edit("slide.md", "{{ total }}.", "{{ total }}, {{ half ** n }} and {{ 0.1 + 0.2 - 0.3 }}.")
    slide = surveyed(book)
    frame = slide.render(slide.illustration.defaults)
    assert plain_text(frame["result"]).endswith("to 0, 8.88 × 10⁻¹⁶ and 0.")
    assert "8.88 × 10⁻¹⁶" in frame["figure"]


@pytest.mark.parametrize(
    "value", ["np.exp(-n) * np.cos(n * pi / 2)", "[0.5**n, np.sin(pi)][n % 2]"]
)
def test_where_the_two_cannot_be_told_apart_the_author_is_asked(book, value):
    write(book, value)
    status, complaint = book.build()
    assert status == 2
    assert "slide.md:12: real small numbers mix here with rounding error" in complaint
    book.edit(PY, "@small.law", re.search(r"'(small.noise = .*?)'", complaint)[1] + "\n@small.law")
    assert readout(surveyed(book), n=59) == "0"


@pytest.mark.parametrize(
    ("sides", "complaint"),
    [
        ("6.6e-34 * n, 1.6e-19 * n", "3.3 × 10⁻³² is not 8 × 10⁻¹⁸"),
        ("6.6e-34 * np.arange(0, 1, 0.1), 1.6e-19 * np.arange(0, 1, 0.1)", "(entry 9)"),
        ("1.6e-19 * n, 0", "8 × 10⁻¹⁸ is not 0"),
        ("[6e24, 1.0], [6e24, 2.0]", "1 is not 2 (entry 1)"),
        ("[1e15, 1.0], [1e15, 2.0]", "1 is not 2 (entry 1)"),
        ("[1, 1e-15], [1, 2e-15]", "(entry 1)"),
        ("[1.6e-19, 1.6e-19], [1.6e-19, 1.6001e-19]", "(entry 1)"),
        ("0.5**n, 0.5**n * (n < 45)", "8.881784197 × 10⁻¹⁶ is not 0"),
    ],
)
def test_a_false_law_fails_however_small_its_sides(book, sides, complaint):
    write(book, sides=sides)
    with pytest.raises(Problem, match=f"the law claimed fails: .*{re.escape(complaint)}"):
        surveyed(book)
    assert book.show()[0] == 1
    book.write("text.md", "S-1\n\nTotal: 50")
    assert book.run("check", book.root, "--text", book.root / "text.md")[0] == 1


@pytest.mark.parametrize(
    "sides",
    [
        "np.sin(n * pi), 0",
        "np.sinc([1, 2, n]), 0",
        "np.cos(n * pi / 2) ** 2, np.cos(n * pi / 2 + pi) ** 2",
        f"np.linalg.matrix_power({TURN}, 12) @ [6e24, 0], [6e24, 0]",
        f"np.linalg.matrix_power({TURN}, 12) @ [1.6e-19, 0], [1.6e-19, 0]",
        "(1.6e-19 * (x - x.mean())).sum(), 0",
        "[6e24, np.sin(n * pi)], [6e24, 0]",
        "6.6e-34 * n / p, 6.6e-34 / (p / n)",
    ],
)
def test_a_true_law_holds_at_any_scale(book, sides):
    write(book, sides=sides)
    slide = surveyed(book)
    assert all(
        slide.verdicts(s)["claimed"].holds for s in every_setting(slide.illustration.controls)
    )


def test_the_page_the_errata_and_the_print_figures_keep_a_correct_small_number(book, tmp_path):
    write(book, "0.5**n")
    book.write("chapters/one/sum/claims.txt", "one in ten thousand million is {at(n=55).total}")
    book.write("text.md", "S-1\n\nTotal: 8.88 × 10⁻¹⁶\n\nOne in ten thousand million is 0.")
    book.edit("book.toml", "\n\n", '\n[manuscripts]\nfirst = "text.md"\n')
    assert book.build()[0] == 0
    assert "<dd>8.88\xa0×\xa010⁻¹⁶</dd>" in (book.out / "one/sum/index.html").read_text("utf-8")
    errata = re.findall(
        "For .*?</strong>", (book.out / "checked/first/index.html").read_text("utf-8")
    )
    assert errata == ["For 0, read <strong>2.78 × 10⁻¹⁷</strong>"]
    assert book.run("figures", "--book", book.root, "--out", tmp_path / "figures")[0] == 0
    rows = csv.reader((tmp_path / "figures/S-1.csv").read_text().splitlines())
    assert ["value", "total", "8.881784197e-16"] in list(rows)


def test_an_exercise_with_a_small_answer_does_not_take_0_for_it(book):
    deal = "return Exercise(Ask('Charge', dice.randint(1, 9) * 1.6e-19))"
    book.write(
        "chapters/one/sum/practice.py", f"from companion import *\ndef exercise(dice): {deal}"
    )
    book.edit("slide.md", "## Equations", "## Practice\nHow much?\n## Solution\nSo.\n## Equations")
    question = Question(surveyed(book), 0)
    verdicts = [question.marks([typed])[0]["verdict"] for typed in ("0", "1.12e-18", "1.28e-18")]
    assert verdicts == ["wrong", "right", "wrong"]


def test_an_error_that_sinks_into_rounding_prints_until_it_gets_there(book):
    write(book, "(1 + 0.5**n / 3) - 1")
    slide = surveyed(book)
    assert [readout(slide, n=n) for n in (41, 51)] == ["1.52 × 10⁻¹³", "0"]


def test_a_worked_line_may_divide_by_a_small_constant(book):
    write(book, "n * 3.2e-19, e=1.6e-19")
    book.edit("slide.md", "Total: {{ total }}", "Total: {{ worked(total / e) }}")
    assert readout(surveyed(book)) == "(1.6 × 10⁻¹⁷) / (1.6 × 10⁻¹⁹) = 100"


def test_a_line_that_a_reader_edits_keeps_its_small_numbers(book):
    write(book, "n * 1.6e-19")
    book.edit(PY, "    return View(", "    zero = plot.text((1, 1), np.sin(pi))\n    return View(")
    bundle = surveyed(book).bundle
    source = bundle["sources"][bundle["python"]].replace("dots(n, 1)", "text((0, 0), 3e-19), zero")
    figure = Slide(bundle | {"sources": {bundle["python"]: source}}).render({"n": 1, "p": 0.3})
    assert "3 × 10⁻¹⁹" in figure["figure"]
    assert "10⁻¹⁶" not in figure["figure"]


def test_a_large_count_can_be_an_exercises_answer(book):
    deal = "return Exercise(Ask('Orders', 6_227_020_800))"
    book.write(
        "chapters/one/sum/practice.py", f"from companion import *\ndef exercise(dice): {deal}"
    )
    book.edit("slide.md", "## Equations", "## Practice\nHow many?\n## Solution\nSo.\n## Equations")
    assert Question(surveyed(book), 0).marks(["6,227,020,800"])[0]["verdict"] == "right"


def test_the_arithmetic_is_left_as_it_was_found(book):
    write(book, "np.sin(n * pi)")
    slide = load_book(book.root).find("S-1").open()
    settled(slide.bundle, [partial(Slide.render, state=slide.illustration.defaults)])
    one = float(len("1"))
    assert (math.pi.hex(), (one / 10).hex(), (one / 3).hex()) == (
        "0x1.921fb54442d18p+1",
        "0x1.999999999999ap-4",
        "0x1.5555555555555p-2",
    )
