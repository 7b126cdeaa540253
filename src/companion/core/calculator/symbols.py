"""Which tokens are mathematics, and under what name the parser knows each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.core.calculator.operations import FUNCTIONS, OF_AN_ANGLE, TO_AN_ANGLE
from companion.core.reading import Tokens
from companion.core.reading.keys import CURRENCIES, NUMBER, OVER
from companion.core.reading.numerals import DASHES, Numeral
from companion.core.reading.words import SCALES

BRACKETS = {"(": ")", "[": "]", "{": "}", "⟨": "⟩", "⌊": "⌋", "⌈": "⌉"}
BARS = ("|", "‖")
OPERATORS = ("+", "-", "±", "×", "/", "^", OVER, "choose")
CONSTANTS = ("π", "e", "i")
SUFFIXES = ("%", "degree", "!", *SCALES)
NAMED = frozenset((*FUNCTIONS, *OF_AN_ANGLE, *TO_AN_ANGLE, "log", "lg"))
CURRENCY, TRANSPOSED = "$", "T"
OPERAND_ENDS = frozenset((NUMBER, *BRACKETS.values(), *SUFFIXES, *CONSTANTS, TRANSPOSED))

_SPELLINGS = {"÷": "/", "pi": "π", "∣": "|", "∥": "‖", "〈": "⟨", "〉": "⟩"}
_SPELLINGS |= dict.fromkeys(CURRENCIES, CURRENCY)
_PLAIN = frozenset((*BRACKETS, *BRACKETS.values(), *BARS, *OPERATORS, *SUFFIXES, *NAMED, CURRENCY))
_LOG = re.compile(r"log(\d{1,3}|e)")


class Symbol(NamedTuple):
    """`at` is its token. A number's sign is a symbol of its own, so that −2² is −4."""

    name: str
    at: int
    numeral: Numeral | None = None


def name_of(tokens: Tokens, at: int) -> str:
    """Empty if the token is prose, punctuation or a variable."""
    key = tokens.key(at)
    key = _SPELLINGS.get(key, key)
    if key == NUMBER:
        numeral = tokens[at].numeral
        return NUMBER if numeral and not numeral.spelled else ""
    if key in _PLAIN or _LOG.fullmatch(key):
        return key
    typed = tokens.text[tokens[at].start : tokens[at].end] if 0 <= at < len(tokens) else ""
    before, after = tokens.key(at - 1), tokens.key(at + 1)
    if typed in (*CONSTANTS, "pi"):
        return key
    if typed == "x" and _is_a_product(tokens, at):
        return "×"
    if key == ":" and tokens.decimal_comma and tokens.gap(at) and tokens.gap(at + 1):
        return "/" if before in (NUMBER, ")") and after in (NUMBER, "(") else ""
    if typed == "of" and before == "%" and after in (NUMBER, CURRENCY):
        return "×"
    if typed in ("T", "⊤") and before == "^":
        return TRANSPOSED
    return "C" if typed == "C" and after == "(" and not tokens.gap(at + 1) else ""


def is_function(name: str) -> bool:
    return name in NAMED or bool(_LOG.fullmatch(name))


def _is_a_product(tokens: Tokens, at: int) -> bool:
    """3x3 and 3 x 3, but not 3x +3 or 0x80."""
    spaced = bool(tokens.gap(at))
    return (
        tokens.key(at - 1) in (NUMBER, *BRACKETS.values(), *SUFFIXES)
        and tokens.key(at + 1) in (NUMBER, *BRACKETS, CURRENCY)
        and spaced == bool(tokens.gap(at + 1))
        and not tokens.text.startswith("0x", tokens[at - 1].start)
        and (spaced or not sign_of(tokens, at + 1))
    )


def is_fractional_part(tokens: Tokens, at: int) -> bool:
    """Is this the 1 of 2 1/4, or of 2¼?"""
    if [tokens.key(at + n) for n in (-1, 0, 2)] != [NUMBER] * 3 or sign_of(tokens, at):
        return False
    whole, above, below = (tokens[at + n].numeral for n in (-1, 0, 2))
    assert whole and above and below
    is_close = tokens.key(at + 1) == "/" and not tokens.gap(at + 1) + tokens.gap(at + 2)
    has_bar = tokens.key(at + 1) == OVER or (is_close and tokens.gap(at) == " ")
    return has_bar and above.value < below.value and not (whole.step or above.step or below.step)


def sign_of(tokens: Tokens, at: int) -> str:
    """The sign that is typed as part of a number."""
    first = tokens.text[tokens[at].start : tokens[at].end][:1] if tokens.key(at) == NUMBER else ""
    return "+" if first == "+" else "-" if first and first in f"{DASHES}⁻" else ""


def symbols(tokens: Tokens, within: range) -> Iterator[Symbol]:
    for at in within:
        if sign := sign_of(tokens, at):
            yield Symbol(sign, at)
        name = name_of(tokens, at) or tokens.key(at) + " " * (tokens.key(at) not in ",;")
        if name != CURRENCY:  # the space above keeps a variable from passing for a name
            yield Symbol(name, at, tokens[at].numeral)
