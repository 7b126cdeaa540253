"""A count beside its percentage: 3 out of 40 (7.5%), or 7.5% (3/40)."""

import re
from collections.abc import Iterator
from fractions import Fraction

from companion.check.arithmetic.verdicts import finding, judged
from companion.check.arithmetic.weighing import weigh
from companion.check.findings import Finding, Stretch
from companion.check.manuscript import Manuscript
from companion.core.calculator import Convention, Tree, Unworkable
from companion.core.reading import Tokens
from companion.core.reading.keys import HYPHEN, NUMBER, OVER

REACH = 16  # tokens either side of a % sign
# One letter stands for each token, so that a phrase is a regular expression.
_LETTERS = {NUMBER: "#", "out": "o", "of": "f", "the": "t", "or": "r", OVER: "/", HYPHEN: "w"}
_LETTERS |= dict.fromkeys(("about", "roughly", "approximately", "nearly", "≈", "~"), "~")
_LETTERS |= dict.fromkeys(("and", "but", "than", "to", "versu", "vs", "with", "while"), "-")
_LETTERS |= {sign: sign for sign in "()%,/"}
_COUNT = r"(?<![#/=])(?P<part>#)(?:/|w{0,3}o?ft?)(?P<whole>#)"
_PERCENTAGE = r"(?P<hedge>~?)(?P<share>#)%"
_PHRASES = [
    re.compile(rf"{_COUNT}[wt]{{0,5}}(?:\(r?{_PERCENTAGE}\))"),
    re.compile(rf"{_COUNT}w{{0,2}},r{_PERCENTAGE}(?![/f])"),
    re.compile(rf"(?<![#/=]){_PERCENTAGE}(?:ft?w{{1,3}})?\({_COUNT}w{{0,2}}\)"),
]


def check_shares(manuscript: Manuscript, tokens: Tokens) -> Iterator[Finding]:
    for sign in (at for at, token in enumerate(tokens) if token.key == "%"):
        start = max(sign - REACH, 0)
        letters = "".join(_letter(token.key) for token in tokens[start : sign + REACH])
        for found in (each for phrase in _PHRASES for each in phrase.finditer(letters)):
            if start + found.end("share") == sign:
                yield from _share(manuscript, tokens, found, start)


def _letter(key: str) -> str:
    is_word = key.isalpha() and len(key) > 1
    return _LETTERS.get(key, "w" if is_word else "=" if key in "+-×^=" else ".")


def _share(
    manuscript: Manuscript, tokens: Tokens, found: re.Match[str], start: int
) -> Iterator[Finding]:
    places = [start + found.start(name) for name in ("part", "whole", "share")]
    numerals = [numeral for at in places if (numeral := tokens[at].numeral) and not numeral.doubt]
    if (
        len(numerals) < 3
        or not 0 <= numerals[0].value <= numerals[1].value
        or numerals[2].value < 0
    ):
        return
    part, whole, share = (
        Tree(NUMBER, at, at + 1, (), numeral.value, numeral.step)
        for at, numeral in zip(places, numerals, strict=True)
    )
    if not whole.value or part.step or whole.step:
        return
    working = Tree("/", part.first, whole.stop, (part, whole))
    result = Tree("%", share.first, share.stop + 1, (share,))
    try:
        [item] = weigh(working, result, Convention(), bool(found["hedge"]))
    except Unworkable:
        return
    rest = 100 - item.value
    if item.fit == "off" and abs(rest - share.value) <= (share.step or Fraction(1)) / 2:
        return  # all but 3 of 40 (92.5%)
    at = Stretch(
        manuscript, tokens[start + found.start()].start, tokens[start + found.end() - 1].end
    )
    fraction = f"{part.value} out of {whole.value}"
    yield finding(at, fraction, [judged(manuscript, tokens, item)])
