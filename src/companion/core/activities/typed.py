"""Numbers and lists as people type them. A comma may part two numbers, or stand inside one."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from companion.core.calculator import Tree, Unworkable, conventions, evaluate, parse
from companion.core.calculator.operations import TOO_LARGE, is_array
from companion.core.language import current_language, say
from companion.core.noise import TINY
from companion.core.numbers import exactly
from companion.core.problems import Problem
from companion.core.reading import Tokens, read
from companion.core.reading.keys import CLOSING, OPENING

MAX_CHARACTERS = 2000
# A manuscript's hyphens, stars and words can be prose. In a box they are mathematics.
_SPELLINGS = {
    r"^.*[=≈]|\b(?:np|math)\.|\\": "",  # of x = √8 = 2.83, only the end is the answer
    r"\*\*": "^",
    r"\*": "×",
    r"[-–]": "−",
    r"(?<![a-z])j\b": "i",
    r"(\de[−+]?\d+)(?=[a-z])": r"\1 ",  # or the e of 1e-3i would be Euler's
    r"sqrt|\b(?:the )?(?:square )?root(?: of)?": "√",
    r"√ *([\d.]+)": r"√(\1)",  # or the i of √3i would be under the root
    r"π": " π ",
}
_FULL_WIDTH = str.maketrans("（），", "(),")
_ANGLED = re.compile(r"<([^<>]*[,; ][^<>]*)>")
_OPERAND_FOLLOWS = re.compile(r"(?:[\w√]|[-−–+*×/^] *)$")
_OPERATOR = re.compile(r" *[*×/^]|[ijπ√]")
_LOOSE_SIGN = re.compile(r"(?<=[-−–/]) +| +(?=/)")
_EVERY_COMMA = re.compile(r"[,;\s]+")
_SPACED_COMMA = re.compile(r"(?:[;\s]|,(?!\d))+")
_COMMAS_ALONE = re.compile(r"\s*(?:;|,(?!\d))\s*")  # between sums that hold spaces
# 1/3,1/3 holds no 3.1. Where a comma is no decimal sign by custom, nor does 1/3,1 or 1,2^3.
_BETWEEN_FRACTIONS = re.compile(r"/\d+,\d+/")
_IN_A_SUM = re.compile(r"[/^][-− ]*\d+,\d|\d,\d+ *[/^]")
_GROUP_SPACE = re.compile(r"(?<=\d)[\xa0\u202f](?=\d{3})")  # as copied from the page


class TypedNumber(NamedTuple):
    """One number. Each part of `step` is that of its last decimal place, or 0 if it has none."""

    text: str
    value: complex
    step: complex = 0
    tree: Tree | None = None


Rows = list[list[TypedNumber]]


def as_number(text: str, advice: str) -> list[TypedNumber]:
    """What `text` may mean: first as the page would print it, then with the other decimal sign."""
    return _meanings(_tidy(text), advice)


def as_rows(text: str, advice: str) -> list[Rows]:
    """The lists that `text` may mean, each by line. The likeliest comes first."""
    language = current_language.get()
    plain = _tidy(text).replace(language.conjunction, ", ")
    plain = _GROUP_SPACE.sub("", plain) if language.group.isspace() else plain
    lines = _without_list_brackets(plain).splitlines()
    partings = [_EVERY_COMMA, _SPACED_COMMA]
    if language.decimal_comma:  # whoever types semicolons has kept the commas for decimals
        partings = [_SPACED_COMMA] if ";" in plain else partings[::-1]
    if ";" not in plain and (_BETWEEN_FRACTIONS if language.decimal_comma else _IN_A_SUM).search(
        plain
    ):
        partings = [_EVERY_COMMA]
    meanings, complaints = list[Rows](), []
    for parting in (*partings, _COMMAS_ALONE):
        if parting is _COMMAS_ALONE and meanings:
            break
        split = [filter(None, parting.split(_LOOSE_SIGN.sub("", line).strip())) for line in lines]
        try:
            rows = [[_meanings(item, advice)[0] for item in line] for line in split]
        except Problem as problem:
            complaints.append(problem)
            continue
        if (rows := list(filter(None, rows))) not in meanings:
            meanings.append(rows)
    if not meanings:
        raise complaints[0]
    return meanings


def list_advice(count: int) -> str:
    items = ["1", exactly(-0.5), "3/4", "2", "…"][: count if count > 1 else 3]
    return say("typed.like-list", example=f"({current_language.get().separator.join(items)})")


def brief(text: str) -> str:
    return text[:20] + "…" * (len(text) > 20)


def _tidy(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise Problem(say("typed.too-long", most=exactly(MAX_CHARACTERS)))
    if not text.strip():
        raise Problem(say("typed.empty"))
    return text.strip().removesuffix(".").translate(_FULL_WIDTH)


def _without_list_brackets(text: str) -> str:
    """Keeps those that belong to a sum, as in (1 + √3)/2."""
    text, opened = _ANGLED.sub(r"(\1)", text), []
    kept = [" " if character in OPENING + CLOSING else character for character in text]
    for at, character in enumerate(text):
        if character in OPENING:
            opened.append(at)
        elif character in CLOSING and opened:
            start = opened.pop()
            if _OPERAND_FOLLOWS.search(text[:start][-4:]) or _OPERATOR.match(text, at + 1):
                kept[start], kept[at] = text[start], character
    return "".join(kept)


def spelled_out(text: str) -> str:
    text = text.replace("J", " joule").lower()  # which is no imaginary unit
    for typed, meant in _SPELLINGS.items():
        text = re.sub(typed, meant, text)
    return text.strip()


def _meanings(text: str, advice: str) -> list[TypedNumber]:
    group = current_language.get().group
    # Where neither sign parts thousands, whichever was typed is the decimal one.
    likely = group == "." or (group != "," and "," in text)
    found = [entry for comma in (likely, not likely) for entry in _entry(text, comma)]
    if not found:
        raise Problem(say("typed.unread", text=brief(text)), advice)
    return found


def _entry(text: str, decimal_comma: bool) -> Iterator[TypedNumber]:
    tokens = Tokens(spelled_out(text), decimal_comma)
    if not re.search(r"\d", text) and len(words := read(text)) == 1:  # minus a half
        yield TypedNumber(text, complex(words[0].real, words[0].imag))
        return
    try:
        tree = parse(tokens, range(len(tokens) - 1))
        convention = next(conventions(tree))
        if is_array(exact := evaluate(tree, convention)):
            return
        value, step = complex(exact), 0j
        if not isinstance(exact, Fraction):  # e^(iπ/2) has no real part
            value = complex(*(x * (abs(x) > TINY * abs(value)) for x in (value.real, value.imag)))
        for number in (node for node in tree.walk() if node.step):
            change = complex(
                evaluate(tree, convention, {number: number.value + number.step}) - exact
            )
            step += complex(abs(change.real), abs(change.imag))
    except (Unworkable, OverflowError) as error:
        if isinstance(error, OverflowError) or str(error) == TOO_LARGE:
            raise Problem(say("typed.too-large")) from None
        return
    yield TypedNumber(text, value, step, tree)
