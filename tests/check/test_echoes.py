import pytest

PYTHON = """\
import numpy as np

from companion import Slider, View, illustration, plot

from ..shared import RATE

SIZES = {"small": np.array([3, 4], float)}
AREA = SIZES["small"].prod()


def described(size):
    return {"size": size, "square": size**2}


@illustration(n=Slider("Terms", 1, 10))
def triangle(n: int = 4) -> View:
    given, total = n, 0
    for term in range(n + 1):
        total += term
    mean = np.float64(total / n).round(2)
    figure = plot.panel(plot.dots(n, 1), x=(0, 11))
    return View(figure, total=total, mean=mean, given=float(given), pasted=0.957, rate=RATE)


@triangle.example
def five():
    return {**described(5)}
"""
ECHOES = {
    "n": 4,
    "at(n=7).n": 7,
    "at(n=7).given": 7,
    "100 * n": 400,
    "np.float64(0.957)": 0.957,
    "np.sqrt(0.25)": 0.5,
    "0.5 + 0*mean": 0.5,
    "mean - mean + 2": 2,
    "max(0.5, 0 * mean)": 0.5,
    "pasted": 0.957,
    "rate": 0.05,
    "-SIZES['small'][1]": -4,
    "five.size": 5,
    "described(n)['size']": 4,
}
RECOMPUTED = {
    "total": 10,
    "mean": 2.5,
    "100 * mean": 250,
    "round(mean, 1)": 2.5,
    "n * (n + 1) / 2": 10,
    "total - at(n=4).total": 0,
    "AREA": 12,
    "len(SIZES['small'])": 2,
    "described(3)['square']": 9,
    "five.square": 25,
}


@pytest.fixture(autouse=True)
def illustration(book):
    book.write("chapters/one/sum/illustration.py", PYTHON)
    book.write("chapters/one/shared.py", "RATE = 0.05")


@pytest.mark.parametrize(("values", "verdict"), [(ECHOES, "echo"), (RECOMPUTED, "ok")])
def test_a_number_is_confirmed_only_if_it_is_worked_out(proofreader, values, verdict):
    claims = "\n".join(f"case{n} is {{{source}}}" for n, source in enumerate(values))
    passage = " ".join(f"Case{n} is {value}." for n, value in enumerate(values.values()))
    found = dict(zip(values, proofreader.verdicts(passage, claims), strict=True))
    assert found == dict.fromkeys(values, verdict)


def test_an_echo_is_still_compared(proofreader):
    assert proofreader.verdicts("The rate is 6%.", "rate is {rate}") == ["wrong"]


def test_a_readout_can_be_an_echo(proofreader):
    proofreader.book.edit("slide.md", "- Total:", "- Given: {{ given | kept }}\n- Total:")
    assert proofreader.verdicts("Given: 4\nTotal: 10", "") == ["echo", "ok"]
