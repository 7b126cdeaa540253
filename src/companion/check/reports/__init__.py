"""A report in each of its formats."""

from pathlib import Path

from companion.check.findings import Report
from companion.check.reports import github, json, junit, sheet, text


def render(report: Report, format: str, root: Path, quiet: bool) -> str:
    """`root` is the book's folder. A `quiet` text gives only the totals of what went unchecked."""
    if format == "text":
        return text.render(report, quiet)
    if format == "github":
        return github.render(report, root, quiet)
    return {"json": json.render, "junit": junit.render, "html": sheet.render}[format](report)
