"""Where a label stands as a label: before a colon or =, beside its value, or over it."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from companion.check.claims import match
from companion.check.claims.cue import HEDGES, PUNCTUATION
from companion.check.claims.grids import Grid
from companion.check.claims.labels import ValueLabel
from companion.check.claims.match import Match
from companion.check.concordance import Concordance
from companion.core.reading import read_number
from companion.core.reading.keys import CLOSING, CURRENCIES, NUMBER, OPENING, PARAGRAPH, is_unspaced

_WORKING = (NUMBER, "+", "-", "×", "/", "^", "(", ")", "sqrt", "=")
_LONGEST_WORKING = 80  # tokens


class Sighting(NamedTuple):
    """A label in the text. Its value should start at token `value_at`.

    It is `weak` if it may well be prose, or if the number there may well be another.
    """

    label: Match
    value_at: int
    form: Literal["colon", "equation", "cell", "term"]  # a term is over its definition
    weak: bool = False

    @property
    def has_colon(self) -> bool:
        return self.form == "colon"


def sightings(
    label: ValueLabel, text: Concordance, within: range, loose: bool
) -> Iterator[Sighting]:
    """The label opens a clause, and a colon, =, the next cell or the next line follows."""
    if loose and len(label.cue.words) < 2:
        return
    for found in (match.loose if loose else match.exact)(label.cue, text, within):
        at, extra = found.stop, 0
        while loose and extra < match.MAX_INSERTED and _continues(text, at):
            at, extra = at + 1, extra + text.keys[at].isalpha()
        at = _past_its_end(text, found.first, at)
        found = found._replace(inserted=found.inserted + extra, cost=found.cost + extra)
        small = text.tokens.text[text.tokens[found.first].start].islower()
        like_prose = loose or (
            small and label.text[0].isupper() and not text.starts_line(found.first)
        )
        gap = text.tokens.gap(at)
        if text.tokens.key(at) == ":" and _opens_a_clause(text, found.first, loose):
            yield Sighting(found, _value_start(text, at + 1), "colon", like_prose)
        elif like_prose and (loose or not _opens_a_cell(text, found.first)):
            continue
        elif text.tokens.key(at) in ("=", "≈"):
            opens, value_at = _opens_a_cell(text, found.first), _value_start(text, at + 1)
            named = len(label.text) > 2 and not small  # "n = 5" is said of any case
            named = named and _opens_a_clause(text, found.first, loose=False)
            if named and read_number(text.tokens, value_at):
                yield Sighting(found, value_at, "equation", not opens)
        elif "\n" in gap:
            value_at = _value_start(text, at)
            if _starts_row(text, found.first) and not small and read_number(text.tokens, value_at):
                yield Sighting(found, value_at, "term", True)
        elif _opens_a_cell(text, found.first):
            in_a_cell = len(gap) > 1 or gap == "\t" or text.tokens.key(at) == "|"
            if in_a_cell or not small:
                yield Sighting(found, _value_start(text, at), "cell", not in_a_cell)


def is_printed(label: ValueLabel, text: Concordance, within: range) -> bool:
    """As a label, or as a whole cell of a table."""
    return any(sightings(label, text, within, loose=False)) or any(
        "\t" in text.tokens.gap(found.first)
        and text.starts_line(_past_its_end(text, found.first, found.stop))
        for found in match.exact(label.cue, text, within)
    )


def column(label: ValueLabel, text: Concordance, grid: Grid) -> dict[int, Sighting]:
    """By row, the cells under a head that is the label, with at most a unit in brackets."""
    for number, row in enumerate(grid[:-1]):
        for place, cell in enumerate(row):
            if label.cue.words[0] not in text.keys[cell.start : cell.stop]:
                continue
            for found in match.exact(label.cue, text, cell):
                after = text.keys[found.stop : cell.stop]
                unit = len(after) == 3 and after[0] in OPENING and after[1].isalpha()
                around = text.keys[cell.start : found.first] + ([] if unit else after)
                beside = [each for each in row[place + 1 :] if each][:1]
                row_head = beside and read_number(text.tokens, _value_start(text, beside[0].start))
                if PUNCTUATION.issuperset(around) and not row_head:
                    return {
                        below: Sighting(found, _value_start(text, grid[below][place].start), "cell")
                        for below in range(number + 1, len(grid))
                        if place < len(grid[below]) and grid[below][place]
                    }
    return {}


def value_of(label: ValueLabel, seen: Sighting, text: Concordance, within: range) -> Match | None:
    """The label and its value as one match, or None if no value is there."""
    first = label.value.elements[0].slot
    at = _past_the_working(text, seen.value_at) if first and not first.is_list else seen.value_at
    value = match.following(label.value, text, range(at, within.stop))
    if not value:
        return None
    if not _is_whole(seen, text, value.stop):
        return None
    doubt = any(reading.doubt for each in value.bindings for reading in each.readings)
    if is_below(seen, text) and doubt:
        return None  # the next paragraph is something else, such as the marks of a scale
    bindings, dropped = seen.label.bindings + value.bindings, seen.label.dropped + value.dropped
    return seen.label._replace(stop=value.stop, dropped=dropped, bindings=bindings)


def is_below(seen: Sighting, text: Concordance) -> bool:
    """The colon ends its paragraph."""
    return seen.has_colon and text.keys[seen.value_at - 1] == PARAGRAPH


def has_rivals(seen: Sighting, found: Match, text: Concordance) -> bool:
    """The row goes on with more numbers, or the value opens a paragraph of prose."""
    if is_below(seen, text):
        return not _ends_a_cell(text, found.stop, units=True)
    gap = text.tokens.gap(found.stop)
    beside = "\t" in text.tokens.gap(seen.value_at) and _same_line(text, found.first, seen.value_at)
    return beside and "\t" in gap and text.keys[found.stop] == NUMBER


def is_prose(seen: Sighting, found: Match, text: Concordance) -> bool:
    """A sentence goes on after the value, or ends there, as in "(area above: 0.5)"."""
    at = found.stop + text.keys[found.stop].isalpha() * (not text.starts_line(found.stop))  # a unit
    return seen.weak and seen.has_colon and not text.starts_line(at) and text.keys[at] != "×"


def other_words(seen: Sighting, text: Concordance) -> int:
    """Where a few words end that stand alone after a colon, as a value would; else 0."""
    stop = seen.value_at
    while stop < seen.value_at + 2 and text.tokens.key(stop).isalpha():
        stop += 1
        if text.starts_line(stop) or text.keys[stop] == "×":
            return stop if seen.has_colon else 0
    return 0


def _is_whole(seen: Sighting, text: Concordance, stop: int) -> bool:
    """Without a colon, a number is the value only if it does not open something longer."""
    if seen.form == "term":  # and is not the first mark of a scale, or of a row
        stop += text.keys[stop] in CLOSING
        stop += (text.keys[stop].isalpha() or text.keys[stop] == ".") and not text.starts_line(stop)
        after = stop + (text.keys[stop] == PARAGRAPH)
        return _starts_row(text, stop) and not read_number(text.tokens, after)
    if seen.form == "equation":
        at = stop + (text.keys[stop].isalpha() and not text.starts_line(stop))
        return text.keys[at] in (",", ";", ".") or _ends_a_cell(text, stop, units=True)
    return seen.has_colon or _ends_a_cell(text, stop, units=not seen.weak)


def _starts_row(text: Concordance, at: int) -> bool:
    return "\n" in text.tokens.gap(at) and "\t" not in text.tokens.gap(at)


def _same_line(text: Concordance, first: int, last: int) -> bool:
    return "\n" not in text.tokens.text[text.tokens[first].start : text.tokens[last].start]


def _past_its_end(text: Concordance, first: int, at: int) -> int:
    """Only brackets that the label opened belong to it: "(area above): 3" is prose."""
    keys = text.keys[first:at]
    unclosed = sum(key in OPENING for key in keys) - sum(key in CLOSING for key in keys)
    while not text.tokens.gap(at):
        if text.keys[at] in CLOSING and unclosed > 0:
            unclosed -= 1
        elif text.keys[at] not in ('"', "."):
            break
        at += 1
    return at


def _continues(text: Concordance, at: int) -> bool:
    key = text.tokens.key(at)
    return (key.isalpha() or key == "(") and not text.starts_line(at)


def _opens_a_cell(text: Concordance, at: int) -> bool:
    return text.starts_line(at) or text.keys[at - 1] == "|"


def _opens_a_clause(text: Concordance, at: int, loose: bool) -> bool:
    start, before = text.tokens[at].start, text.tokens.key(at - 1)
    if not before.isalpha():
        return True
    if text.tokens.text[start].isupper():  # but not in "we compute the Z-score:"
        in_prose = text.tokens.text[text.tokens[at - 1].start].islower() and not text.starts_line(
            at
        )
        return not in_prose or loose or ":" in text.keys[max(at - 4, 0) : at]
    if loose or before in ("the", "a"):  # one more word may come first
        return text.tokens.text[text.tokens[at - 1].start].isupper()
    wrapped = re.search(r"[a-z]", text.tokens.text[start - 2 : start])
    return text.starts_line(at) and (
        not wrapped or is_unspaced(before) or "\t" in text.tokens.gap(at)
    )


def _value_start(text: Concordance, at: int) -> int:
    at += text.tokens.key(at) == PARAGRAPH and at + 1 < len(text.keys)
    while text.tokens.key(at) in (*OPENING, *HEDGES, *CURRENCIES, '"', "|"):
        at += 1
    return at


def _past_the_working(text: Concordance, at: int) -> int:
    """In "Total: 1 + 2 = 3" the value is the 3."""
    result = at
    for index in range(at, min(at + _LONGEST_WORKING, len(text.keys))):
        if text.keys[index] not in _WORKING or (index > at and "\t" in text.tokens.gap(index)):
            break
        reading = text.keys[index] == "=" and read_number(text.tokens, index + 1)
        if reading and text.keys[reading.next] not in ("+", "-", "×", "/"):
            result = index + 1
    return result


def _ends_a_cell(text: Concordance, at: int, units: bool) -> bool:
    at += units and text.keys[at].isalpha() and not text.starts_line(at)
    while text.keys[at] in PUNCTUATION - {"|"} and not text.starts_line(at):
        at += 1
    return text.starts_line(at) or text.keys[at] == "|" or len(text.tokens.gap(at)) > 1
