"""Pairs misprints with the [[errata]] of book.toml. One entry covers one printed number."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.book.config import KnownErratum
from companion.check.findings import Edition, Finding, Number, worst
from companion.core.reading.numerals import DASHES
from companion.core.reading.tokens import OVER

_AS_TYPED = str.maketrans(
    dict.fromkeys(DASHES, "-")
    | dict.fromkeys("·⋅*", "×")
    | dict.fromkeys("“”‘’'", '"')
    | {OVER: "/"}
)
_IDLE_SPACE = re.compile(r"(?<!\d) | (?!\d)")

_Sighting = tuple[str, Finding, Number]  # with the ID of its illustration, if it has one


def acknowledge(edition: Edition, errata: Sequence[KnownErratum], name: str) -> None:
    """Makes the misprints that have an entry known, and gives the others an entry to paste."""
    unused: dict[tuple[str, ...], list[KnownErratum]] = defaultdict(list)
    for erratum in sorted(errata, key=lambda each: (not each.edition, not each.illustration)):
        if erratum.edition in ("", name):
            unused[_key(erratum.where, erratum.printed, erratum.correct)].append(erratum)
    known: dict[Number, KnownErratum] = {}
    to_paste: dict[int, list[str]] = defaultdict(list)  # by identity: a table is slow to hash
    for number, sightings in _misprints(edition).items():
        if entry := _take(unused, sightings):
            known[number] = entry
        else:
            to_paste[id(sightings[0][1])].append(_as_toml(name, *sightings[0]))
    edition.acknowledged = list(known.values())
    for findings in (*(passage.findings for passage in edition.passages), edition.sums):
        for index, finding in enumerate(findings):
            if finding.verdict == "wrong" and finding.numbers:
                findings[index] = _marked(finding, known, "\n".join(to_paste[id(finding)]))


def unmatched(errata: Iterable[KnownErratum], editions: Iterable[Edition]) -> list[KnownErratum]:
    used = {erratum for edition in editions for erratum in edition.acknowledged}
    return [erratum for erratum in errata if erratum not in used]


def _misprints(edition: Edition) -> dict[Number, list[_Sighting]]:
    """A claim and a sum may both catch the same one."""
    found = defaultdict(list)
    for illustration, finding in edition.named_findings():
        for number in (each for each in finding.numbers if each.verdict == "wrong"):
            found[number].append((illustration, finding, number))
    return found


def _take(
    unused: dict[tuple[str, ...], list[KnownErratum]], sightings: list[_Sighting]
) -> KnownErratum | None:
    for illustration, finding, number in sightings:
        entries = unused[_key(finding.subject, number.at.text, number.recomputed)]
        for index, entry in enumerate(entries):
            if entry.illustration.casefold() in ("", illustration.casefold()):
                return entries.pop(index)
    return None


def _key(*texts: str) -> tuple[str, ...]:
    spaced = (" ".join(text.casefold().split()) for text in texts)
    return tuple(_IDLE_SPACE.sub("", text).translate(_AS_TYPED) for text in spaced)


def _marked(finding: Finding, known: dict[Number, KnownErratum], to_paste: str) -> Finding:
    numbers = tuple(n._replace(verdict="known") if n in known else n for n in finding.numbers)
    notes = dict.fromkeys(known[n].note for n in finding.numbers if n in known)
    verdict = worst(number.verdict for number in numbers) if notes else finding.verdict
    note = " ".join(filter(None, notes))
    return replace(finding, verdict=verdict, numbers=numbers, note=note, to_paste=to_paste)


def _as_toml(edition: str, illustration: str, finding: Finding, number: Number) -> str:
    values = {
        "edition": edition,
        "illustration": illustration,
        "where": finding.subject,
        "printed": number.at.text,
        "correct": number.recomputed,
    }
    lines = (f"{key} = {json.dumps(v, ensure_ascii=False)}" for key, v in values.items() if v)
    return "\n".join(["[[errata]]", *lines])
