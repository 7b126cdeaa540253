"""Random text, made of the pieces that the readers treat specially."""

import random
from contextlib import suppress

from companion.check.arithmetic.face_value import slips
from companion.check.arithmetic.sums import check_sums
from companion.check.findings import Report
from companion.check.manuscript import Manuscript, Place, read_manuscript
from companion.check.reports import render
from companion.core.problems import Problem
from companion.core.reading import Tokens, read, read_list

_ARITHMETIC = """0 1 2 9 10 99 1,000 0.5 .5 1e9 1e-300 9e399 007 ٣ = = = ≈ + - − – × x * / ÷ ^ **
    ² ⁻⁹ ½ ⅞ ⁄ √ sqrt ( ) ( ) [ ] { } ! % ° $ , . ; : … i j
    minus two hundred million thirds and or ln sin det choose e π ± | 10^400 [1,2;3,4] Total"""
_MARKUP = r"""<math> </math> <mfrac> <msup> <mrow> </mrow> <mn> </mn> <mo> <sup> </sup> <sub>
    <a> <p> </p> <td> <h2> <del> <img> <br> <![ <!-- &#0; \( \) \tfrac \sqrt $$ [^1]
    [^1]: | # ``` _"""
_CUES = ["their mean is ", "copies measure ", "Input point: ", "Raw measurement:", " at 45 degrees"]
PIECES = [*_ARITHMETIC.split(), " ", " ", " ", "\n", "\n\n", "\t", "\u2009", "\ufffd"]


def texts(count):
    generator = random.Random(0)
    for number in range(count):
        pieces = PIECES + (_MARKUP.split() + _CUES * 3) * (number % 20 == 0)
        chosen = generator.choices(pieces, k=generator.randrange(1, 30))
        yield generator.choice(["", " "]).join(chosen)


def exercise(text, checker, folder):
    """Raises if any part of the checker does, other than with a message for the author."""
    manuscript = Manuscript("text", text, [], [0], [Place("text", 1)])
    list(slips(manuscript, []))
    for decimal_comma in (False, True):
        read(text, decimal_comma)
        tokens = Tokens(text, decimal_comma)
        list(check_sums(manuscript, tokens))
        for index in range(len(tokens)):
            read_list(tokens, index, imaginary=True, several=True)
    if any(cue in text for cue in _CUES):
        path = folder / f"fuzz.{('txt', 'md', 'html')[len(text) % 3]}"
        path.write_text(f"C05-D02 Radius of the input: 1 {text}", encoding="utf-8")
        with suppress(Problem):
            report = Report("Fuzz", [checker.edition("fuzz", [read_manuscript(path)], whole=False)])
            render(report, ("text", "json", "junit", "github")[len(text) % 4], folder, quiet=False)
