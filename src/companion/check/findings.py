"""What a check found, in the form that every report is made from."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from companion.book.config import KnownErratum
from companion.check.account import Ledger, Standing, totals
from companion.check.manuscript import Manuscript, Place
from companion.check.unread import UnreadRun, unread_runs
from companion.core.reading.tokens import OVER

Verdict = Literal["ok", "fitted", "echo", "rounded", "known", "wrong", "lost", "ambiguous"]
Kind = Literal["claim", "readout", "control", "sum", "passage", "law", "book"]
PASSING: tuple[Verdict, ...] = ("ok", "fitted", "echo", "rounded")
FAILING: tuple[Verdict, ...] = ("wrong", "lost", "ambiguous")
VERDICTS: tuple[Verdict, ...] = (*PASSING, "known", *FAILING)  # a known erratum does not fail
LONGEST_QUOTE = 100
UNCERTAINTY = re.compile(
    r"(?<=\d)(?:[\u2009\u202f]?\(\d+\)|[^\S\t]?(?:±|\+/[-−])\s?\d+(?:[.,]\d+)*)"
)
_SPACES = re.compile(r"\s\s+|[^\S ]")


def one_line(text: str) -> str:
    return _SPACES.sub(" ", text).replace(OVER, "/")


def shortened(text: str, length: int = LONGEST_QUOTE) -> str:
    return text if len(text) <= length else f"{text[: length // 2]}…{text[-length // 2 + 1 :]}"


class Stretch(NamedTuple):
    """Some of a manuscript's characters."""

    manuscript: Manuscript
    start: int
    end: int

    @property
    def text(self) -> str:
        return shortened(one_line(self.manuscript.text[self.start : self.end]).strip())

    @property
    def place(self) -> Place:
        return self.manuscript.place(self.start)

    @property
    def spans_cells(self) -> bool:
        return self.manuscript.text.find("\t", self.start, self.end) >= 0

    def before(self, margin: int) -> str:
        """Whole words of the same paragraph."""
        text = self.manuscript.text[max(self.start - margin, 0) : self.start]
        _, stop, near = text.rpartition("\n\n")
        if stop or self.start <= margin:
            return one_line(near).lstrip()
        return "…" + one_line(near).split(" ", 1)[-1]

    def after(self, margin: int) -> str:
        near, stop, _ = self.manuscript.text[self.end : self.end + margin].partition("\n\n")
        if stop or self.end + margin >= len(self.manuscript.text):
            return one_line(near).rstrip()
        return one_line(near).rsplit(" ", 1)[0] + "…"


class Number(NamedTuple):
    """One printed number, or a list that has the wrong length, beside its recomputed value."""

    at: Stretch
    recomputed: str
    verdict: Verdict

    @property
    def compared(self) -> list[Stretch]:
        """All of it but an uncertainty in its middle, as in 9.109(28) × 10⁻³¹."""
        manuscript, start, end = self.at
        found = UNCERTAINTY.search(manuscript.text, start, end)
        if not found or found.end() == end:
            return [self.at]
        return [self.at._replace(end=found.start()), self.at._replace(start=found.end())]


@dataclass(frozen=True)
class Finding:
    """The outcome of one claim, label, sum or law. `origin` is where the author wrote it.

    A misprint has the author's `note` if it is known, and otherwise the entry `to_paste` for it.
    """

    kind: Kind
    verdict: Verdict
    subject: str
    origin: Place | None = None
    at: Stretch | None = None
    numbers: tuple[Number, ...] = ()
    message: str = ""
    fix: str = ""
    reworded: bool = False
    operands: tuple[Stretch, ...] = ()  # what a total adds up, or the numbers typed into a claim
    note: str = ""
    to_paste: str = ""

    @property
    def fails(self) -> bool:
        return self.verdict in FAILING

    @property
    def focus(self) -> Stretch | None:
        """The first number at fault, or else all that was matched."""
        faults = FAILING if self.fails else ("known",)
        return next((n.at for n in self.numbers if n.verdict in faults), self.at)

    @property
    def place(self) -> Place | None:
        return self.focus.place if self.focus else self.origin


class Unclaimed(NamedTuple):
    at: Stretch
    suggestion: str


class Skipped(NamedTuple):
    at: Stretch
    reason: str


@dataclass
class Passage:
    """One illustration in one edition. `note` says why it was not checked, if it was not."""

    id: str
    title: str
    address: str
    stretches: list[Stretch] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    unclaimed: list[Unclaimed] = field(default_factory=list)
    unprinted: list[str] = field(default_factory=list)
    note: str = ""


@dataclass
class Edition:
    """`general` holds the findings that belong to no passage and are not sums."""

    name: str
    files: list[str]
    passages: list[Passage] = field(default_factory=list)
    sums: list[Finding] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    general: list[Finding] = field(default_factory=list)
    ledgers: dict[Manuscript, Ledger] = field(default_factory=dict)
    acknowledged: list[KnownErratum] = field(default_factory=list)

    @property
    def claimed(self) -> list[Finding]:
        return [finding for passage in self.passages for finding in passage.findings]

    @cached_property
    def account(self) -> dict[Standing, int]:
        """Like `not_read`, it is kept, so it is for an edition that has been settled."""
        return totals(self.ledgers.values())

    @cached_property
    def not_read(self) -> dict[str, list[UnreadRun]]:
        return unread_runs(self.ledgers.values())

    def numerals(self, within: Stretch, standing: Standing) -> list[Stretch]:
        ledger = self.ledgers[within.manuscript]
        return [
            Stretch(within.manuscript, ledger.starts[index], ledger.ends[index])
            for index in ledger.within(within.start, within.end)
            if ledger.standings[index] == standing
        ]

    def counts(self, passage: Passage) -> Counter[Standing]:
        """The passage's share of the account."""
        shares = (self.ledgers[text].counts(start, end) for text, start, end in passage.stretches)
        return sum(shares, Counter())

    def named_findings(self) -> Iterator[tuple[str, Finding]]:
        """Each with the ID of its illustration, if it has one."""
        for passage in self.passages:
            yield from ((passage.id, finding) for finding in passage.findings)
        yield from (("", finding) for finding in (*self.sums, *self.general))


@dataclass
class Report:
    """The `unmatched` errata fit no misprint. Editions that are `parts` of one book add up."""

    title: str
    editions: list[Edition]
    laws: list[tuple[str, Finding]] = field(default_factory=list)
    unmatched: list[KnownErratum] = field(default_factory=list)
    parts: bool = False

    def named_findings(self) -> Iterator[tuple[str, Finding]]:
        for edition in self.editions:
            yield from edition.named_findings()
        yield from self.laws

    @property
    def passes(self) -> bool:
        return not any(finding.fails for _, finding in self.named_findings())


def tally(findings: Iterable[Finding]) -> dict[Verdict, int]:
    """Counts each printed number once, at its worst, and each failure that has no number."""
    numbers: dict[Stretch, Verdict] = {}
    counts: Counter[Verdict] = Counter()
    for finding in findings:
        if finding.fails and not finding.numbers:
            counts[finding.verdict] += 1
        for number in finding.numbers:
            numbers[number.at] = worst([number.verdict, numbers.get(number.at, number.verdict)])
    counts.update(numbers.values())
    return {verdict: counts[verdict] for verdict in VERDICTS}


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    order = ("echo", "ok", "rounded", "fitted", "known", "ambiguous", "lost", "wrong")
    return max(verdicts, key=order.index, default="ok")
