"""For programs."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from companion.check.account import Ledger
from companion.check.findings import Edition, Finding, Passage, Report, Stretch, tally
from companion.check.manuscript import Place
from companion.check.reports import wording


def render(report: Report) -> str:
    data = {
        "title": report.title,
        "passes": report.passes,
        "outcome": wording.outcome(report),
        "account": _account(report.editions),
        "editions": [_edition(edition) for edition in report.editions],
        "laws": [_finding(*named) for named in report.laws],
        "unmatched_errata": [vars(erratum) for erratum in report.unmatched],
    }
    return json.dumps(data, ensure_ascii=False)  # indenting would treble its size and its time


def _edition(edition: Edition) -> dict[str, Any]:
    return {
        "name": edition.name,
        "files": edition.files,
        "numbers": tally(edition.claimed),
        "sums": tally(edition.sums) | {"skipped": len(edition.skipped)},
        "findings": [_finding(*named) for named in edition.named_findings()],
        "passages": [_passage(passage) for passage in edition.passages],
        "skipped": [_printed(at) | {"reason": reason} for at, reason in edition.skipped],
        "account": _account([edition]),
        "not_read": [
            {
                "reason": reason,
                "place": _place(run.first),
                "last": _place(run.last),
                "numerals": run.numerals,
            }
            for reason, runs in edition.not_read.items()
            for run in runs
        ],
        "numerals": [table for ledger in edition.ledgers.values() for table in _numerals(ledger)],
    }


def _account(editions: list[Edition]) -> dict[str, int]:
    found = wording.account(editions)
    return {"total": sum(found.values())} | {str(each): count for each, count in found.items()}


def _numerals(ledger: Ledger) -> Iterator[dict[str, Any]]:
    """A table for each file, so that its name is not repeated with every numeral."""
    tables: dict[tuple[str, str, tuple[str, ...]], list[tuple[object, ...]]] = {}
    for place, numerals in groupby(ledger.numerals(), key=lambda numeral: numeral[2]):
        units = {u: n for u in ("line", "page", "paragraph") if (n := getattr(place, u))}
        rows = tables.setdefault((place.file, place.part, tuple(units)), [])
        rows += [(printed, standing, *units.values()) for printed, standing, _ in numerals]
    for (file, part, columns), rows in tables.items():
        names = {"file": file} | ({"part": part} if part else {})
        yield names | {"columns": ["printed", "class", *columns], "rows": rows}


def _passage(passage: Passage) -> dict[str, Any]:
    return {
        "id": passage.id,
        "title": passage.title,
        "places": [_place(stretch.place) for stretch in passage.stretches],
        "not_checked": passage.note or None,
        "readouts_not_found": passage.unprinted,
        "unclaimed": [_printed(at) | {"claim": claim or None} for at, claim in passage.unclaimed],
    }


def _finding(name: str, finding: Finding) -> dict[str, Any]:
    return {
        "id": name or None,
        "kind": finding.kind,
        "verdict": finding.verdict,
        "subject": finding.subject,
        "origin": _place(finding.origin),
        "place": _place(finding.place),
        "excerpt": "".join(wording.excerpt(finding)),
        "numbers": [
            _printed(number.at) | {"recomputed": number.recomputed, "verdict": number.verdict}
            for number in finding.numbers
        ],
        "reworded": finding.reworded,
        "message": finding.message,
        "fix": finding.fix,
        "note": finding.note,
        "to_acknowledge": finding.to_paste,
    }


def _printed(at: Stretch) -> dict[str, Any]:
    return {"printed": at.text, "place": _place(at.place)}


def _place(place: Place | None) -> dict[str, Any] | None:
    return place and {name: value for name, value in place._asdict().items() if value}
