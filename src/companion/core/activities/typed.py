"""Numbers as people type them. A comma may part two numbers, or stand inside one."""

import re

from companion.core.language import current_language, say
from companion.core.numbers import exactly
from companion.core.problems import Problem
from companion.core.reading import Reading, read

MAX_CHARACTERS = 2000
_BRACKETS = str.maketrans(dict.fromkeys("()[]{}⟨⟩（）", " ") | {"，": ","})
_LOOSE_SIGN = re.compile(r"(?<=[-−–/]) +| +(?=/)")
_EVERY_COMMA = re.compile(r"[,;\s]+")
_SPACED_COMMA = re.compile(r"(?:[;\s]|,(?!\d))+")
_GROUP_SPACE = re.compile(r"(?<=\d)[\xa0\u202f](?=\d{3})")  # as copied from the page
_IMAGINARY_FIRST = re.compile(r"([-−]?)([\d.,/]*[ij])([-−+][\d.,/]+)")

Rows = list[list[Reading]]


def as_number(text: str) -> list[Reading]:
    """What `text` may mean: first as the page would print it, then with the other decimal sign."""
    group = current_language.get().group
    # Where neither sign parts thousands, whichever was typed is the decimal one.
    likely = group == "." or (group != "," and "," in text)
    found = [_single(_tidy(text), decimal_comma) for decimal_comma in (likely, not likely)]
    if not any(found):
        raise _no_number(text)
    return [reading for reading in found if reading]


def as_rows(text: str) -> list[Rows]:
    """The lists that `text` may mean, each by line. The likeliest comes first."""
    language = current_language.get()
    plain = _tidy(text).translate(_BRACKETS).replace(language.conjunction, ", ")
    plain = _LOOSE_SIGN.sub("", _GROUP_SPACE.sub("", plain) if language.group.isspace() else plain)
    partings = [_EVERY_COMMA, _SPACED_COMMA]
    if language.decimal_comma:  # whoever types semicolons has kept the commas for decimals
        partings = [_SPACED_COMMA] if ";" in plain else partings[::-1]
    splits = [
        [items for line in plain.splitlines() if (items := list(filter(None, part.split(line))))]
        for part in partings
    ]
    meanings, complaints = [], []
    for split in splits[: 1 + (splits[0] != splits[-1])]:
        try:
            meanings.append([[as_number(item)[0] for item in line] for line in split])
        except Problem as problem:
            complaints.append(problem)
    if not meanings:
        raise complaints[0]
    return meanings


def value_of(reading: Reading) -> complex:
    try:
        return complex(reading.real, reading.imag)
    except OverflowError:
        raise Problem(say("typed.too-large")) from None


def _tidy(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise Problem(say("typed.too-long", most=exactly(MAX_CHARACTERS)))
    if not text.strip():
        raise Problem(say("typed.empty"))
    return text.strip().removesuffix(".")


def _single(text: str, decimal_comma: bool) -> Reading | None:
    if parts := _IMAGINARY_FIRST.fullmatch(text.replace(" ", "")):
        text = f"{parts[3].lstrip('+')} {parts[1] or '+'} {parts[2]}"
    items = read(text, decimal_comma)
    if any(item.doubt for item in items):
        return None
    return items[0] if len(items) == 1 else None


def _no_number(text: str) -> Problem:
    brief = text.strip()[:20] + "…" * (len(text.strip()) > 20)
    return Problem(say("typed.unread", text=brief, decimal=exactly(0.25)))
