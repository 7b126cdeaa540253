"""Aligns a cue with a stretch of tokens. Any number fits any slot, so none can steer the match."""

from collections.abc import Iterable, Iterator
from itertools import dropwhile
from typing import NamedTuple

from companion.check.claims.cue import HEDGES, PUNCTUATION, STOPS, Cue, Element, Slot
from companion.check.claims.measured import measured
from companion.check.claims.qualifiers import left_out, put_in
from companion.check.claims.units import keys_of, unit_word
from companion.check.concordance import Concordance
from companion.core.reading import Reading, read_list, read_number
from companion.core.reading.keys import CURRENCIES
from companion.core.reading.tokens import CLOSING, HYPHEN, ILLEGIBLE, NUMBER, PARAGRAPH
from companion.core.reading.values import STARTS

MAX_INSERTED = 3  # words in a row, and in all unless they replace others
MAX_DROPPED = 0.4  # of the cue's weight
DROP_COST = 2  # for each unit of weight; an inserted word costs 1
_OF_AN_ERROR = (NUMBER, "±", "+", "/", "-")
_FILLERS = ("=", "≈", "~", "-", "×", "→", "%", "/", "&", ILLEGIBLE)


class Binding(NamedTuple):
    slot: Slot
    first: int
    readings: list[Reading]


class Match(NamedTuple):
    """Tokens `first` up to `stop`. `cost` counts what was dropped, inserted or crossed."""

    cost: int
    first: int
    stop: int
    dropped: int = 0
    inserted: int = 0
    bindings: tuple[Binding, ...] = ()

    @property
    def reworded(self) -> bool:
        return bool(self.dropped or self.inserted)

    def overlaps(self, other: "Match") -> bool:
        return self.first < other.stop and other.first < self.stop


def exact(cue: Cue, text: Concordance, within: range) -> list[Match]:
    """The cue's own words in its own order, whatever the case, spacing or punctuation."""
    return _Alignment(cue, text, within, loose=False).search()


def loose(cue: Cue, text: Concordance, within: range) -> list[Match]:
    """Also with a few words added, dropped or changed."""
    return _Alignment(cue, text, within, loose=True).search()


def following(cue: Cue, text: Concordance, within: range) -> Match | None:
    """The cue at the very start of `within`, with or without its words."""
    alignment = _Alignment(cue, text, within, loose=True)
    alignment.budget = sum(element.weight for element in cue.elements)
    return min(alignment.run([within[:1]]), default=None, key=_rank)


def nearest(cue: Cue, text: Concordance, within: range) -> Match | None:
    """The few tokens that hold most of the cue's words, in any order: a hint, not a match."""
    weights = {element.key: element.weight for element in cue.elements if not element.slot}
    span = sum(3 * len(each.slot.expected) if each.slot else 2 for each in cue.elements)
    places = sorted(at for key in weights for at in text.positions(key, within))
    hints = []
    for number, first in enumerate(places):
        near = [at for at in places[number : number + span] if at < first + span]
        firsts = {text.keys[at]: at for at in reversed(near)}
        missing = sum(weight for key, weight in weights.items() if key not in firsts)
        if 3 * missing <= sum(weights.values()):
            hints.append(Match(missing, first, max(firsts.values()) + 1))
    return min(hints, key=lambda hint: (hint.cost, hint.stop - hint.first), default=None)


def _rank(match: Match) -> tuple[int, int, int]:
    return match.cost, match.first, -match.stop


class _Alignment:
    def __init__(self, cue: Cue, text: Concordance, within: range, loose: bool) -> None:
        self.elements, self.text, self.within, self.loose = cue.elements, text, within, loose
        words = sum(element.weight for element in cue.elements if not element.slot)
        spelled = sum(element.weight for element in cue.elements if element.slot)
        self.budget = min(int(MAX_DROPPED * (words + spelled)), words - 1) if loose else 0

    def search(self) -> list[Match]:
        kept: list[Match] = []
        words = (element for element in self.elements if not element.slot)
        if sum(e.weight for e in words if not self._count(e)) > self.budget:
            return kept
        for match in sorted(self.run(self._windows()), key=lambda match: match.first):
            if not kept or not self._rivals(kept[-1], match):
                kept.append(match)
            elif _rank(match) < _rank(kept[-1]):
                kept[-1] = match
        return kept

    def _count(self, element: Element) -> int:
        if element.dimensions:
            return len(self._positions(element))
        return self.text.count(element.key, self.within)

    def _positions(self, element: Element) -> list[int]:
        keys = {element.key}.union(*map(keys_of, element.dimensions))
        return [at for key in keys for at in self.text.positions(key, self.within)]

    def _is_another_unit(self, element: Element, at: int) -> bool:
        word = element.dimensions and unit_word(self.text.tokens, at)
        return bool(word and word.dimension in element.dimensions)

    @staticmethod
    def _rivals(one: Match, other: Match) -> bool:
        """Two alignments of one place. If they bind different numbers equally well, both stand."""
        ends = [[each.readings[-1].next for each in match.bindings] for match in (one, other)]
        return one.overlaps(other) and (one.cost != other.cost or ends[0] == ends[1])

    def _windows(self) -> list[range]:
        """Where a match could start: shortly before one of the words that it cannot all lack."""
        anchors, reach = [], 0
        for element in self.elements:
            if not element.slot:
                anchors.append((self._count(element), reach, element))
            reach += 4 + 2 * MAX_INSERTED * self.loose
            reach += 12 * (len(element.slot.expected) + 2) if element.slot else 0
        spans, weight = [], 0
        for _, reach, element in sorted(anchors, key=lambda anchor: anchor[:2]):
            positions = self._positions(element)
            spans += [(max(at - reach, self.within.start), at + 1) for at in positions]
            weight += element.weight
            if weight > self.budget:
                break
        windows: list[range] = []
        for start, stop in sorted(spans):
            if windows and start <= windows[-1].stop:
                windows[-1] = range(windows[-1].start, max(stop, windows[-1].stop))
            else:
                windows.append(range(start, stop))
        return windows

    def run(self, windows: list[range]) -> Iterable[Match]:
        """Keeps the best partial match for each token that one could go on from."""
        frontier: dict[int, Match] = {}
        skipped = 0  # the weight of the elements before a match's first
        for number, element in enumerate(self.elements if windows else ()):
            grown = [m for match in frontier.values() for m in self._grow(match, number)]
            if skipped <= self.budget:
                keys, cost = STARTS if element.slot else (element.key,), DROP_COST * skipped
                for at in (at for each in windows for at in each if self.text.keys[at] in keys):
                    if match := self._take(Match(cost, at, at, skipped), number, at):
                        grown.append(match)
            skipped += element.weight or self.budget + 1
            frontier = {match.stop: match for match in sorted(grown, key=_rank, reverse=True)}
        kept = [m for m in frontier.values() if m.inserted <= MAX_INSERTED + m.dropped // 2]
        return [self._qualified(m) if m.reworded and m.bindings else m for m in kept]

    def _qualified(self, match: Match) -> Match:
        """With its numbers in doubt if a word that was put in or left out changes what they say."""
        first, keys = match.first, self.text.keys
        if match.dropped and first == match.bindings[0].first:  # it may stand in for what is lost
            while first > max(match.first - 2, 0) and keys[first - 1] not in PUNCTUATION:
                first -= 1
        read = [reading for each in match.bindings for reading in each.readings]
        own = [element.key for element in self.elements]
        if word := put_in(self.text, range(first, match.stop), own, read):
            doubt = f"“{word}” may change what it says"
        elif word := left_out(own, keys[first : match.stop]):
            doubt = f"the text lacks the word “{word}”"
        else:
            return match
        bindings = (
            each._replace(readings=[reading._replace(doubt=doubt) for reading in each.readings])
            for each in match.bindings
        )
        return match._replace(bindings=tuple(bindings))

    def _grow(self, match: Match, number: int) -> Iterator[Match]:
        element, keys = self.elements[number], self.text.keys
        if element.weight and match.dropped + element.weight <= self.budget:
            weight = element.weight
            yield match._replace(
                cost=match.cost + DROP_COST * weight, dropped=match.dropped + weight
            )
        inserted = crossed = 0
        for at in range(match.stop, min(match.stop + 8 * MAX_INSERTED, self.within.stop)):
            key = keys[at]
            if key in PUNCTUATION:
                if key in STOPS and not element.pause:
                    if key != PARAGRAPH and (not self.loose or element.slot):
                        return
                    crossed += 1 if key == PARAGRAPH else 2
                if key in STOPS and inserted and element.slot:
                    return
                continue
            converted = key != element.key and not inserted and self._is_another_unit(element, at)
            if element.slot or key == element.key or converted:
                crossed += converted  # so that a place with the cue's own unit comes first
                cost, count = match.cost + inserted + crossed, match.inserted + inserted
                so_far = Match(cost, match.first, at, match.dropped, count, match.bindings)
                if taken := self._take(so_far, number, at):
                    yield taken
                    if key != NUMBER:
                        return
            if element.slot and (key in HEDGES or keys[at : at + 2] == ["大", "约"]):
                crossed += 1
                continue
            inserted += 1
            if not self.loose or inserted > MAX_INSERTED or not self._is_filler(at):
                return

    def _is_filler(self, at: int) -> bool:
        key, numeral = self.text.keys[at], self.text.tokens[at].numeral
        return (
            numeral.spelled if numeral else key in _FILLERS or (key[0].isalnum() and key != "sqrt")
        )

    def _take(self, match: Match, number: int, at: int) -> Match | None:
        slot = self.elements[number].slot
        if not slot:
            return match._replace(stop=at + 1)
        if self.text.keys[at] not in STARTS:
            return None
        readings = self._read(slot, number, at)
        if not readings or readings[-1].next > self.within.stop:
            return None
        bindings = (*match.bindings, Binding(slot, at, readings))
        # Prose is full of "two" and "zero", so in a loose match digits are the likelier value.
        wordy = self.loose and not slot.spelled and self._is_filler(at)
        return match._replace(
            cost=match.cost + 3 * wordy, stop=readings[-1].next, bindings=bindings
        )

    def _read(self, slot: Slot, number: int, at: int) -> list[Reading]:
        tokens, elements = self.text.tokens, (*self.elements, Element(""))
        stop = elements[number + 1].key
        if slot.is_list:
            readings = read_list(tokens, at, stop, slot.imaginary, len(slot.expected) > 1)
        else:
            readings = list(filter(None, [read_number(tokens, at, stop, slot.imaginary)]))
        if not readings:
            return []
        if elements[number - 1].key != "-" and self._after_a_dash(at, elements[number]):
            readings[0] = readings[0]._replace(doubt="the dash before it may be a minus sign")
        beyond = next(dropwhile(lambda each: each.key in _OF_AN_ERROR, elements[number + 1 :]))
        if beyond.key in ("×", "e"):  # the cue spells out the power of ten
            return readings
        return measured(self.text, at, readings, whole=stop not in _OF_AN_ERROR)

    def _after_a_dash(self, at: int, element: Element) -> bool:
        tokens = self.text.tokens
        if tokens.key(at - 1) == HYPHEN:
            return not element.pause and tokens.text[tokens[at].start].isdigit()
        at -= tokens.key(at - 1) in CURRENCIES and not tokens.gap(at - 1)  # −$5
        if tokens.key(at - 1) != "-" or tokens.key(at - 2) in (NUMBER, "-", *CLOSING):
            return False
        # That would be a bullet, or a cell that holds only a dash.
        return not self.text.starts_line(at - 1)
