"""Equations in TeX and MathML become one line of text, in which every number is its own."""

from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st
from math_core import LatexToMathML

from companion.check.manuscript.mathml import linear
from companion.check.manuscript.tex import write_equation
from companion.check.manuscript.tex_math import Converter
from companion.check.manuscript.text import Place, Writer
from companion.core.reading import Tokens

BOTH = {
    r"\frac{0.00312}{0.07288}": "0.00312⁄0.07288",
    r"2\frac{1}{2} + \frac{1 + 2}{\sqrt{9}}": "2 1⁄2 + (1 + 2)⁄sqrt(9)",
    r"1.5^2 - 10^{-3}": "1.5^2 − 10^−3",
    r"\binom{5}{2}": "(5 choose 2)",
    r"\frac{4}{5\pi}": "4⁄(5π)",
    r"Z_{97.5}": "Z_(97.5)",
    r"\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}": "(1, −2; 3, 4)",
    r"\begin{aligned} x &= 1 + 2 \\ &\quad - 3 \\ &= 0 \end{aligned}": "x = 1 + 2 − 3 = 0",
    r"\underbrace{1 + 2}_{} = 3": "1 + 2 = 3",
}
TEX = {
    r"\frac12 + {3 \over 4}": "1⁄2 + 3⁄4",
    r"0.33\dots": "0.33...",
    r"3\frac{142}{1~000}": "3 142⁄1 000",
    r"{(3)}^2{+(4)}^2": "(3)^2 + (4)^2",
    r"7,\\ 4": "7, 4",
    r"1\\[2mm] 2": "1 2",
    r"x = 3, 100 + 1{,}000": "x = 3, 100 + 1,000",
    r"1 + 2 = 3 \tag{4} \label{eq:5}": "1 + 2 = 3 (4)",
    r"{\color{red}5} \hspace{2em} \text{if $n = 1$, or \textbf{so}}": "5 if n = 1, or so",
    r"\left. 1 \right| + \left( 2": "1| + (2",
    r"\own{3} + 4 = 5": "�3� + 4 = 5",
    r"0.\overline{3}": "0.�3�ˆ�",
}


def equation(tex):
    return linear(Converter(tex).math())


def words(text):
    return " ".join(text.split())


@pytest.mark.parametrize("tex", BOTH | TEX)
def test_tex(tex):
    assert words(equation(tex)) == (BOTH | TEX)[tex]


@pytest.mark.parametrize("tex", BOTH)
def test_mathml_reads_as_its_tex_does(tex):
    mathml = LatexToMathML().convert_with_local_state(tex, displaystyle=False)
    assert words(linear(fromstring(mathml))) == BOTH[tex]


@pytest.mark.parametrize(
    "inner",
    [
        "<mn>2</mn><mo>&#x2062;</mo><mn>300</mn>",
        "<mtable><mlabeledtr><mtd><mn>300</mn></mtd><mtd><mn>2</mn></mtd></mlabeledtr></mtable>",
        "<mtable><mtr><mtd><mn>2</mn></mtd><mtd><mn>300</mn></mtd></mtr></mtable>",
    ],
)
def test_numbers_that_stand_apart_stay_apart(inner):
    tokens = Tokens(linear(fromstring(f"<math>{inner}</math>")))
    assert [token.numeral.value for token in tokens if token.numeral] == [2, 300]


def test_each_number_keeps_its_line():
    writer = Writer("a")
    tex = "\\begin{align}\nx &= \\frac{11}\n{12} \\hspace{13em}\\\\\n\n&= -13\n\\end{align}"
    write_equation(writer, tex, Place("a", 7))
    text = writer.finish()
    assert [text.place(text.text.index(n)).line for n in ("11", "12", "−13")] == [8, 9, 11]


_PIECES = r"\frac \sqrt \text \left \over \begin{pmatrix} \end{array} \\ \own { } [ ] ^ _ & $ x ,"


@given(st.lists(st.sampled_from([*_PIECES.split(), " 7 "]), max_size=30))
def test_malformed_tex_loses_no_number(pieces):
    assert equation(" ".join(pieces)).count("7") == pieces.count(" 7 ")
