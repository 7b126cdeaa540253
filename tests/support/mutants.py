"""Misprints, one at a time. Which numbers to spoil is decided here, without asking the checker."""

import random
import re
from typing import NamedTuple

from companion.check.manuscript import read_manuscript

_NUMERAL = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?|(?<=\dx)\d")
_SPELLED = {"nine": "eight", "three": "two", "one": "two", "sixty": "fifty"}
_SPELLED_RESULTS = re.compile(
    r"(?i)nine(?= filter)|sixty(?= rotations[. ])"
    r"|three(?= places| moves|\squarter)|one(?= place back)"
)
# Numerals that are no result, input or answer, by what they are.
SPARED = {
    "slide numbers and sliders' scales": r"^\d+(?:\ /\ \d+)?$",
    "references": r"^(?:From\ Chapter|Book\ source).* | (?:Chapter|Theorem)\ [\d.]+ | C05-D\d+",
    "names": r"[Aa]tom\ 1 | 3D | SO\(3\) | \(1\ =\ vectors\) | degree\ [01]\ [a-z]+",
    "formulas in symbols": r"""\$[^$\n]+\$ | ^\w_\{.* | (?:2\ )?x\d\^\d(?:\)/2)? | e\^\([^)]*\)
        | f_hat\(1\)\ =\ \(1/4\) | 2l\ \+\ 1""",
    "definitions": r"1/4\ normalization | i\ squared\ =\ -1 | \(1,\ 2,\ 3,\ \.\.\.\)",
}
_SPARED = re.compile("(?mx)" + "|".join(f"({pattern})" for pattern in SPARED.values()))


class Mutant(NamedTuple):
    kind: str
    start: int
    end: int
    new: str

    def apply(self, text):
        return text[: self.start] + self.new + text[self.end :]

    def lines(self, text):
        return range(text.count("\n", 0, self.start) + 1, text.count("\n", 0, self.end) + 2)

    def describe(self, text):
        before = text[: self.start].rpartition("\n")[2][-30:]
        return f"{self.kind}: {before}[{text[self.start : self.end]} → {self.new}]"


def numerals_by_reason(text):
    """Each numeral, with why it is never spoiled, or with None."""
    spared = [(m.span(), list(SPARED)[m.lastindex - 1]) for m in _SPARED.finditer(text)]
    for found in _NUMERAL.finditer(text):
        yield found, next((why for (a, b), why in spared if a <= found.start() < b), None)


def mutants(text, every_numeral=False):
    """A changed digit, a flipped sign, a swap with a neighbour and a deletion, for each number."""
    generator = random.Random(0)
    numerals = [found for found, why in numerals_by_reason(text) if every_numeral or not why]
    for found, neighbour in zip(numerals, [*numerals[1:], None], strict=False):
        old, span = found[0], found.span()
        places = [index for index, character in enumerate(old) if character.isdigit()]
        at = generator.choice(places)
        digit = generator.choice([each for each in "0123456789" if each != old[at]])
        yield Mutant("digit", *span, old[:at] + digit + old[at + 1 :])
        if old.strip("-0."):  # -0 is no misprint
            yield Mutant("sign", *span, old[1:] if old[0] == "-" else f"-{old}")
        yield Mutant("deletion", *span, "")
        if pair := re.search(r"(\d)(?!\1)(\d)", old):
            yield Mutant("swap", *span, old.replace(pair[0], pair[0][::-1], 1))
        between = text[found.end() : neighbour.start()] if neighbour else "\n\n"
        if "\n\n" not in between and len(between) < 40 and neighbour[0] != old:
            yield Mutant("swap", found.start(), neighbour.end(), neighbour[0] + between + old)
    for found in _SPELLED_RESULTS.finditer(text):
        yield Mutant("digit", *found.span(), _SPELLED[found[0].lower()])
        yield Mutant("deletion", *found.span(), "")


def failures(checker, text, path):
    path.write_text(text, encoding="utf-8")
    edition = checker.edition("mutant", [read_manuscript(path)], whole=False)
    return [finding for _, finding in edition.named_findings() if finding.fails]


def survivors(checker, text, path, chosen):
    """The mutants for which no failure points at the spoiled line."""
    for mutant in chosen:
        spoiled, lines = mutant.apply(text), set()
        for finding in failures(checker, spoiled, path):
            at = finding.focus
            if at and at.text:
                first, last = (at.manuscript.place(end).line for end in (at.start, at.end - 1))
                lines.update(range(first, last + 1))
        if lines.isdisjoint(mutant.lines(text)):
            yield mutant
