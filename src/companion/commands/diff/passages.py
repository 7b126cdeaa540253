"""The printed passages that a change leaves wrong, or in doubt."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from companion.book.config import FILE
from companion.book.load import Book
from companion.check.checker import Checker, read_all
from companion.check.errata import unmatched
from companion.check.findings import Finding, Report
from companion.check.reports import wording
from companion.check.reports.text import failure
from companion.check.reports.wording import counted
from companion.core.problems import Problem

Failure = tuple[str, Finding]


class Passages:
    """Today's manuscripts, checked against today's book and against the earlier one."""

    def __init__(self, old_root: Path, old: Book, root: Path, new: Book) -> None:
        texts = {name: read_all(paths) for name, paths in new.config.manuscript_files(root).items()}

        def check(folder: Path, book: Book) -> Report:
            checker = Checker(folder, book)
            editions = [checker.edition(name, files) for name, files in texts.items()]
            stale = unmatched(book.config.errata, editions) if editions else []
            return Report(book.config.title, editions, checker.laws(), stale)

        self.now, self.then = check(root, new), Report("", [])
        with suppress(Problem):  # then every failure counts as new
            self.then = check(old_root, old)

    def failures(self) -> Iterator[str]:
        """What the edits broke comes last, where it is seen."""
        known = {_identity(finding) for _, finding in _failing(self.then)}
        groups: dict[str, list[Failure]] = {"Wrong before these changes too": [], "To correct": []}
        older, newer = groups.values()
        for name, finding in _failing(self.now):
            (older if _identity(finding) in known else newer).append((name, finding))
        for heading, group in groups.items():
            if group:
                yield f"{heading} ({len(group):,}):"
                yield from ("\n".join(failure(*named)) for named in group)

    def doubts(self, changed: Collection[str], removed: Collection[str]) -> Iterator[str]:
        """What the checker cannot vouch for in the passages with these IDs."""
        for passage in (p for edition in self.now.editions for p in edition.passages):
            if passage.id in changed and passage.unclaimed:
                numbers = counted(len(passage.unclaimed), "number")
                place = passage.unclaimed[0].at.place
                yield f"{place}: the passage has {numbers} that no claim covers [{passage.id}]"
            elif passage.id in changed and passage.note:
                yield f"{passage.id} is not checked, as {passage.note}"
        for passage in (p for edition in self.then.editions for p in edition.passages):
            if passage.id in removed and passage.stretches:
                place = passage.stretches[0].place
                yield f"{place}: the passage of a removed illustration is still here [{passage.id}]"
        yield from map(wording.unmatched, self.now.unmatched)

    def verdict(self) -> str:
        if count := len(_failing(self.now)):
            return f"{counted(count, 'problem')} to correct."
        if not self.now.editions:
            return f"No passage was checked, as {FILE} names no manuscript."
        return wording.outcome(self.now)


def _failing(report: Report) -> list[Failure]:
    return [(name, finding) for name, finding in report.named_findings() if finding.fails]


def _identity(finding: Finding) -> object:
    return finding.kind, finding.focus or finding.subject, finding.message
