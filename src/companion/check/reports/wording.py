"""The phrases that several reports share."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from companion.book.config import FILE, KnownErratum
from companion.check.account import Standing
from companion.check.findings import VERDICTS, Edition, Finding, Report, Stretch
from companion.check.unread import UnreadRun

MARGIN = 40  # characters of the manuscript on either side of a number
FIRST_PLACES = 3
LONGEST_PLACES = 80  # characters of them in all, beyond which one is enough
CLASSES: dict[Standing, str] = {
    "ok": "confirmed",
    "fitted": "fitted",
    "echo": "echoed",
    "rounded": "rounded",
    "wrong": "wrong",
    "known": "known to be wrong",
    "suspect": "suspect",
    "ambiguous": "ambiguous",
    "unclaimed": "unclaimed",
    "name": "in names",
    "outside": "outside any passage",
    "unread": "not read",
}
MEANINGS = {
    "ok": "agrees with a recomputed value, or stands in a sum that holds",
    "fitted": "agrees, but an input was chosen to make it so; this verifies nothing",
    "echo": "only repeats a constant or an input; nothing was recomputed",
    "rounded": "stands in a sum that holds only if its inputs were rounded",
    "wrong": "disagrees",
    "known": "disagrees, and is acknowledged as an erratum",
    "suspect": "stands in a wrong sum, and may be the cause",
    "ambiguous": "can be taken in more than one way, so it was not checked",
    "unclaimed": "stands in an illustration’s passage, and nothing checks it",
    "name": "names something in a passage, as in “Figure 3”",
    "outside": "stands in no illustration’s passage, and in no sum that was worked out",
    "unread": "stands in code or a drawing, or could not be made out",
}
_EVEN_IF_NONE = ("ok", "wrong", "unclaimed", "outside", "unread")
TO_ACKNOWLEDGE = f"If it is already in print, add this to the end of {FILE}:"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def excerpt(finding: Finding) -> tuple[str, str, str]:
    """The text before, at and after the place at fault. All empty if there is no such text."""
    at = finding.focus
    return (at.before(MARGIN), at.text, at.after(MARGIN)) if at and at.text else ("", "", "")


def lead_in(at: Stretch) -> str:
    """A table's total is a lone number, which needs the words before it."""
    return "" if re.search("[ =]", at.text) else at.before(MARGIN)


def source(finding: Finding) -> str:
    if not finding.at or not finding.origin:
        return ""
    return f"{finding.kind.capitalize()}: {finding.subject}  ({finding.origin})"


def details(finding: Finding) -> str:
    """All that there is to say of a failure, as plain lines."""
    before, marked, after = excerpt(finding)
    quoted = f"{before}[{marked}]{after}" if marked else ""
    return "\n".join(filter(None, [finding.message, quoted, *advice(finding)]))


def advice(finding: Finding) -> list[str]:
    lines = [source(finding), finding.fix * finding.fails, finding.note and f"Note: {finding.note}"]
    if finding.to_paste:
        lines += [TO_ACKNOWLEDGE, *(f"  {line}" for line in finding.to_paste.split("\n"))]
    return list(filter(None, lines))


def unmatched(erratum: KnownErratum) -> str:
    entry = f"{erratum.printed} for {erratum.correct} in “{erratum.where}”"
    remedy = "If the book is corrected, delete it."
    return f"{FILE}:{erratum.line}: this erratum matches no misprint: {entry}. {remedy}"


def rewording(finding: Finding) -> str:
    now = finding.at.text if finding.at else ""
    return f"the {finding.kind} reads “{finding.subject}”, and the text “{now}”"


def account(editions: Sequence[Edition]) -> dict[Standing, int]:
    return {each: sum(edition.account[each] for edition in editions) for each in CLASSES}


def unread(editions: Sequence[Edition]) -> Iterable[tuple[str, list[UnreadRun]]]:
    found: dict[str, list[UnreadRun]] = {}
    for reason, runs in (each for edition in editions for each in edition.not_read.items()):
        found.setdefault(reason, []).extend(runs)
    return found.items()


def summaries(report: Report) -> Iterator[tuple[str, list[str]]]:
    """The totals of each edition under its name, and of all together if they are one book."""
    yield from ((edition.name, summary([edition])) for edition in report.editions)
    if report.parts:
        yield f"All {len(report.editions):,} files", summary(report.editions)


def summary(editions: Sequence[Edition]) -> list[str]:
    return [*counts(editions), *omissions(editions)]


def counts(editions: Sequence[Edition]) -> Iterator[str]:
    found = account(editions)
    shown = (each for each in CLASSES if found[each] or each in _EVEN_IF_NONE)
    classes = ", ".join(f"{found[each]:,} {CLASSES[each]}" for each in shown)
    yield f"{counted(sum(found.values()), 'numeral')}: {classes}."
    if any(edition.passages for edition in editions):
        yield f"Claims and labels: {_verdicts(f for each in editions for f in each.claimed)}."
    reasons = Counter(skipped.reason for each in editions for skipped in each.skipped)
    why = ", ".join(f"{reason}: {n:,}" for reason, n in reasons.most_common())
    sums = _verdicts(finding for each in editions for finding in each.sums)
    yield f"Sums: {sums}; {reasons.total():,} skipped{f' ({why})' * bool(why)}."


def _verdicts(findings: Iterable[Finding]) -> str:
    found = Counter(finding.verdict for finding in findings)
    shown = (each for each in VERDICTS if found[each] or each in _EVEN_IF_NONE)
    return ", ".join(f"{found[each]:,} {each}" for each in shown) if found else "none checked"


def omissions(editions: Sequence[Edition]) -> Iterator[str]:
    """What was not read, and the illustrations that went unchecked."""
    for reason, runs in unread(editions):
        places = [str(run.first) for run in runs[:FIRST_PLACES]]
        shown = places if len("".join(places)) <= LONGEST_PLACES else places[:1]
        yield f"{not_read(reason, runs)}: {'; '.join(shown)}{'; …' if runs[len(shown) :] else '.'}"
    notes: dict[str, list[str]] = {}
    for passage in (p for edition in editions for p in edition.passages if p.note):
        notes.setdefault(passage.note, []).append(passage.id)
    yield from (f"Not checked, as {note}: {', '.join(ids)}." for note, ids in notes.items())


def not_read(reason: str, runs: list[UnreadRun]) -> str:
    numerals = sum(run.numerals for run in runs)
    held = f"{counted(numerals, 'numeral')} in " * bool(numerals)
    return f"Not read ({reason}), {held}{counted(len(runs), 'place')}"


def outcome(report: Report) -> str:
    findings = [finding for _, finding in report.named_findings()]
    reservations = ", ".join(_reservations(report))
    if failures := sum(finding.fails for finding in findings):
        return f"Failed: {counted(failures, 'problem')}." + f" Also {reservations}." * bool(
            reservations
        )
    if not findings:
        return "Nothing was checked." + f" Note {reservations}." * bool(reservations)
    if reservations:
        return f"Passed, with {reservations}."
    return "All that was checked agrees."


def _reservations(report: Report) -> Iterator[str]:
    editions = report.editions
    texts = [text for edition in editions for text in edition.ledgers]
    known = sum(len(edition.acknowledged) for edition in editions)
    rounded = sum(finding.verdict == "rounded" for each in editions for finding in each.sums)
    uncounted = [left.reason for text in texts for left in text.unread if not left.text]
    why = f"not read ({'; '.join(dict.fromkeys(uncounted))})"
    unchecked = {passage.id for each in editions for passage in each.passages if passage.note}
    for count, one, many in (
        (known, "known erratum", "known errata"),
        (len(report.unmatched), "erratum that matches nothing", "errata that match nothing"),
        (rounded, "sum that holds only by rounding", "sums that hold only by rounding"),
        (account(editions)["unread"], "numeral not read", "numerals not read"),
        (len(uncounted), f"part {why}", f"parts {why}"),
        (len(unchecked), "illustration not checked", "illustrations not checked"),
    ):
        if count:
            yield counted(count, one, many)
