"""Turns a match into a finding, by comparing each number that it binds."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from companion.check.claims.compare import agrees, as_stated, converted, corrected, unscaled
from companion.check.claims.cue import HEDGES, Scalar, Slot
from companion.check.claims.match import Binding, Match
from companion.check.claims.units import Unit, printed_unit, read_units
from companion.check.concordance import Concordance
from companion.check.findings import FAILING, Finding, Kind, Number, Stretch, Verdict, worst
from companion.check.manuscript import Place
from companion.core.language import current_language
from companion.core.reading import Reading
from companion.core.reading.keys import CURRENCIES, OPENING

_HEDGES_AFTER = ("左右", "上下", "程度", "前後", "ほど", "くらい", "ぐらい", " or so")
_MOST_MESSAGES = 5  # for one table


class _Compared(NamedTuple):
    """`doubt` says why the number cannot be read. `but_for_suffix` that it is right without one."""

    slot: Slot
    number: Number
    doubt: str = ""
    but_for_suffix: bool = False


def judge(
    kind: Kind, subject: str, origin: Place, text: Concordance, found: Match, weak: bool = False
) -> Finding:
    """A `weak` match may be of other words altogether, so it cannot show a number to be wrong."""
    found = _to_the_units_end(text, found)
    heads = [] if kind == "claim" else _in_brackets(text, found)
    compared = [each for binding in found.bindings for each in _compared(binding, text, heads)]
    wrong = sum(each.number.verdict == "wrong" for each in compared)
    # It is likelier to be the wrong table, or the wrong way round, than so full of misprints.
    weak |= any(each.slot.rows for each in compared) and 2 * wrong > max(len(compared), 2)
    numbers, typed, messages, fixes = [], [], [], []
    for each in compared:
        number = each.number
        if number.verdict in FAILING:
            messages.append(_message(kind, each))
            fixes.append(_fix(kind, each, sure=not weak and not found.reworded))
            numbers.append(number._replace(verdict="ambiguous") if weak else number)
        elif each.slot.role != "context":
            numbers.append(number)
        else:
            typed.append(number.at)
    messages, fixes = [*dict.fromkeys(messages)], [*dict.fromkeys(fixes)]
    more = [f"and {len(messages) - _MOST_MESSAGES} more"] * (len(messages) > _MOST_MESSAGES)
    return Finding(
        kind,
        worst(
            [
                *(number.verdict for number in numbers),
                "echo" if numbers or kind == "control" else "ok",
            ]
        ),
        subject,
        origin,
        text.stretch(found.first, found.stop),
        tuple(numbers),
        "; ".join(messages[:_MOST_MESSAGES] + more),
        " ".join(fixes[:_MOST_MESSAGES]),
        found.reworded,
        tuple(typed),
    )


def _to_the_units_end(text: Concordance, found: Match) -> Match:
    """A cue may stop short, at the m of m/s. That counts as a rewording, so that it is shown."""
    for slot, _, readings in found.bindings[-1:] if text.keys[found.stop] in ("/", "^") else ():
        units = read_units(text.tokens, readings[-1].next) if slot.unit else []
        if units and units[-1][1] > found.stop:
            return found._replace(stop=units[-1][1], inserted=found.inserted + 1)
    return found


def _in_brackets(text: Concordance, label: Match) -> list[int]:
    """Where a column's head may give the unit, as "Energy (eV)" does."""
    cell = takewhile(lambda at: not text.starts_line(at), range(label.first + 1, label.stop))
    return [at + 1 for at in cell if text.keys[at] in OPENING]


def _message(kind: Kind, each: _Compared) -> str:
    printed, recomputed = each.number.at.text, each.number.recomputed
    if each.doubt:
        return f"{printed} cannot be read with confidence: {each.doubt}"
    if each.slot.role == "value":
        return f"printed {printed}, recomputed {recomputed}"
    return f"printed {printed}, but the {kind} is for {recomputed}"


def _fix(kind: Kind, each: _Compared, sure: bool) -> str:
    printed, recomputed = each.number.at.text, each.number.recomputed
    if not sure:
        remedy = "copy the text's words into the claim"
        remedy = remedy if kind == "claim" else "add 'unprinted:' and its label to claims.txt"
        return (
            f"This may not be the number that the {kind} means. If it is, correct it."
            f" If not, {remedy}."
        )
    if each.doubt:
        return f"Print it as {recomputed}, or check the book's language."
    if each.but_for_suffix:
        return f"{printed} is right but for its suffix. If that is a unit, write it in the {kind}."
    other_way = "" if each.slot.role == "value" else f", or edit the {kind}"
    return f"Change {printed} to {recomputed}{other_way}."


def typed_numbers_agree(found: Match) -> bool:
    typed = [binding for binding in found.bindings if binding.slot.role != "value"]
    return all(agrees(binding.readings[0], binding.slot.expected[0]) for binding in typed)


def _compared(binding: Binding, text: Concordance, heads: list[int]) -> Iterator[_Compared]:
    slot, index, readings = binding
    if len(readings) != len(slot.expected):
        at = Stretch(text.manuscript, readings[0].start, readings[-1].end)
        items = [corrected(as_stated(v, slot.precision), None, "") for v in slot.expected]
        doubt = next((reading.doubt for reading in readings if reading.doubt), "")
        joined = current_language.get().separator.join(items)
        yield _Compared(slot, Number(at, joined, "ambiguous" if doubt else "wrong"), doubt)
        return
    index -= text.tokens.key(index - 1) in (*OPENING, *CURRENCIES)
    hedged = text.tokens.key(index - 1) in HEDGES
    hedged |= text.tokens.text.startswith(_HEDGES_AFTER, readings[-1].end)
    for reading, value in zip(readings, slot.expected, strict=True):
        if text.keys[reading.next] == "%" and not reading.step and reading.real.denominator == 1:
            reading = reading._replace(step=Fraction(1))  # 12% is rounded, also for {share}%
        each = _without_units(slot, reading, value, hedged, text)
        # A list has its unit after the last item, and a column in its head.
        for place in (reading.next, readings[-1].next, *heads):
            if slot.unit and (printed := printed_unit(text.tokens, place, slot.unit)):
                unit, stop = printed
                end = text.tokens[stop - 1].end if place == reading.next else reading.end
                each = _in_unit(unit, end, each, reading, value, hedged)
                break
        yield each


def _without_units(
    slot: Slot, reading: Reading, value: Scalar, hedged: bool, text: Concordance
) -> _Compared:
    at = Stretch(text.manuscript, reading.start, reading.end)
    verdict, but_for_suffix = _agreement(slot), False
    if reading.doubt:
        verdict = "ambiguous"
    elif not agrees(reading, value, hedged, slot.precision):
        verdict = "wrong"
        but_for_suffix = agrees(unscaled(reading), value, hedged, slot.precision)
    plain = reading.doubt or but_for_suffix
    shown = corrected(
        as_stated(value, slot.precision), None if plain else reading, "" if plain else at.text
    )
    return _Compared(slot, Number(at, shown, verdict), reading.doubt, but_for_suffix)


def _agreement(slot: Slot) -> Verdict:
    return "fitted" if slot.fitted else "echo" if slot.echo else "ok"


def _in_unit(
    unit: Unit, end: int, plain: _Compared, reading: Reading, value: Scalar, hedged: bool
) -> _Compared:
    """`plain` is the outcome if the printed `unit`, which stops at offset `end`, is ignored."""
    slot, (at, shown, verdict) = plain.slot, plain.number
    assert slot.unit
    ratio, alike = slot.unit.size / unit.size, unit.dimension == slot.unit.dimension
    if reading.doubt or (alike and ratio == 1):
        return plain
    if slot.precision:  # it is stated in the cue's unit
        holds = agrees(reading._replace(real=reading.real / ratio), value, hedged, slot.precision)
    else:
        holds = agrees(reading, converted(value, ratio), hedged)
    if alike and (holds or verdict == "wrong" or end == at.end):
        stated = converted(as_stated(value, slot.precision), ratio)
        shown = f"{corrected(stated, reading, at.text)} {unit.text}"
    else:  # it is the unit that has to change
        shown = f"{shown} {slot.unit.text}"
    verdict = _agreement(slot) if alike and holds else "wrong"
    return _Compared(slot, Number(at._replace(end=end), shown, verdict))
