"""Markdown's tables: with pipes, with a grid, with aligned columns, or as a list of lists."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from companion.check.manuscript.flow import MAX_COLUMNS
from companion.check.manuscript.limits import require_few
from companion.check.manuscript.markdown.surroundings import Surroundings
from companion.check.manuscript.text import Place

Row = list[tuple[int, str]]  # each cell's first line, counted from the table's, and its text

MAX_RULED_LINES, MAX_CELLS = 500, 10_000
_PIPE_RULE = re.compile(r" *+\|?(?: *+:?-++:? *+[|+])*+(?: *+:?-++:?)? *")
_PIPE_CELL = re.compile(r"((?:\\.|`[^`]*+`|\$(?![\s\d])[^$]*+(?<!\s)\$(?!\d)|[^|])*+)(?:\||$)")
_GRID_RULE = re.compile(r" *+\+(?:[-=:]++\+){1,100}+ *")
_COLUMN_RULE = re.compile(r" *+--++(?: ++--++){1,100}+ *")
_FULL_RULE = re.compile(r" *+-{5,}+ *")
_SEPARATED = re.compile(r'(?:^|,) *+(?:"((?:[^"]|"")*+)" *+(?=,|$)|([^,]*+))')
_LISTED = re.compile(r"(?P<row>[*-] +)? *[*-](?: +|$)")


def begins_pipe_table(lines: list[str], at: int) -> bool:
    rule = lines[at + 1] if at + 1 < len(lines) else ""
    return "|" in lines[at] and "|" in rule and "-" in rule and bool(_PIPE_RULE.fullmatch(rule))


def write_table(page: Surroundings, lines: list[str], at: int, place: Place) -> int:
    """Writes the table that begins in this line, if one does, and gives the line after it."""
    if begins_pipe_table(lines, at):
        end = _first(lines, at + 2, r"[^|]*$")
        rows = _piped(lines[at:end])
    elif _GRID_RULE.fullmatch(lines[at]):
        end = _first(lines, at, r"(?! *[+|])")
        rows = _gridded(lines[at:end])
    elif (end := _aligned_end(lines, at)) > at:
        rows = _aligned(lines[at:end])
    else:
        return at
    write_rows(page, rows, place)
    return end


def write_rows(page: Surroundings, rows: Iterable[Row], place: Place) -> None:
    flow = page.html.layers.flow
    flow.begin_table()
    for row in rows:
        for number, text in row:
            flow.begin_cell()
            if text:
                page.paragraph(text, place.below(number))
        flow.end_row()
    flow.end_table()


def listed_rows(lines: list[str]) -> Iterator[Row]:
    row: Row = []
    for number, line in enumerate(lines):
        item = _LISTED.match(line)
        if item and item["row"]:
            yield row
            row = []
        if item or (line.strip() and not row):
            row.append((number, line[item.end() if item else 0 :]))
        elif row:
            row[-1] = row[-1][0], f"{row[-1][1]}\n{line}"
    yield row


def separated_rows(lines: list[str]) -> Iterator[Row]:
    """Those of a MyST csv-table, whose head may be one of its options."""
    for number, line in enumerate(lines):
        line = line.removeprefix(":header:")
        if line.strip() and not re.match(r":[\w-]+:", line):
            require_few(line.count(","), MAX_CELLS, "cells in one row")
            yield [(number, quoted or bare) for quoted, bare in _SEPARATED.findall(line)]


def _first(lines: list[str], start: int, pattern: str) -> int:
    matches = re.compile(pattern).match
    return next((n for n in range(start, len(lines)) if matches(lines[n])), len(lines))


def _piped(lines: list[str]) -> Iterator[Row]:
    width = len(re.findall("-+", lines[1]))
    for number, line in enumerate(lines):
        if number != 1:
            require_few(line.count("|"), MAX_CELLS, "cells in one row")
            inside = re.sub(r"^\||(?<!\\)\|$", "", line.strip())
            cells = re.split(r"(?<!\\)\|", inside)
            if len(cells) > width:  # the others may stand in equations, as in P(a|b)
                cells = _PIPE_CELL.findall(inside)[: None if inside.endswith("|") else -1]
            cells += [""] * min(width - len(cells), len(cells))
            yield [(number, cell.replace("\\|", "|")) for cell in cells]


def _gridded(lines: list[str]) -> Iterator[Row]:
    """A cell that spans columns lacks the bar between them."""
    rules = filter(_GRID_RULE.fullmatch, lines)
    edges = sorted({at for rule in rules for at, sign in enumerate(rule) if sign == "+"})[
        :MAX_COLUMNS
    ]
    for is_rule, group in groupby(enumerate(lines), lambda each: _GRID_RULE.fullmatch(each[1])):
        if is_rule:
            continue
        numbers, texts = zip(*group, strict=True)
        bars = [at for at in edges[:-1] if all(text[at : at + 1] in "|+" for text in texts)]
        row: Row = []
        for left, right in pairwise([-1, *bars[1:], max(map(len, texts))]):
            cell = [
                re.sub(r"^[-=:]{3,}$", "", text[left + 1 : right].strip(" |+")) for text in texts
            ]
            spanned = sum(left < at < right for at in edges[1:-1])
            row += [(numbers[0], "\n".join(cell))] + [(numbers[0], "")] * spanned
        yield row


def _aligned_end(lines: list[str], at: int) -> int:
    """Such a table ends at a blank line. If it begins with a rule, another must precede that."""
    if at + 1 == len(lines) or not lines[at + 1].strip():
        return at
    is_ruled = _FULL_RULE.fullmatch(lines[at]) and any(
        map(_COLUMN_RULE.fullmatch, lines[at : at + 6])
    )
    if is_ruled or _COLUMN_RULE.fullmatch(lines[at]):
        for end in range(at + 2, min(at + MAX_RULED_LINES, len(lines))):
            if _is_rule(lines[end]) and not "".join(lines[end + 1 : end + 2]).strip():
                return end + 1
    elif _COLUMN_RULE.fullmatch(lines[at + 1]):
        return _first(lines, at, r" *$")
    return at


def _is_rule(line: str) -> bool:
    return bool(_FULL_RULE.fullmatch(line) or _COLUMN_RULE.fullmatch(line))


def _aligned(lines: list[str]) -> Iterator[Row]:
    rule = next(filter(_COLUMN_RULE.fullmatch, lines))
    edges = [found.start() for found in re.finditer("-+", rule)][1:]
    is_multiline = not all(map(str.strip, lines))
    for is_text, group in groupby(
        enumerate(lines), lambda each: bool(each[1].strip()) and not _is_rule(each[1])
    ):
        numbered = list(group) if is_text else []
        for row in [numbered] if is_multiline and is_text else [[each] for each in numbered]:
            columns = zip(*(_columns(line, edges) for _, line in row), strict=True)
            yield [(row[0][0], "\n".join(column)) for column in columns]


def _columns(line: str, edges: list[int]) -> list[str]:
    """A number that sticks out of its column is not cut in two."""
    cuts = [line.rfind(" ", 0, edge + 1) + 1 if edge < len(line) else edge for edge in edges]
    return [line[left:right].strip() for left, right in pairwise([0, *cuts, None])]
