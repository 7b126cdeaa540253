"""From the check of an edition to what its page says. It quotes only through `excerpts`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from companion.book.config import ManuscriptConfig
from companion.check.account import Standing, totals
from companion.check.findings import Edition, Finding, Number, Passage, Stretch
from companion.check.reports.typeset import typeset
from companion.check.reports.wording import CLASSES
from companion.site import excerpts
from companion.site.checked import (
    CheckedEdition,
    CheckedPassage,
    CheckedRow,
    Counts,
    Erratum,
    Unchecked,
)

_TO_READERS = {
    **{same: same for same in ("ok", "fitted", "echo", "rounded", "wrong")},
    "known": "wrong",
    **dict.fromkeys(("ambiguous", "suspect", "unclaimed", "unread", "skipped"), "unchecked"),
    "lost": "lost",
}
_WITHOUT_A_CLAIM: tuple[Standing, ...] = ("unclaimed", "rounded")


def public_part(edition: Edition, described: ManuscriptConfig, path: str) -> CheckedEdition:
    passages = {each.id: _passage(edition, each, described.public) for each in edition.passages}
    account = totals(edition.ledgers.values())
    account["wrong"] += account.pop("known")
    counts = sum((Counter(passage.counts) for passage in passages.values()), Counter[str]())
    sums = Counter[str](finding.verdict for finding in edition.sums)
    return CheckedEdition(
        title=described.title,
        about=described.about,
        path=path,
        counts={name: counts[name] for name in _TO_READERS.values() if counts[name]},
        account={each: account[each] for each in CLASSES if account.get(each)},
        uncounted=sum(not left.text for text in edition.ledgers for left in text.unread),
        errata=list(_errata(edition)),
        passages=passages,
        sums=_counts({**sums, "skipped": len(edition.skipped)}),
    )


def _counts(found: Mapping[str, int]) -> Counts:
    counts = Counter[str]()
    for name, shown_as in _TO_READERS.items():
        counts[shown_as] += found.get(name, 0)
    return dict(+counts) if (+counts).keys() - {"unchecked", "lost"} else {}


def _errata(edition: Edition) -> Iterator[Erratum]:
    """In the book's order. One that a claim and a sum both catch is listed once."""
    passages = {passage.id: passage for passage in edition.passages}
    order = {manuscript: index for index, manuscript in enumerate(edition.ledgers)}
    found: list[tuple[Finding, list[Number], str]] = []
    listed = set[Stretch]()
    for name, finding in edition.named_findings():
        wrong = [
            n for n in finding.numbers if n.verdict in ("wrong", "known") and n.at not in listed
        ]
        listed.update(number.at for number in wrong)
        if wrong:
            found.append((finding, wrong, name))
    found.sort(key=lambda each: (order[each[1][0].at.manuscript], each[1][0].at.start))
    for finding, wrong, name in found:
        at = wrong[0].at
        headings = excerpts.headings_above(at)
        passage = passages.get(name) or _passage_around(edition, at)
        is_total = finding.kind == "sum" and finding.at == at
        yield Erratum(
            [typeset([(each, "")]) for each in headings if not passage or each != passage.title],
            (passage.title, passage.address) if passage else None,
            at.place.page,
            "total" if is_total else "sum" if finding.kind == "sum" else "number",
            excerpts.misprint_in(finding, wrong),
            [(excerpts.as_printed(n.at), typeset([(n.recomputed, "")])) for n in wrong],
            all(number.verdict == "known" for number in wrong),
            finding.note,
        )


def _passage_around(edition: Edition, at: Stretch) -> Passage | None:
    for passage in edition.passages:
        for manuscript, start, end in passage.stretches:
            if manuscript is at.manuscript and start <= at.start < end:
                return passage
    return None


def _passage(edition: Edition, passage: Passage, public: bool) -> CheckedPassage:
    rows = [
        CheckedRow(
            excerpts.quotation(finding),
            typeset([("; ".join(number.recomputed for number in finding.numbers), "")]),
            "wrong" if finding.verdict == "known" else finding.verdict,
        )
        for finding in passage.findings
        if finding.numbers or finding.fails
    ]
    found = Counter[str](edition.counts(passage))
    found["lost"] = sum(finding.verdict == "lost" for finding in passage.findings)
    note = passage.note and ("unmatched" if passage.stretches else "absent")
    identity = passage.id, passage.title, passage.address
    return CheckedPassage(
        *identity, _counts(found), note, list(_unchecked(edition, passage, public)), rows
    )


def _unchecked(edition: Edition, passage: Passage, public: bool) -> Iterator[Unchecked]:
    """No claim covers these, so of a private text not even the numbers are given."""
    for standing in _WITHOUT_A_CLAIM:
        found = [at for each in passage.stretches for at in edition.numerals(each, standing)]
        if public:
            for run in (list(run) for _, run in groupby(found, key=lambda at: at.place)):
                yield Unchecked(len(run), standing, excerpts.in_context(run, standing))
        elif found:
            yield Unchecked(len(found), standing, None)
