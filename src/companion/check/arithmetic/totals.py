"""A table's row or column that is headed Total, against the cells that it adds up."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from companion.check.arithmetic.verdicts import finding, judged, stretch
from companion.check.arithmetic.weighing import Item, numeral_of, weigh
from companion.check.findings import Finding, Skipped, shortened
from companion.check.manuscript import Manuscript
from companion.check.manuscript.tables import Cell, tables
from companion.core.calculator import Convention, Tree, Unworkable, evaluate, parse
from companion.core.reading import Tokens

_TOTAL = re.compile(
    r"\s*(?:(?:grand|sub|row|column)[ -]?)?(?:totals?|sum|summe|gesamt|insgesamt|suma|somme|totale"
    r"|合计|总计|合計|Σ|∑)(?: ?\(.{1,10}\))?[:.]?\s*",
    re.IGNORECASE,
)
_TOTAL_OF = re.compile(r"\s*total(?: [^\W\d]+){1,3}(?: ?\(.{1,10}\))?[:.]?\s*", re.IGNORECASE)
_REMARK = re.compile(r"(?<=[\d%]) ?\(.*\)$|(?<=\d)\s([^\W\d]{1,8})$")  # 120 (27%), 120 kg
_NOT_ADDED = re.compile(
    r"(?i)\b(?:mean|average|median|s\.?[de]|deviation|std|rate|ratio|max|min)\b"
)
_BLANK = re.compile(r"[\s—–-]*")
_LONGEST_CELL = 30  # characters of one that holds a number
_MOST_TERMS, _MOST_HEADS, _MOST_COLUMNS, _MOST_SUBTOTALS = 5000, 3, 100, 20


class _Content(NamedTuple):
    text: str
    number: Tree | None
    unit: str = ""


class _Total(NamedTuple):
    terms: list[_Content]
    item: Item
    head: str


def check_totals(manuscript: Manuscript, tokens: Tokens) -> Iterator[Finding | Skipped]:
    for table in tables(manuscript.text):
        if any(_is_head(manuscript.text[start:end]) for row in table for start, end in row):
            width = min(max(map(len, table)), _MOST_COLUMNS)
            rows = [[_entry(tokens, cell) for cell in row[:width]] for row in table]
            rows = [row + [_Content("", None)] * (width - len(row)) for row in rows]
            columns = [list(column) for column in zip(*rows, strict=True)]
            found = [
                *_sums(manuscript, tokens, rows, True),
                *_sums(manuscript, tokens, columns, False),
            ]
            # A grand total that holds one way is not to blame for a slip in the other.
            found.sort(key=lambda each: isinstance(each, Finding) and not each.fails)
            yield from {each.at: each for each in found}.values()


def _is_head(text: str) -> bool:
    return bool(_TOTAL.fullmatch(text) or _TOTAL_OF.fullmatch(text))


def _entry(tokens: Tokens, cell: Cell) -> _Content:
    text = tokens.text[cell.start : cell.end].strip()
    remark = _REMARK.search(tokens.text[cell.start : cell.end].rstrip()[: 2 * _LONGEST_CELL])
    ends = cell.start, cell.start + remark.start() if remark else cell.end
    first, stop = (bisect_left(tokens, end, key=lambda token: token.start) for end in ends)
    if 0 < len(text) <= _LONGEST_CELL and text[0] != "(":  # accountants mean a minus by that
        with suppress(Unworkable):
            number = parse(tokens, range(first, stop))
            weigh(number, number, Convention(), False)  # refuses what is undefined or too large
            if all(map(numeral_of, number.parts if number.kind == "/" else [number])):
                return _Content(text, number, (remark and remark[1]) or "")
    return _Content(text, None)


def _sums(
    manuscript: Manuscript, tokens: Tokens, lines: list[list[_Content]], are_rows: bool
) -> Iterator[Finding | Skipped]:
    """Each line of totals sums the lines since the last such, or all, or the earlier totals."""
    heads = {at: head for at, line in enumerate(lines) if (head := _head(line))}
    parts: list[list[_Content]] = []  # the lines that are no totals
    earlier: list[list[_Content]] = []
    since, last = 0, max(heads, default=0)
    for at, line in enumerate(lines):
        if at not in heads:
            parts.append(line)
            continue
        choices = [parts[since:]]
        if at == last or (since == len(parts) and len(earlier) < _MOST_SUBTOTALS):
            choices += [parts, earlier]
        tried = [
            totals
            for above in choices
            if len(above) <= _MOST_TERMS
            for totals in _without_heads(above, line)
        ]
        best = max(tried, key=_holding, default=[])
        # "Total income" may be just one more quantity, unless it ends the table or mostly holds.
        is_last = are_rows and at == len(lines) - 1
        if _TOTAL.fullmatch(heads[at]) or is_last or 2 * _holding(best) > len(best):
            yield from _judge(manuscript, tokens, best)
            earlier.append(line)
            since = len(parts)
        else:
            parts.append(line)


def _head(line: list[_Content]) -> str:
    """The word Total or its like, if it comes before any number."""
    words = takewhile(lambda entry: not entry.number, line)
    return next((entry.text for entry in words if _is_head(entry.text)), "")


def _holding(totals: list[_Total]) -> int:
    return sum(total.item.fit != "off" for total in totals)


def _without_heads(above: list[list[_Content]], line: list[_Content]) -> Iterator[list[_Total]]:
    """The first lines may be labels that are numbers. One total alone cannot show that."""
    for count in range(min(len(above), _MOST_HEADS + 1)):
        totals = _totals(above[count:], line)
        if _holding(totals) > 1 or all(map(_may_be_labels, above[:count])):
            yield totals


def _may_be_labels(line: list[_Content]) -> bool:
    """Years, or 1, 2, 3."""
    values = [entry.number.value for entry in line if entry.number]
    counts_up = len(values) > 1 and all(b - a == 1 for a, b in pairwise(values))
    return counts_up or all(1800 < value < 2100 for value in values)


def _totals(above: list[list[_Content]], line: list[_Content]) -> list[_Total]:
    found = []
    for column, (_, total, unit) in enumerate(line):
        entries = [each[column] for each in above if not _BLANK.fullmatch(each[column].text)]
        heads = [entry.text for entry in takewhile(lambda entry: not entry.number, entries)]
        entries = entries[len(heads) :]
        numbers = [entry.number for entry in entries if entry.number]
        if total and len(numbers) == len(entries) > 1 and {e.unit for e in entries} == {unit}:
            with suppress(Unworkable):
                [item] = weigh(_sum(numbers), total, Convention(), False)
                found.append(_Total(entries, item, " ".join(heads)))
    return found


def _sum(numbers: list[Tree]) -> Tree:
    if len(numbers) == 1:
        return numbers[0]
    halves = _sum(numbers[: len(numbers) // 2]), _sum(numbers[len(numbers) // 2 :])
    return Tree("+", numbers[0].first, numbers[-1].stop, halves)


def _judge(
    manuscript: Manuscript, tokens: Tokens, totals: list[_Total]
) -> Iterator[Finding | Skipped]:
    """A line of totals may hold means or rates too, so only what looks like a sum is refuted."""
    some_hold = _holding(totals)
    for terms, item, head in totals:
        number = judged(manuscript, tokens, item)
        values = [evaluate(term.number, Convention()) for term in terms if term.number]
        shown, total = evaluate(item.printed, Convention()), sum(values)
        is_near = abs(shown - total) <= abs(total) / 2
        may_be_a_mean = min(values) <= shown <= max(values) or _NOT_ADDED.search(head)
        if item.fit == "off" and abs(shown - total) <= min(len(terms) ** 0.5 / 2, total / 1000):
            number = number._replace(verdict="rounded")  # whole numbers may be rounded too
        if number.verdict == "wrong" and (may_be_a_mean or not (some_hold or is_near)):
            yield Skipped(number.at, "may not be a sum")
        else:
            working = shortened(" + ".join(term.text for term in terms))
            cells = tuple(stretch(manuscript, tokens, each.number) for each in terms if each.number)
            found = finding(number.at, working, [number])
            yield replace(found, subject=f"{working} = {number.at.text}", operands=cells)
