"""What follows a number and changes its size: %, ‰, k, million, 万."""

from fractions import Fraction
from typing import NamedTuple

from companion.core.reading.keys import CURRENCIES, HYPHEN
from companion.core.reading.tokens import Tokens
from companion.core.reading.words import SCALES

_POWERS_OF_TEN = {
    -9: "ppb, part per billion, per billion, billionth",
    -6: "ppm, part per million, per million, millionth",
    -4: "‱, basis point",
    -3: "‰, per mille, per mil, permille, per thousand, thousandth",
    -2: "%, per cent, hundredth",
    2: "hundred, 百",
    3: "千",
    4: "万, 萬",
    5: "lakh",
    6: "mn, mln, mio",
    7: "crore",
    8: "亿, 億",
    9: "bn, bln, mrd",
    12: "tn, trn",
}
_PHRASES = {
    tuple(phrase.split()): Fraction(10) ** power
    for power, phrases in _POWERS_OF_TEN.items()
    for phrase in phrases.split(", ")
} | {(word,): Fraction(size) for word, size in (SCALES | {"dozen": 12}).items()}
_OPENINGS = {phrase[0] for phrase in _PHRASES}
# Apart from the digits, the others are units: 300 K, 8 B, 2 T.
_LETTERS = {"k": 3, "M": 6}
_JOINED_LETTERS = _LETTERS | {"K": 3, "B": 9, "G": 9, "T": 12}
_CHINESE_UNITS = frozenset("米克瓦卡帕焦赫伏分")  # 千米 is a kilometre, and 百分点 a point


class Suffix(NamedTuple):
    """`next` is the index of the token after it."""

    factor: Fraction
    next: int


def suffix_at(tokens: Tokens, index: int) -> Suffix | None:
    key = tokens.key(index)
    if key in _OPENINGS and "\t" not in tokens.gap(index):
        if key in ("千", "百") and tokens.key(index + 1) in _CHINESE_UNITS:
            return None
        for stop in range(index + 1, index + 4):
            if factor := _PHRASES.get(tuple(map(tokens.key, range(index, stop)))):
                return Suffix(factor, stop)
    elif key in ("k", "m", "b", "g", "t") and tokens.key(index + 1) != HYPHEN:
        letter, gap = tokens.text[tokens[index].start], tokens.gap(index)
        powers = _JOINED_LETTERS if not gap else {} if len(gap) > 1 or gap in "\t\n" else _LETTERS
        if tokens.key(index - 2) in CURRENCIES and not gap:  # £5m, but 5m is a length
            letter = letter.upper()
        if letter in powers:
            return Suffix(Fraction(10 ** powers[letter]), index + 1)
    return None
