"""The part of a check that may be published: a claim's own few words, or a sum's own numbers.

Nothing else of a manuscript gets past this file.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from companion.check.findings import Edition, Finding, Passage, one_line, shortened, tally
from companion.check.reports.wording import counted, sums_line
from companion.site.checked import CheckedEdition, CheckedPassage, CheckedRow, Erratum

LONGEST_WORDS = 60  # characters quoted between two numbers


def public_part(edition: Edition, path: str) -> CheckedEdition:
    failures = sum(finding.fails for _, finding in edition.named_findings())
    warning = f"{edition.name} has {counted(failures, 'problem')}. Run 'companion check'."
    return CheckedEdition(
        name=edition.name,
        path=path,
        outcome=_outcome(edition),
        verdicts=[verdict for verdict, count in tally(edition.claimed).items() if count],
        errata=list(map(_erratum, _misprints(edition))),
        passages={passage.id: _passage(passage) for passage in edition.passages},
        sums=sums_line(edition),
        warning=warning * bool(failures),
    )


def _outcome(edition: Edition) -> str:
    counts = tally(edition.claimed)
    unclaimed = sum(len(passage.unclaimed) for passage in edition.passages)
    parts = {
        "confirmed": counts["ok"],
        "fitted": counts["fitted"],
        "wrong": counts["wrong"],
        "not checked": counts["lost"] + counts["ambiguous"] + unclaimed,
    }
    if not counts["ok"] + counts["fitted"] + counts["wrong"]:
        return "No illustration’s numbers were checked in this edition."
    said = ", ".join(f"{count:,} {what}" for what, count in parts.items() if count)
    absent = sum(bool(passage.note) for passage in edition.passages)
    others = f" Not checked at all: {counted(absent, 'illustration')}." if absent else ""
    return f"Printed numbers: {said}.{others}"


def _misprints(edition: Edition) -> Iterator[Finding]:
    """One that a claim and a sum both catch is listed once."""
    listed = set()
    for finding in (each for each in (*edition.claimed, *edition.sums) if each.verdict == "wrong"):
        at = finding.at
        inside = at and any((at.manuscript, n) in listed for n in range(at.start, at.end))
        if not (inside and finding.kind == "sum"):
            yield finding
            wrong = [number.at for number in finding.numbers if number.verdict == "wrong"]
            listed |= {(each.manuscript, each.start) for each in wrong}


def _erratum(finding: Finding) -> Erratum:
    place = finding.place
    # Without the author's folders.
    where = (Path(place.file).name, place.part, place.within) if place else ()
    wrong = [(n.at.text, n.recomputed) for n in finding.numbers if n.verdict == "wrong"]
    quotation = list(_quotation(finding))
    return Erratum(", ".join(filter(None, where)), quotation, finding.kind == "sum", wrong)


def _passage(passage: Passage) -> CheckedPassage:
    counts = {str(verdict): count for verdict, count in tally(passage.findings).items()}
    rows = [
        CheckedRow(
            list(_quotation(finding)),
            "; ".join(number.recomputed for number in finding.numbers),
            finding.verdict,
            finding.place.within if finding.place and finding.at and finding.at.text else "",
        )
        for finding in passage.findings
        if finding.numbers or finding.fails
    ]
    identity = passage.id, passage.title, passage.address
    return CheckedPassage(
        *identity, _status(counts), counts, len(passage.unclaimed), passage.note, rows
    )


def _status(counts: dict[str, int]) -> str:
    said = [f"{counts['ok']} checked"] * bool(counts["ok"])
    said += [f"{counts[each]} {each}" for each in ("fitted", "wrong") if counts[each]]
    missed = counts["lost"] + counts["ambiguous"]
    return ", ".join(said + [f"{missed} not checked"] * bool(missed)) if said else "not checked"


def _quotation(finding: Finding) -> Iterator[tuple[str, str]]:
    """The words that were matched. Where none were, the claim's, and not what stood nearest."""
    if not finding.at or not finding.numbers:
        yield re.sub(r"\{+[^{}]*\}+", "…", finding.subject), ""
        return
    text, position = finding.at.manuscript.text, finding.at.start
    for number in finding.numbers:
        yield _few_words(text[position : number.at.start]), ""
        yield number.at.text, number.verdict
        position = number.at.end
    quoted = text[finding.at.start : finding.at.end]
    closing = re.match(r"[)\]]*", text[finding.at.end : finding.at.end + 2])
    unclosed = sum(map(quoted.count, "([")) - sum(map(quoted.count, ")]"))
    yield _few_words(text[position : finding.at.end]), ""
    yield closing[0][: max(unclosed, 0)] if closing else "", ""


def _few_words(text: str) -> str:
    return shortened(one_line(text), LONGEST_WORDS)
