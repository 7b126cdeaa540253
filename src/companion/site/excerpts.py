"""What of a manuscript may be published: a claim's own few words, a wrong sum's own numbers, and
the headings above a misprint.

Nothing else of it gets past this file, unless book.toml calls it public.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from markupsafe import Markup

from companion.check.findings import Finding, Number, Stretch, one_line, shortened
from companion.check.reports.typeset import typeset

LONGEST_WORDS = 60  # characters quoted between two numbers
LONGEST_WORKING = 400
LONGEST_HEADING = 100  # a longer one may have run into its paragraph, and is left out
MOST_HEADINGS = 3

_Pieces = Iterator[tuple[str, str]]


def headings_above(at: Stretch) -> list[str]:
    """The chapter's first, then those of the sections within it."""
    text, headings = at.manuscript.text, at.manuscript.headings
    found, level = list[str](), float("inf")
    for heading in reversed(headings[: bisect_right(headings, at.start, key=lambda h: h.start)]):
        if heading.level < level:
            level = heading.level
            opening = text[heading.start : heading.start + 2 * LONGEST_HEADING]
            title = one_line(opening.lstrip().partition("\n\n")[0]).strip()
            found += [title] * (0 < len(title) <= LONGEST_HEADING)
    return found[:MOST_HEADINGS][::-1]


def quotation(finding: Finding) -> Markup:
    """The words that were matched. Where none were, the claim's, and not what stood nearest."""
    if not finding.at or not finding.numbers:
        return typeset([(re.sub(r"\{+[^{}]*\}+", "…", finding.subject), "")])
    return typeset(_marked(finding.at, finding.numbers))


def misprint_in(finding: Finding, misprints: Sequence[Number]) -> Markup:
    """With only these marked. Of a table, only from the first one's row to the last one."""
    at, first, last = finding.at or misprints[0].at, misprints[0].at, misprints[-1].at
    if at.spans_cells:
        row = at.manuscript.text.rfind("\n", 0, first.start) + 1
        at = Stretch(at.manuscript, max(at.start, row), last.end)
    longest = LONGEST_WORKING if finding.kind == "sum" else LONGEST_WORDS
    return typeset(_marked(at, [n._replace(verdict="wrong") for n in misprints], longest))


def as_printed(at: Stretch) -> Markup:
    return typeset([(_of(at), "")])


def in_context(numbers: Sequence[Stretch], style: str) -> Markup:
    """For a public text alone."""
    first, last = numbers[0], numbers[-1]
    pieces, position = [(first.before(LONGEST_WORDS // 2), "")], first.start
    for number in numbers:
        pieces += [(_of(number._replace(start=position, end=number.start)), "")]
        pieces += [(_of(number), style)]
        position = number.end
    return typeset([*pieces, (last.after(LONGEST_WORDS // 2), "")])


def _marked(at: Stretch, numbers: Sequence[Number], longest: int = LONGEST_WORDS) -> _Pieces:
    text, position = at.manuscript.text, at.start
    for number in numbers:
        yield _of(Stretch(at.manuscript, position, number.at.start), longest), ""
        yield _of(number.at, longest), number.verdict
        position = number.at.end
    yield _of(Stretch(at.manuscript, position, at.end), longest), ""
    quoted = text[at.start : at.end]
    closing = re.match(r"[)\]]*", text[at.end : at.end + 2])
    unclosed = sum(map(quoted.count, "([")) - sum(map(quoted.count, ")]"))
    yield closing[0][: max(unclosed, 0)] if closing else "", ""


def _of(at: Stretch, longest: int = LONGEST_WORDS) -> str:
    spaced = re.sub(r"\s\s+|[\n\t]", " ", at.manuscript.text[at.start : at.end])
    return shortened(
        re.sub(r"\D+", lambda words: shortened(words[0], LONGEST_WORDS), spaced), longest
    )
