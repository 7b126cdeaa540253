"""The last step of a check: known errata are set apart, and each numeral is given its class."""

from collections.abc import Iterator, Sequence

from companion.book.config import KnownErratum
from companion.check.account import Standing
from companion.check.errata import acknowledge
from companion.check.findings import Edition, Stretch


def settle(edition: Edition, errata: Sequence[KnownErratum] | None = None, name: str = "") -> None:
    """`name` is the edition's in book.toml, if any. Without a book, there are no `errata`."""
    if errata is not None:
        acknowledge(edition, errata, name)
    for _, finding in edition.named_findings():
        for manuscript, start, end in (number.at for number in finding.numbers):
            edition.ledgers[manuscript].admit(start, end)
    for (manuscript, start, end), standing in _entries(edition):
        edition.ledgers[manuscript].enter(start, end, standing)


def _entries(edition: Edition) -> Iterator[tuple[Stretch, Standing]]:
    for passage in edition.passages:
        # What is neither bound nor unclaimed names something, as in "Figure 3".
        yield from ((stretch, "name") for stretch in passage.stretches)
        yield from ((each.at, "unclaimed") for each in passage.unclaimed)
    for _, finding in edition.named_findings():
        for number in finding.numbers:
            if number.verdict != "lost":
                yield from ((at, number.verdict) for at in number.compared)
        if finding.kind != "sum":
            yield from ((at, "echo") for at in finding.operands)
        elif finding.at and not finding.at.spans_cells:
            verdict = finding.verdict
            standing: Standing = verdict if verdict in ("ok", "rounded") else "suspect"
            yield from ((at, standing) for at in (finding.at, *finding.operands))
