"""The two sides of an equals sign, and whether their far ends can be trusted."""

import re
from typing import NamedTuple

from companion.check.arithmetic.reach import (
    APART,
    BETWEEN_STATEMENTS,
    CLOSING,
    RELATIONS,
    both_lines_equate,
    is_label,
    is_spaced,
    reach,
)
from companion.core.calculator.parser import CUT_OFF, NEAR
from companion.core.calculator.symbols import (
    BARS,
    BRACKETS,
    CONSTANTS,
    CURRENCY,
    OPERAND_ENDS,
    OPERATORS,
    SUFFIXES,
    is_fractional_part,
    is_function,
    name_of,
    sign_of,
)
from companion.core.reading import Tokens
from companion.core.reading.keys import (
    HYPHEN,
    ILLEGIBLE,
    NUMBER,
    PARAGRAPH,
    is_letter,
    is_unspaced,
)
from companion.core.reading.words import PARTS

SYMBOL, TWO_READINGS = "holds a symbol", "open to two readings"
_BETWEEN_OPERANDS = "mod modulo div xor plus minus divided multiplied raised"
_BEFORE_AN_OPERAND = frozenset(f"{_BETWEEN_OPERANDS} root twice half negative".split())
_AFTER_AN_OPERAND = frozenset(
    f"{_BETWEEN_OPERANDS} squared cubed factorial remainder dx dt".split()
)
_OPERATION_WORDS = """more less square cube power inverse reciprocal logarithm log sine cosine
    tangent mean average derivative"""
_OPERATIONS = _BEFORE_AN_OPERAND | set(_OPERATION_WORDS.split())
_QUANTITIES = frozenset((NUMBER, "%", *PARTS, *CLOSING))
_LEADING_WORDS = """so and since that because is as then thus hence example have ha has give get
    write but if while where or see are was be"""
_LEADING = frozenset(_LEADING_WORDS.split())
_UNIT_LETTERS = frozenset("mgshKNJWVALCFΩ")
_RANGE = re.compile(r"(\d+)[-–](\d+)|(19|20)\d\d/\d\d")


class Side(NamedTuple):
    """`fault` rules a side out. `doubt` lets it confirm an equality, but not refute one."""

    within: range
    fault: str = ""
    doubt: str = ""


def sides(tokens: Tokens, sign: int) -> tuple[Side, Side]:
    left = _left_end(tokens, range(reach(tokens, sign, -1) + 1, sign))
    right = _right_end(tokens, range(sign + 1, reach(tokens, sign, 1)))
    return _with_inner_doubt(tokens, left), _with_inner_doubt(tokens, right)


def _left_end(tokens: Tokens, within: range) -> Side:
    first, before = within.start, tokens.key(within.start - 1)
    if not within:
        return Side(within, CUT_OFF if before in BETWEEN_STATEMENTS else SYMBOL)
    name, starts_line = name_of(tokens, first), "\n" in tokens.gap(first)
    if name in ("-", "×", "+") and starts_line and is_spaced(tokens, first + 1):  # a bullet
        return Side(within[1:], doubt=_carried(tokens, first))
    if name in (*OPERATORS, *SUFFIXES) and (name != "-" or is_spaced(tokens, first + 1)):
        return Side(within, "" if name == "-" and before in RELATIONS else SYMBOL)
    if before in BRACKETS:  # "(2 + 2 = 4)" is an aside, and "P(2 + 2 = 4)" is not
        is_aside = is_spaced(tokens, first - 1) or tokens.key(first - 2) in BETWEEN_STATEMENTS
        return Side(within, "" if is_aside else SYMBOL)
    if before == ":" and tokens.key(first - 2) == NUMBER:  # 3:30, or a ratio
        return Side(
            within, doubt=CUT_OFF * (bool(tokens.gap(first - 1)) == bool(tokens.gap(first)))
        )
    if before in BETWEEN_STATEMENTS or APART.search(tokens.gap(first)):
        return Side(within, doubt=_carried(tokens, first))
    if not is_spaced(tokens, first) and not is_unspaced(before):
        return Side(within, SYMBOL)
    if before in CLOSING and is_label(tokens, first - 1):
        return Side(within)
    if name_of(tokens, first - 1) in OPERAND_ENDS or before == ILLEGIBLE:
        return Side(
            within, doubt=CUT_OFF * (not starts_line or not both_lines_equate(tokens, first))
        )
    if not _is_prose(tokens, first - 1, first):
        return Side(within, SYMBOL)
    is_lone = all(name_of(tokens, at) in (NUMBER, CURRENCY, *SUFFIXES) for at in within)
    applied = before in ("of", "by", "to", "than") and tokens.key(first - 2) in _OPERATIONS
    applied |= before == "of" and tokens.key(first - 2) in _QUANTITIES
    is_named = (is_lone or name == "-" or sign_of(tokens, first) == "+") and before not in _LEADING
    return Side(
        within, doubt=CUT_OFF * (applied or (is_named and not starts_line))
    )  # day 3 = 2 + 2


def _carried(tokens: Tokens, first: int) -> str:
    """Does the sum go on from the paragraph or line above?"""
    if "\n" not in tokens.gap(first):
        return ""
    above = tokens.key(first - 1 - (tokens.key(first - 1) == PARAGRAPH))
    if tokens.key(first) in OPERATORS or sign_of(tokens, first):
        is_operand = above in (NUMBER, *CLOSING) or (len(above) == 1 and above.isalpha())
        if is_operand and not both_lines_equate(tokens, first):
            return CUT_OFF
    return CUT_OFF * (above in OPERATORS)


def _right_end(tokens: Tokens, within: range) -> Side:
    stop = within.stop
    after, beyond = tokens.key(stop), tokens.key(stop + 1)
    if not within:
        return Side(within, CUT_OFF if after in BETWEEN_STATEMENTS else SYMBOL)
    if name_of(tokens, stop - 1) not in (*OPERAND_ENDS, *BARS):
        if len(within) > 1 and len(after) > 2 and _is_prose(tokens, stop, stop):
            return Side(within[:-1], doubt=CUT_OFF)  # a dash, or a unit as in 5/day
        return Side(within, CUT_OFF if after in (*BETWEEN_STATEMENTS, "…") else SYMBOL)
    if after in (",", ".") and beyond == ILLEGIBLE and not tokens.gap(stop + 1):
        return Side(within, CUT_OFF)  # a recurring decimal
    if after in (",", ":", ".") and beyond == NUMBER:
        is_ratio = after == ":" and bool(tokens.gap(stop))
        return Side(within, doubt=CUT_OFF * (is_ratio or not tokens.gap(stop + 1)))
    if after == PARAGRAPH:
        return Side(within, doubt=CUT_OFF * (beyond in OPERATORS and beyond != "-"))
    if after in (*BETWEEN_STATEMENTS, *CLOSING) or APART.search(tokens.gap(stop)):
        return Side(within)
    if after == "…":
        return Side(
            within, CUT_OFF * (tokens.key(stop - 1) != NUMBER or beyond in (*OPERATORS, "%"))
        )
    if after in BRACKETS and is_spaced(tokens, stop) and is_label(tokens, stop):
        return Side(within)
    if name_of(tokens, stop) or after == ILLEGIBLE:
        stacked = "\n" in tokens.gap(stop) and both_lines_equate(tokens, stop)
        return Side(within, SYMBOL * (not is_spaced(tokens, stop)), CUT_OFF * (not stacked))
    if after == HYPHEN:  # 784-dimensional
        return Side(within, SYMBOL * (len(beyond) < 3))
    typed = tokens.text[tokens[stop].start : tokens[stop].end]
    is_unit = typed in _UNIT_LETTERS and beyond not in ("+", "-", "_", "(", *RELATIONS)
    is_prose = _is_prose(tokens, stop, stop) or is_unit
    apart = tokens.gap(stop).strip(NEAR) or is_unspaced(after) or tokens.key(stop - 1) == "degree"
    return Side(within, "" if is_prose and apart else SYMBOL)


def _is_prose(tokens: Tokens, at: int, gap_at: int) -> bool:
    """Is the token beside a sum a word, and not more mathematics?"""
    key, other = tokens.key(at), at + (1 if at == gap_at else -1)
    if key == NUMBER:  # spelled
        return True
    follows = at == gap_at
    if tokens.text[tokens[at].start : tokens[at].end] in ("times", "over"):  # 4 times the speed
        return follows and tokens.key(other) != NUMBER and not is_letter(tokens.key(other))
    operating = _AFTER_AN_OPERAND if follows else _BEFORE_AN_OPERAND
    if not key.isalpha() or key in operating or is_function(key):
        return False
    if len(key) > 1 or is_unspaced(key):
        return True
    among_words = len(tokens.key(other)) > 1 and tokens.key(other).isalpha()
    if key in ("a", "i") and " " in tokens.gap(gap_at):
        return among_words or (at < gap_at and tokens.key(other) in (PARAGRAPH, ".", ","))
    return among_words and "\n" in tokens.gap(gap_at) and tokens.text[tokens[at].start].isupper()


def _with_inner_doubt(tokens: Tokens, side: Side) -> Side:
    within = side.within
    if side.fault or side.doubt or not within:
        return side
    span = _RANGE.fullmatch(tokens.text, tokens[within.start].start, tokens[within[-1]].end)
    is_range = span and (not span[1] or int(span[1][:9]) < int(span[2][:9]) or len(span[1]) == 4)
    unclear = is_range or any(_is_unclear(tokens, at, within) for at in within)  # 1982-84 = 100
    return side._replace(doubt=TWO_READINGS * bool(unclear))


def _is_unclear(tokens: Tokens, at: int, within: range) -> bool:
    token, gap = tokens[at], tokens.gap(at)
    is_grouped = token.key == NUMBER and " " in tokens.text[token.start : token.end]
    if at == within.start and (
        is_grouped or is_fractional_part(tokens, at + 1) or tokens.key(at + 1) == ":"
    ):
        word = tokens.text[tokens[at - 1].start : tokens[at - 1].end]
        return word.istitle() and word.lower() not in _LEADING  # Part 12 100 may be two numbers
    if is_grouped:
        return tokens.key(at + 1) == PARAGRAPH  # a page's number may follow
    if token.key == "sqrt":  # the bar of √9 + 16 is not in the text
        return tokens.key(at + 1) == NUMBER and at + 2 in within
    if at == within.start or name_of(tokens, at - 1) not in OPERAND_ENDS:
        return at > within.start and "\t" in gap
    is_bullet = "\t" in gap or (token.key in ("-", "×") and "\n" in gap)
    is_middle = {tokens.key(within.start - 1), tokens.key(within.stop)} <= set(RELATIONS)
    may_begin = token.key in (*CONSTANTS, "(") or (is_middle and is_function(token.key))
    is_word = may_begin and is_spaced(tokens, at)
    return is_bullet or is_word or bool(gap and sign_of(tokens, at))
