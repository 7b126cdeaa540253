"""Readouts and controls, which bind by their labels with no claim written."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from companion.book.entry import Entry
from companion.check.claims import match
from companion.check.claims.compare import HEDGES
from companion.check.claims.cue import PUNCTUATION, Cue, Slot, make_cue, scalar
from companion.check.claims.match import Match
from companion.check.claims.readouts import FITTED, full_readouts
from companion.check.claims.scope import Scope
from companion.check.concordance import Concordance
from companion.check.manuscript import Place
from companion.core.reading import Reading, read_number
from companion.core.reading.tokens import CLOSING, NUMBER, OPENING, PARAGRAPH

_WORKING = (NUMBER, "+", "-", "×", "/", "^", "(", ")", "sqrt", "=")
_COUNTER = re.compile(r"0\d")  # 02 / 08 in the next paragraph is no value
_LONGEST_WORKING = 80  # tokens


class ValueLabel(NamedTuple):
    kind: Literal["readout", "control"]
    text: str
    origin: Place
    cue: Cue
    value: Cue
    shown: str


class Sighting(NamedTuple):
    """A label in the text. Its value should start at token `value_at`."""

    label: Match
    value_at: int
    has_colon: bool


def labels(entry: Entry, scope: Scope, fitted: set[str]) -> list[ValueLabel]:
    found = []
    for name, control in scope.slide.illustration.controls.items():
        shown = FITTED * (name in fitted) + control.display(scope.state[name])
        if isinstance(scope.state[name], tuple):
            shown = shown.replace(",", ", ")  # or 1,400 would be one number
        found.append(_label("control", control.label, shown, Place(entry.bundle["python"])))
    if part := entry.document.parts.get("readouts"):
        origin = Place(entry.bundle["markdown"], part["lines"][0])
        for text, shown in full_readouts(part["template"], scope, fitted):
            found.append(_label("readout", text, shown, origin))
    return [label for label in found if label.cue.words and label.value.elements]


def _label(kind: Literal["readout", "control"], text: str, shown: str, origin: Place) -> ValueLabel:
    def cue(marked: str, lists: bool) -> Cue:
        def slot(readings: list[Reading], spelled: bool) -> Slot:
            if spelled and not lists:  # "Average of the four copies"
                return Slot((scalar(readings[0]),), "context", spelled=True)
            return Slot(tuple(map(scalar, readings)), "value", len(readings) > 1, FITTED in marked)

        return make_cue([marked.replace(FITTED, "")], slot, lists=lists)

    plain_text, plain_value = text.replace(FITTED, ""), shown.replace(FITTED, "")
    return ValueLabel(kind, plain_text, origin, cue(text, False), cue(shown, True), plain_value)


def sightings(
    label: ValueLabel, text: Concordance, within: range, loose: bool
) -> Iterator[Sighting]:
    """The label as a label: it opens a clause, and a colon or the next cell follows."""
    if loose and len(label.cue.words) < 2:
        return
    for found in (match.loose if loose else match.exact)(label.cue, text, within):
        at, extra = found.stop, 0
        while text.tokens.key(at) in (*CLOSING, '"', ".") and not text.tokens.gap(at):
            at += 1
        while loose and extra < match.MAX_INSERTED and _continues(text, at):
            at, extra = at + 1, extra + text.keys[at].isalpha()
        found = found._replace(inserted=found.inserted + extra, cost=found.cost + extra)
        if text.tokens.key(at) == ":" and _opens_a_clause(text, found.first, loose):
            yield Sighting(found, _value_start(text, at + 1), True)
        elif not loose and text.starts_line(found.first) and "\n" not in text.tokens.gap(at):
            yield Sighting(found, _value_start(text, at), False)


def value_of(label: ValueLabel, seen: Sighting, text: Concordance, within: range) -> Match | None:
    """The label and its value as one match, or None if no value is there."""
    first = label.value.elements[0].slot
    at = _past_the_working(text, seen.value_at) if first and not first.is_list else seen.value_at
    value = match.following(label.value, text, range(at, within.stop))
    if not value or not (seen.has_colon or _ends_a_line(text, value.stop)):
        return None
    bindings, dropped = seen.label.bindings + value.bindings, seen.label.dropped + value.dropped
    return seen.label._replace(stop=value.stop, dropped=dropped, bindings=bindings)


def other_words(seen: Sighting, text: Concordance) -> int:
    """Where a few words end that stand alone after a colon, as a value would; else 0."""
    stop = seen.value_at
    while stop < seen.value_at + 2 and text.tokens.key(stop).isalpha():
        stop += 1
        if text.starts_line(stop) or text.keys[stop] == "×":
            return stop if seen.has_colon else 0
    return 0


def _continues(text: Concordance, at: int) -> bool:
    key = text.tokens.key(at)
    return (key.isalpha() or key in ("(", ")")) and not text.starts_line(at)


def _opens_a_clause(text: Concordance, at: int, loose: bool) -> bool:
    start = text.tokens[at].start
    if text.tokens.text[start].isupper() or not text.tokens.key(at - 1).isalpha():
        return True
    if loose or text.tokens.key(at - 1) in ("the", "a"):  # one more word may come first
        word = text.tokens[at - 1]
        return text.tokens.text[word.start].isupper()
    return text.starts_line(at) and not re.search(r"[a-z]", text.tokens.text[start - 2 : start])


def _value_start(text: Concordance, at: int) -> int:
    if text.tokens.key(at) == PARAGRAPH and at + 1 < len(text.keys):
        at += not _COUNTER.match(text.tokens.text, text.tokens[at + 1].start)
    while text.tokens.key(at) in (*OPENING, *HEDGES, '"', "$", "€", "£", "|"):
        at += 1
    return at


def _past_the_working(text: Concordance, at: int) -> int:
    """In "Total: 1 + 2 = 3" the value is the 3."""
    result = at
    for index in range(at, min(at + _LONGEST_WORKING, len(text.keys))):
        if text.keys[index] not in _WORKING:
            break
        reading = text.keys[index] == "=" and read_number(text.tokens, index + 1)
        if reading and text.keys[reading.next] not in ("+", "-", "×", "/"):
            result = index + 1
    return result


def _ends_a_line(text: Concordance, at: int) -> bool:
    while text.keys[at] in PUNCTUATION and not text.starts_line(at):
        at += 1
    return text.starts_line(at)
