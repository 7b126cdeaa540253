"""For GitHub Actions: the text report for the log, then annotations of the lines at fault."""

import re
from collections.abc import Iterator
from pathlib import Path

from companion.book.config import FILE
from companion.check.findings import Finding, Report
from companion.check.reports import text, wording

_IN_MESSAGES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTIES = _IN_MESSAGES | str.maketrans({":": "%3A", ",": "%2C"})
_COMMAND_OPENING = re.compile(r":(?=:)|##(?=\[)")  # the older ##[name] counts anywhere in a line


def render(report: Report, root: Path = Path(), quiet: bool = False) -> str:
    """`root` is the book's folder, which the places of claims and laws start from.

    GitHub keeps ten annotations of each level, so only the log is sure to have every place.
    """
    log, _, outcome = _COMMAND_OPENING.sub(r"\g<0> ", text.render(report, quiet)).rpartition("\n")
    return "\n".join([log, *_totals(report), *_annotations(report, root), outcome])


def _totals(report: Report) -> Iterator[str]:
    groups = {edition.name: [edition] for edition in report.editions}
    for title, editions in ({"All files": report.editions} if report.parts else groups).items():
        yield _command("notice", {"title": title}, "\n".join(wording.counts(editions)))
        if omissions := "\n".join(wording.omissions(editions)):
            yield _command("warning", {"title": f"{title}: not all was checked"}, omissions)


def _annotations(report: Report, root: Path) -> Iterator[str]:
    for erratum in report.unmatched:
        place = {"file": _from_here(root / FILE), "line": str(erratum.line)}
        yield _command("warning", place | {"title": "erratum"}, wording.unmatched(erratum))
    for name, finding in report.named_findings():
        if finding.fails or finding.verdict == "known":
            level, title = "error" if finding.fails else "notice", f"{name} {finding.verdict}"
            yield _annotation(level, title.strip(), finding, wording.details(finding), root)
        elif finding.reworded:
            message = wording.rewording(finding)
            yield _annotation("warning", f"{name} reworded", finding, message, root)


def _from_here(path: Path) -> str:
    inside = path.resolve().is_relative_to(Path.cwd())
    return (path.resolve().relative_to(Path.cwd()) if inside else path).as_posix()


def _annotation(level: str, title: str, finding: Finding, message: str, root: Path) -> str:
    properties, place = {}, finding.place
    if place:
        in_the_book = not finding.at and finding.kind != "book"
        properties["file"] = _from_here(root / place.file if in_the_book else Path(place.file))
        if place.line and not place.part:
            properties["line"] = str(place.line)
        elif place.within:
            message = f"{place}: {message}"
    return _command(level, properties | {"title": title}, message)


def _command(level: str, properties: dict[str, str], message: str) -> str:
    listed = ",".join(f"{key}={v.translate(_IN_PROPERTIES)}" for key, v in properties.items())
    return f"::{level} {listed}::{message.translate(_IN_MESSAGES)}"
