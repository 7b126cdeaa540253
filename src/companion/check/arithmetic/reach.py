"""Where a sum stops, going either way from its equals sign."""

import re

from companion.core.calculator.parser import MAX_TOKENS, NEAR
from companion.core.calculator.symbols import (
    BARS,
    BRACKETS,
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
    NUMBER,
    PARAGRAPH,
)

RELATIONS = ("=", "≈")
CLOSING = tuple(BRACKETS.values())
BETWEEN_STATEMENTS = frozenset(
    (PARAGRAPH, *RELATIONS, *'.,;:?!"—•«»✓<>≤≥⩽⩾≠≪≫→⟶⇒⟹⇔⟺∴∵，。；：、□∎', "<=", ">=")
)
APART = re.compile("[\t\u2003]")
_LONGEST_ASIDE = 60  # tokens


def reach(tokens: Tokens, sign: int, step: int) -> int:
    """The first token, going one way, that is no part of the side. Brackets go in whole or not."""
    deeper, depth = tuple(BRACKETS) if step > 0 else CLOSING, 0
    beyond = sign + step
    for at in range(beyond, sign + step * (MAX_TOKENS + 3), step):
        name = name_of(tokens, at)
        if not name and not (depth and tokens.key(at) in (",", ";")):
            break
        if not depth and _breaks(tokens, max(at, at - step)):
            break
        depth += 1 if name in deeper else -1 if name in BRACKETS or name in CLOSING else 0
        if depth < 0:
            break
        beyond = beyond if depth else at + step
    return beyond


def is_spaced(tokens: Tokens, at: int) -> bool:
    """By more than the thin spaces that lie inside an expression."""
    return bool(tokens.gap(at).strip(f"\u2009{NEAR}"))


def _breaks(tokens: Tokens, at: int) -> bool:
    """Does one expression end, and another begin, just before this token?"""
    name, before, gap = name_of(tokens, at), name_of(tokens, at - 1), tokens.gap(at)
    if not name or not before:
        return False
    if APART.search(gap) and (name not in OPERATORS or "\n" in gap) and before not in OPERATORS:
        return True
    if before not in OPERAND_ENDS:
        return False
    if "\n" in gap and name in (NUMBER, "-", "×", "+") and both_lines_equate(tokens, at):
        return True
    if name == NUMBER and not sign_of(tokens, at):
        return is_spaced(tokens, at) and not is_fractional_part(tokens, at)
    if name in (NUMBER, *SUFFIXES, *OPERATORS, *CLOSING, *BARS) or not is_spaced(tokens, at):
        return name == NUMBER and before in CLOSING and is_label(tokens, at - 1)
    if name == "(" and before == ")":
        return is_label(tokens, at - 1) or is_label(tokens, at) or "\n" in gap
    return before != NUMBER or not (name == "π" or is_function(name)) or "\n" in gap


def both_lines_equate(tokens: Tokens, at: int) -> bool:
    """Is the line above a whole equality, and this line another of the same kind?"""
    start = tokens[at].start
    above = tokens.text[max(start - 200, 0) : start].rstrip().rpartition("\n")[2]
    below = tokens.text[start : start + 200].partition("\n")[0]
    if not below[:1].isdigit() and above.lstrip()[:1] != below[:1]:  # not the same bullet
        return False
    return bool(re.search(r"=[\W\d]+$", above) and re.match(r"[\W\dx]+=", below))


def is_label(tokens: Tokens, bracket: int) -> bool:
    """Is this the bracket of (a), of 3) or of an aside in words, and not of a factor?"""
    step = 1 if tokens.key(bracket) in BRACKETS else -1
    inside = []
    for at in range(bracket + step, bracket + step * _LONGEST_ASIDE, step):
        if tokens.key(at) in (PARAGRAPH, *BRACKETS, *CLOSING):
            break
        inside.append(at)
    if any(len(tokens.key(at)) > 2 and not name_of(tokens, at) for at in inside):
        return True
    if len(inside) != 1:
        return step > 0 and any(tokens.key(at) in (*RELATIONS, HYPHEN) for at in inside)
    opening = inside[0] - (tokens.key(inside[0] - 1) in BRACKETS)
    if not is_spaced(tokens, opening) or tokens.key(inside[0]).isalpha():
        return is_spaced(tokens, opening)
    beside = inside[0] + 2 if step > 0 else opening - 1
    return tokens.key(beside) in BETWEEN_STATEMENTS or "\n" in tokens.gap(beside + (step < 0))
