"""A table's row or column that is headed Total, against the cells that it adds up."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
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
_MOST_TERMS = 400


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
            width = max(map(len, table))
            rows = [[_entry(tokens, cell) for cell in row] for row in table]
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
    earlier: list[int] = []
    for at, line in enumerate(lines):
        head = next((n for n, entry in enumerate(line) if _is_head(entry.text)), None)
        if head is None or any(entry.number for entry in line[:head]):
            continue
        start = earlier[-1] + 1 if earlier else 0
        others = [n for n in range(max(at - _MOST_TERMS, 0), at) if n not in earlier]
        choices = [[n for n in others if n >= start + skipped] for skipped in range(4)]
        choices += [others, others[1:], earlier]
        tried = [_totals([lines[n] for n in choice], line) for choice in choices if choice]
        earlier = [*earlier[-_MOST_TERMS:], at]
        best = max(tried, key=lambda totals: sum(t.item.fit != "off" for t in totals), default=[])
        # "Total income" may be just one more quantity, unless it ends the table or mostly holds.
        holding = sum(total.item.fit != "off" for total in best)
        is_last = are_rows and at == len(lines) - 1
        if _TOTAL.fullmatch(line[head].text) or is_last or 2 * holding > len(best):
            yield from _judge(manuscript, tokens, best)
        else:
            earlier.pop()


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
    some_hold = any(total.item.fit != "off" for total in totals)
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
