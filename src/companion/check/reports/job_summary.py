"""The Markdown that GitHub shows on a run's page. A manuscript's text stays in fenced blocks."""

import re
from pathlib import Path

from companion.check.findings import Report
from companion.check.reports import text, wording

MAX_BYTES = 1024 * 1024  # GitHub drops the whole summary of a step that writes more
_CUT = "\nThere is no room for the rest, which is in the log.\n"


def append(report: Report, path: Path, quiet: bool) -> None:
    with path.open("ab") as file:
        file.write(render(report, quiet, MAX_BYTES - file.tell()).encode())


def render(report: Report, quiet: bool, room: int) -> str:
    """At most `room` bytes. Where they run short, the places of failures go before their detail."""
    failures = list(text.failures(report))
    if _size("".join(failures)) > room // 2:
        failures = ["\n".join(each.partition("\n")[0] for each in failures)]
    sections = {
        f"## {wording.outcome(report)}": text.totals(report),
        "### To fix": failures,
        "### To note": text.remarks(report),
        "### Not read": [] if quiet else text.not_read(report),
        "### Not confirmed": [] if quiet else text.unchecked(report),
    }
    written = ""
    for heading, blocks in sections.items():
        if body := "\n\n".join(blocks):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
            opening, closing = f"\n{heading}\n\n{fence}text\n", f"\n{fence}\n"
            left = room - _size(written + opening + closing + _CUT)
            if _size(body) > left:
                lines = body.encode()[: max(left, 0)].rpartition(b"\n")[0].decode()
                written += (opening + lines + closing) * bool(lines)
                return written + _CUT * (_size(written + _CUT) <= room)
            written += opening + body + closing
    return written


def _size(markdown: str) -> int:
    return len(markdown.encode())
