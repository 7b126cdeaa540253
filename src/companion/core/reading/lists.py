"""Numbers in a row: a list in a sentence, a vector, the cells of a table."""

import re

from companion.core.reading.atoms import Reading, in_words
from companion.core.reading.keys import CLOSING, CURRENCIES, OPENING
from companion.core.reading.numerals import numeral
from companion.core.reading.tokens import Tokens
from companion.core.reading.values import read_number

MAX_ITEMS = 200  # a longer list is cut off after one more
_ONE_GROUPED_NUMERAL = re.compile(r"\d{1,3}(?:[, ]\d{3})+")
_ANDS = ("and", "or", "und", "oder", "和", "与", "及", "或", "と")


def read(text: str, decimal_comma: bool = False) -> list[Reading]:
    """The number, or the list of numbers, that is the whole of `text`. Empty if it is neither."""
    tokens = Tokens(text.strip(), decimal_comma)
    first = next(index for index, token in enumerate(tokens) if token.key not in OPENING)
    items = read_list(tokens, first, imaginary=True)
    rest = tokens[items[-1].next : -1] if items else []
    return items if all(token.key in (*CLOSING, "degree") for token in rest) else []


def read_list(
    tokens: Tokens, index: int, stop: str = "", imaginary: bool = False, several: bool = False
) -> list[Reading]:
    """1, 2 and 3; (1, 2); [1 2]; the terms of 1 + 2 − 3; the rest of a table's row.

    Nested brackets are flattened. If `several` items are expected, (100,200) is two of them, and
    spaces alone may part them.
    """
    depth = 0
    while tokens.key(index - depth - 1) in OPENING:
        depth += 1
    bracketed, items, joint = depth > 0, list[Reading](), ""
    item = read_number(tokens, index, imaginary=imaginary)
    while item and len(items) <= MAX_ITEMS:
        items.append(item)
        at = item.next + (tokens.key(item.next) == "degree")
        while depth and tokens.key(at) in CLOSING:
            depth, at = depth - 1, at + 1
        key = tokens.key(at)
        kind, at = _joint(tokens, at, stop, depth > 0, several)
        if (bracketed and not depth) or key == stop or not kind or joint not in ("", kind):
            break
        while (depth and tokens.key(at) in OPENING) or tokens.key(at) in CURRENCIES:
            depth, at = depth + (tokens.key(at) in OPENING), at + 1
        if in_words(tokens, at) and not in_words(tokens, index):  # "1, 2, and one more"
            break
        joint, item = kind, read_number(tokens, at, imaginary=imaginary)
        if item and (kind, key) == ("+", "-"):
            item = item._replace(real=-item.real, imag=-item.imag)
    return _ungrouped(tokens, items[0]) if several and len(items) == 1 else items


def _joint(tokens: Tokens, at: int, stop: str, bracketed: bool, several: bool) -> tuple[str, int]:
    """The kind of separator at a token, if any, and where the next item would start."""
    key, gap = tokens.key(at), tokens.gap(at)
    if "\t" in gap and "\n" not in gap:
        return "," if bracketed else "|", at
    if key in ("+", "-"):
        return "+", at + 1
    if key in (",", *_ANDS) or (key == ";" and (bracketed or tokens.decimal_comma)):
        return ",", at + 1 + (key == "," and tokens.key(at + 1) in _ANDS and stop != "and")
    if bracketed:
        return ",", at
    if several and gap and "\n" not in gap:
        return "|", at + (key == "|")
    return "", at


def _ungrouped(tokens: Tokens, item: Reading) -> list[Reading]:
    if not _ONE_GROUPED_NUMERAL.fullmatch(tokens.text, item.start, item.end):
        return [item]
    parts = re.compile(r"\d+").finditer(tokens.text, item.start, item.end)
    read_parts = [(part, numeral(part[0], False)) for part in parts]
    return [Reading(*part.span(), item.next, n.value, doubt=n.doubt) for part, n in read_parts]
