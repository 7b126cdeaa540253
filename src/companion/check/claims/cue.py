"""A cue: the words to look for, and a slot wherever a number stands among them."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from companion.check.claims.precision import Precision
from companion.check.claims.units import Unit, read_units, unit_word
from companion.check.concordance import SAME
from companion.core.reading import Reading, Tokens, read_list, read_number
from companion.core.reading.atoms import in_words
from companion.core.reading.tokens import CLOSING, HYPHEN, NUMBER, OPENING, PARAGRAPH

Scalar = int | float | complex | Fraction

STOPS = frozenset((".", "!", "?", ";", PARAGRAPH))
PUNCTUATION = STOPS | {*OPENING, *CLOSING, HYPHEN, *",:\"'`—…|•_$€£«»„¥₹"}
HEDGES = ("about", "approximately", "roughly", "around", "nearly", "almost", "≈", "~", *"约約近")
_LIGHT_WORDS = """a the is are was were be been it its their thi that of to at in on by for from
    with as and so then here now still also ha has have give get = which we you up out
    的 为 了 在 和 之 の は が を に で と も"""
_ORDINAL_ENDING = re.compile(r"^(?:st|nd|rd|th)\b")
_LIGHT = frozenset(_LIGHT_WORDS.split())


class Slot(NamedTuple):
    """What should be printed at one place.

    A `value` is computed. An `input` is typed in the cue and passed to a placeholder. A `context`
    number is only typed: a difference fails, but agreement is not counted as a check.
    An `echo` repeats what was typed. `rows` are the lengths of a table's rows.
    The `unit` is the one that the cue gives after it.
    """

    expected: tuple[Scalar, ...]
    role: Literal["value", "input", "context"] = "value"
    is_list: bool = False
    fitted: bool = False
    spelled: bool = False
    echo: bool = False
    precision: Precision = None
    rows: tuple[int, ...] = ()
    unit: Unit | None = None

    @property
    def imaginary(self) -> bool:
        return any(isinstance(value, complex) for value in self.expected)


class Element(NamedTuple):
    """A word, a sign or a slot. `pause` says that punctuation came before it.

    A part of a slot's unit fits any unit of its `dimensions`: its own, or that of the whole.
    """

    key: str
    pause: bool = False
    slot: Slot | None = None
    dimensions: tuple[Fraction, ...] = ()
    continues_a_unit: bool = False

    @property
    def weight(self) -> int:
        """How much of the cue is lost without it; 0 if it cannot be done without."""
        if self.slot:
            return 2 * self.slot.spelled
        return 1 if self.key in _LIGHT or self.continues_a_unit else 3


@dataclass(frozen=True)
class Cue:
    elements: tuple[Element, ...]

    @property
    def words(self) -> list[str]:
        return [element.key for element in self.elements if not element.slot]


SlotMaker = Callable[[list[Reading], bool], Slot]
"""Takes the numbers that are typed at one place, and whether they are spelled out."""


def scalar(reading: Reading) -> Scalar:
    if reading.imag:
        return complex(reading.real, reading.imag)
    if reading.step:
        return float(reading.real) if abs(reading.real) < 10**300 else reading.real
    return int(reading.real) if reading.real.denominator == 1 else reading.real


def make_cue(
    pieces: Iterable[str | Slot], typed: SlotMaker, decimal_comma: bool = False, lists: bool = False
) -> Cue:
    """If `lists`, numbers that are typed as a list share one slot."""
    elements, pause = list[Element](), False
    for piece in pieces:
        if isinstance(piece, Slot):
            elements.append(Element(NUMBER, pause, piece))
            pause = False
            continue
        if elements and elements[-1].slot:
            piece = _ORDINAL_ENDING.sub("", piece)  # it is read with its number
        tokens, in_a_unit = Tokens(piece, decimal_comma), 0
        for index, part in _parts(tokens, typed, lists):
            slot = elements[-1].slot if elements and not pause and index >= in_a_unit else None
            if slot and (units := read_units(tokens, index + (part == HYPHEN))):
                unit, in_a_unit = units[-1]
                elements[-1] = elements[-1]._replace(slot=slot._replace(unit=unit))
            if isinstance(part, Slot):
                elements.append(Element(NUMBER, pause, part))
            elif part not in PUNCTUATION:
                fits = (unit_word(tokens, index), unit) if index < in_a_unit else ()
                dimensions = tuple(each.dimension for each in fits if each)
                goes_on = bool(dimensions and elements[-1].dimensions)
                elements.append(Element(SAME.get(part, part), pause, None, dimensions, goes_on))
            pause = not isinstance(part, Slot) and part in PUNCTUATION
    return Cue(tuple(elements))


def _parts(tokens: Tokens, typed: SlotMaker, lists: bool) -> Iterator[tuple[int, str | Slot]]:
    """Each with the index of its first token."""
    text, index = tokens.text, 0
    while index < len(tokens) - 1:
        numeral = tokens[index].numeral
        if lists and (numeral or not in_words(tokens, index)):  # a choice may be named "half"
            readings = read_list(tokens, index, imaginary=True)
        else:
            readings = list(filter(None, [numeral and read_number(tokens, index)]))
        if readings:
            yield index, typed(readings, bool(numeral and numeral.spelled))
            index = readings[-1].next
        else:
            key = tokens[index].key
            joins_a_slot = text.strip() != "-" and text.startswith("-") and text[1:2].isalpha()
            # In "{n}-place" the hyphen is no minus, and in "{a}*{b}" the star is no emphasis.
            yield index, HYPHEN if joins_a_slot and not index else "×" if text == "*" else key
            index += 1
