"""For a terminal. What must be fixed comes last, where it is seen."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby
from unicodedata import combining, east_asian_width

from companion.check.account import OTHER_MARK
from companion.check.arithmetic.equalities import NO_WORKING
from companion.check.arithmetic.sides import SYMBOL
from companion.check.findings import Edition, Finding, Passage, Report, one_line, shortened
from companion.check.reports import wording
from companion.check.unread import UnreadRun
from companion.core.calculator.parser import CUT_OFF

WIDTH = 100
LONGEST_EXAMPLE = 24
UNREMARKABLE = (SYMBOL, NO_WORKING, CUT_OFF)


def render(report: Report, quiet: bool = False) -> str:
    blocks = [] if quiet else [*unchecked(report), *not_read(report)]
    blocks += [*remarks(report), *failures(report)]
    if any(finding.verdict == "wrong" for each in report.editions for finding in each.claimed):
        blocks.append("If the printed number is right, correct the illustration's Python instead.")
    return "\n\n".join([*blocks, *totals(report), wording.outcome(report)])


def unchecked(report: Report) -> Iterator[str]:
    for edition in report.editions:
        blocks = [_coverage(edition, passage) for passage in edition.passages]
        blocks += [_notable_skips(edition), _rounded(edition)]
        yield from filter(None, map("\n".join, blocks))


def not_read(report: Report) -> Iterator[str]:
    for reason, runs in wording.unread(report.editions):
        yield "\n".join([f"{wording.not_read(reason, runs)}:", *by_file(runs)])
        if reason == OTHER_MARK:
            yield (
                "To read these, name the book's language, like de or en-ZA for a decimal comma:\n"
                "  with --language for `arithmetic`, or as `language` in book.toml for `check`."
            )


def remarks(report: Report) -> Iterator[str]:
    """What does not fail, and is shown even in a quiet report."""
    for name, finding in report.named_findings():
        if finding.verdict == "known":
            yield "\n".join(failure(name, finding))
        elif finding.reworded and not finding.fails:
            yield f"{finding.place}: reworded: {wording.rewording(finding)} [{name}]"
    yield from map(wording.unmatched, report.unmatched)


def failures(report: Report) -> Iterator[str]:
    return ("\n".join(failure(*named)) for named in report.named_findings() if named[1].fails)


def totals(report: Report) -> Iterator[str]:
    yield from ("\n  ".join([name, *lines]) for name, lines in wording.summaries(report))
    if report.laws:
        broken = sum(law.fails for _, law in report.laws)
        yield f"Laws: {len(report.laws) - broken} hold, {broken} broken."


def failure(name: str, finding: Finding) -> Iterator[str]:
    yield f"{finding.place}: {finding.verdict}: {finding.message}" + f" [{name}]" * bool(name)
    before, marked, after = wording.excerpt(finding)
    if marked:
        yield f"    {before}{marked}{after}"
        yield f"    {' ' * _width(before)}{'^' * _width(marked)}"
    yield from (f"  {line}" for line in wording.advice(finding))


def _width(text: str) -> int:
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in text)


def _coverage(edition: Edition, passage: Passage) -> Iterator[str]:
    """Without the numbers that a sum has accounted for."""
    unclaimed = [each for each in passage.unclaimed if edition.numerals(each.at, "unclaimed")]
    if unclaimed:
        count = wording.counted(edition.counts(passage)["unclaimed"], "unclaimed numeral")
        yield f"{passage.id}: {count} in {unclaimed[0].at.place.file}"
    for place, group in groupby(unclaimed, key=lambda each: each.at.place):
        numbers = list(group)
        where = " ".join(filter(None, (place.part, place.within)))
        if place.file != unclaimed[0].at.place.file:
            where = str(place)
        yield f"  {where}: " + "  ".join(each.at.text for each in numbers)
        yield from (f"    for {at.text}, try: {claim}" for at, claim in numbers if claim)
    if passage.unprinted:
        yield f"{passage.id}: readouts that it does not print: {'; '.join(passage.unprinted)}"


def _notable_skips(edition: Edition) -> Iterator[str]:
    """The sums that were skipped although they hold nothing but numbers."""
    for at, reason in edition.skipped:
        if reason not in UNREMARKABLE:
            yield f"{at.place}: skipped, {reason}: {wording.lead_in(at)}{at.text}"


def _rounded(edition: Edition) -> Iterator[str]:
    for finding in (each for each in edition.sums if each.verdict == "rounded"):
        yield f"{finding.place}: rounded: {finding.message}"


def _within(run: UnreadRun) -> str:
    """Such as "line 3-9" or "page 4 (1.2.3)"."""
    until = f"-{run.last.line}" * (run.last.line > run.first.line)
    example = shortened(one_line(run.example), LONGEST_EXAMPLE)
    return run.first.within + until + f" ({example})" * bool(example)


def by_file(runs: list[UnreadRun]) -> Iterator[str]:
    for (file, part), group in groupby(runs, key=lambda run: (run.first.file, run.first.part)):
        places = ", ".join(dict.fromkeys(map(_within, group)))
        places = places if "page" in places else places.replace(", line", ",")
        places = re.sub(r"^line(?= \d+-|.*, )", "lines", places)
        line = ", ".join(filter(None, (file, part, places)))
        yield from textwrap.wrap(
            line,
            WIDTH,
            initial_indent="  ",
            subsequent_indent="    ",
            break_long_words=False,
            break_on_hyphens=False,
        )
