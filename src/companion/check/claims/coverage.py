"""The numbers of a passage that nothing checks, and claims that would."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from operator import attrgetter

from companion.check.claims import match
from companion.check.claims.compare import agrees
from companion.check.claims.copies import Excerpt
from companion.check.claims.cue import STOPS, Cue, Scalar, Slot, make_cue
from companion.check.claims.measured import measured
from companion.check.claims.offers import Offers
from companion.check.claims.units import read_units
from companion.check.findings import Finding, Stretch, Unclaimed, one_line
from companion.core.reading import Reading, read_list, read_number
from companion.core.reading.tokens import CLOSING, HYPHEN, NUMBER

MAX_CUE_TOKENS = 8
MAX_SUGGESTIONS = 200  # numbers of one passage for which a claim is sought
NEARBY = 400  # tokens either side in which a suggested claim must fit only once
_REFERENCES = """chapter section theorem lemma figure fig table equation eq exercise page example
    definition corollary proposition appendix §"""
_NAMING = frozenset(_REFERENCES.split())
_NOT_IN_A_CLAIM = STOPS | {NUMBER, "{", "}", "♯", "/"}
_END = attrgetter("end")


class Coverage:
    def __init__(self, values: Offers) -> None:
        self.values, self.sought = values, 0

    def unclaimed(self, run: Excerpt, findings: list[Finding]) -> Iterator[Unclaimed]:
        text, tokens = run.text, run.text.tokens
        covered = {index for each in run.mentions for index in range(each.first, each.stop)}
        for finding in findings:
            for at in chain(finding.operands, *(number.compared for number in finding.numbers)):
                if at.manuscript is text.manuscript:
                    first = text.index_at(at.start)
                    # The 2 of ½ takes no room, and stands at the very end.
                    covered.update(range(first, bisect_right(tokens, at.end, key=_END)))
        done = listed = 0
        for index in text.positions(NUMBER, run.within):
            reading = read_number(tokens, index) if index >= done and index not in covered else None
            if not reading or _is_a_name(run, index):
                continue
            readings, suggestion = measured(text, index, [reading], whole=True), ""
            if readings[0].next - 1 in covered:  # this is the uncertainty of a claimed value
                readings = [reading]
            self.sought += 1
            may_go_on = index >= listed and tokens.key(reading.next) not in (
                *STOPS - {";"},
                "=",
                "×",
            )
            items = read_list(tokens, index) if may_go_on else []
            listed = items[-1].next if items else listed
            if len(items) > 1 and (suggestion := self._suggest(run, index, items)):
                readings = items
            suggestion = suggestion or self._suggest(run, index, readings)
            done = readings[-1].next
            yield Unclaimed(Stretch(text.manuscript, reading.start, readings[-1].end), suggestion)

    def _suggest(self, run: Excerpt, index: int, readings: list[Reading]) -> str:
        if self.sought > MAX_SUGGESTIONS:
            return ""
        equal = [(name, slot) for name, slot in self.values if _equals(readings, slot)]
        if not equal or run.text.tokens.key(index - 1) == "^":
            return ""
        near = set(run.text.keys[max(index - MAX_CUE_TOKENS, 0) : index + MAX_CUE_TOKENS])
        name, slot = max(equal, key=lambda value: len(near & set(value[0].split("_"))))
        around = range(max(index - NEARBY, run.within.start), min(index + NEARBY, run.within.stop))
        for before, after in _surroundings(run, index, readings[-1].next):
            cue = make_cue([before, slot, after], lambda *_: Slot((), "context"))
            if _fits_only(cue, run, around, index):
                return one_line(f"{before}{{{name}}}{after}").strip()
        return ""


def _equals(readings: list[Reading], slot: Slot) -> bool:
    if len(readings) != len(slot.expected):
        return False
    for reading, value in zip(readings, slot.expected, strict=True):
        if reading.doubt or _is_far(reading, value) or not agrees(reading, value):
            return False
    return True


def _is_far(reading: Reading, value: Scalar) -> bool:
    """Most are, and this tells so without exact arithmetic."""
    with suppress(OverflowError):
        shown = float(reading.real)
        return abs(shown - value.real) > float(reading.step) + abs(shown) / 100
    return False


def _is_a_name(run: Excerpt, index: int) -> bool:
    """Chapter 5, Fig. 2, the 3 of 3D, an index, and the word "one"."""
    tokens = run.text.tokens
    typed = tokens.text[tokens[index].start : tokens[index].end + 1]
    before = tokens.key(index - 1 - (tokens.key(index - 1) == "." and not tokens.gap(index - 1)))
    abbreviated = tokens.key(index - 1) != "." or before in ("fig", "eq")
    if "_" in (before, tokens.key(index - 2)):
        return True
    return (before in _NAMING and abbreviated) or typed[-1:] == "D" or typed[:-1].lower() == "one"


def _surroundings(run: Excerpt, first: int, stop: int) -> Iterator[tuple[str, str]]:
    """Ever more of the words beside a number, up to the sentence's end or another number."""
    keys, tokens = run.text.keys, run.text.tokens

    def reach(indices: range) -> list[int]:
        words = []
        for at in indices:
            if at not in run.within or keys[at] in _NOT_IN_A_CLAIM:
                break
            if keys[at].isalnum() and HYPHEN not in (tokens.key(at + indices.step),):
                words.append(at)
        return words

    left = reach(range(first - 1, first - MAX_CUE_TOKENS, -1))
    right = reach(range(stop, stop + MAX_CUE_TOKENS))
    start, end = tokens[first].start, tokens[stop - 1].end
    units = read_units(tokens, stop)  # a claim checks a unit only if it has one
    unit = tokens.text[end : tokens[units[-1][1] - 1].end] if units else ""
    for before, after in ((3, 0), (3, 2), (MAX_CUE_TOKENS, MAX_CUE_TOKENS)):
        if len(left[:before]) + len(right[:after]) >= (1 if after > 2 else 2):
            opening = tokens.text[tokens[left[:before][-1]].start : start] if left else ""
            closing = tokens.text[end : tokens[right[:after][-1]].end] if right[:after] else ""
            shut = tokens.text[end : end + 1] if tokens.key(stop) in CLOSING else ""
            yield opening, max(closing, unit, shut, key=len)


def _fits_only(cue: Cue, run: Excerpt, around: range, index: int) -> bool:
    found = match.exact(cue, run.text, around)
    return len(found) == 1 and found[0].bindings[0].first == index
