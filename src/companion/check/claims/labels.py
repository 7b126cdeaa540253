"""Readouts and controls, which bind by their labels with no claim written."""

import re
from typing import Literal, NamedTuple

from companion.book.entry import Entry
from companion.book.placeholders import TAG
from companion.check.claims.cue import Cue, Slot, make_cue, scalar
from companion.check.claims.echoes import Echoes
from companion.check.claims.readouts import COMPUTED, FITTED, full_readouts
from companion.check.manuscript import Place
from companion.core.language import current_language
from companion.core.numbers import exactly
from companion.core.reading import Reading, Tokens
from companion.core.slide import Part

_UNMARKED = str.maketrans("", "", FITTED + COMPUTED)


class ValueLabel(NamedTuple):
    kind: Literal["readout", "control"]
    text: str
    origin: Place
    cue: Cue
    value: Cue
    shown: str


def labels(entry: Entry, echoes: Echoes, fitted: set[str]) -> list[ValueLabel]:
    scope, found = echoes.scope, []
    for name, control in scope.slide.illustration.controls.items():
        shown = FITTED * (name in fitted) + control.display(scope.state[name])
        if isinstance(scope.state[name], tuple):
            shown = shown.replace(",", ", ")  # or 1,400 would be one number
        found.append(_label("control", control.label, shown, Place(entry.bundle["python"])))
    if part := entry.document.parts.get("readouts"):
        for text, shown in full_readouts(part["template"], echoes, fitted):
            origin = Place(entry.bundle["markdown"], _line_of(text, part))
            found.append(_label("readout", text, shown, origin))
    return [label for label in found if label.cue.words and label.value.elements]


def _line_of(label: str, part: Part) -> int:
    """That of the first placeholder after it. A label that is computed gets the heading's."""
    before, found, _ = part["template"].partition(f">{label}")
    lines = part["lines"][len(TAG.findall(before)) + 1 :] if found else []
    return (lines or part["lines"])[0]


def _label(kind: Literal["readout", "control"], text: str, shown: str, origin: Place) -> ValueLabel:
    def cue(marked: str, lists: bool) -> Cue:
        def slot(readings: list[Reading], spelled: bool) -> Slot:
            if spelled and not lists:  # "Average of the four copies"
                return Slot((scalar(readings[0]),), "context", spelled=True)
            values, echo = tuple(map(scalar, readings)), COMPUTED not in marked
            return Slot(values, "value", len(readings) > 1, FITTED in marked, echo=echo)

        plain = marked.translate(_UNMARKED)
        return make_cue([plain], slot, _has_decimal_commas(plain), lists)

    plain_text, plain_value = text.translate(_UNMARKED), shown.translate(_UNMARKED)
    return ValueLabel(
        kind, plain_text, origin, cue(text, False), cue(shown, True), _brief(plain_value)
    )


def _has_decimal_commas(text: str) -> bool:
    """As the book's language has, unless the author has typed points into this label."""

    def doubts(comma: bool) -> int:
        return sum(bool(token.numeral and token.numeral.doubt) for token in Tokens(text, comma))

    return current_language.get().decimal_comma and doubts(True) <= doubts(False)


def _brief(text: str) -> str:
    language = current_language.get()
    long_decimal = rf"(?<![\d{language.group}])(\d+)[{language.decimal}](\d{{6,}})"
    return re.sub(long_decimal, lambda found: exactly(float(f"{found[1]}.{found[2]}")), text)
