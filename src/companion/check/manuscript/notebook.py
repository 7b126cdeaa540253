"""Jupyter notebooks: Markdown cells and what code cells printed, at their lines of the JSON."""

import json
import re
from json import decoder, scanner
from pathlib import Path
from typing import Any

from companion.check.manuscript.limits import MAX_LINES, read_text, require_few
from companion.check.manuscript.markdown.fences import write_chunk
from companion.check.manuscript.markdown.page import Include, MarkdownFile
from companion.check.manuscript.text import Place, Writer
from companion.core.problems import Problem

MAX_VALUES = 2_000_000
_AGAIN = "Save it again with Jupyter."
_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class JsonString(str):
    __slots__ = ("line",)
    line: int


def read(path: Path, writer: Writer, include: Include) -> None:
    file = MarkdownFile(writer.name, include)
    match _parsed(read_text(path)):
        case {"cells": list(cells)}:
            for number, cell in enumerate(cells, start=1):
                _write_cell(file, cell, Place(writer.name, 1, part=f"cell {number}"))
        case _:
            raise Problem("this is not a Jupyter notebook in format 4", _AGAIN)
    file.finish(writer)


def _parsed(source: str) -> Any:
    """Its strings know their lines. Only the scanner that is written in Python can tell them."""
    require_few(sum(map(source.count, ",[{")), MAX_VALUES, "values of JSON")
    parser: Any = json.JSONDecoder()
    line, counted = 1, 0

    def parse_string(text: str, start: int, strict: bool) -> tuple[str, int]:
        nonlocal line, counted
        value, end = decoder.scanstring(text, start, strict)  # type: ignore[attr-defined]
        line, counted = line + text.count("\n", counted, start), start
        string = JsonString(value)
        string.line = line
        return string, end

    parser.parse_string = parse_string
    parser.scan_once = scanner.py_make_scanner(parser)  # type: ignore[attr-defined]
    try:
        return parser.decode(source)
    except (ValueError, RecursionError) as error:
        raise Problem("this is not JSON", _AGAIN, line=getattr(error, "lineno", 0)) from None


def _write_cell(file: MarkdownFile, cell: Any, place: Place) -> None:
    tags = []
    match cell:
        case {"metadata": {"tags": list(names)}}:
            tags = [str(name).replace("_", "-") for name in names]
    match cell:
        case _ if "remove-cell" in tags:
            pass
        case {"cell_type": "code", "source": source, "outputs": list(outputs)}:
            if "remove-input" not in tags:
                code, start = _located(source, place)
                write_chunk(file, code.split("\n"), start)
            for output in outputs if "remove-output" not in tags else ():
                _write_output(file, output, place._replace(part=f"output of {place.part}"))
                file.html.layers.flow.end_paragraph()
        case {"cell_type": "markdown" | "raw", "source": source}:
            file.write(*_located(source, place))
        case _:
            raise Problem(f"{place.part} is malformed", _AGAIN)


def _write_output(file: MarkdownFile, output: Any, place: Place) -> None:
    """Of the forms of one output, that which a page would show."""
    flow = file.html.layers.flow
    match output:
        case {"data": {"text/markdown": source} | {"text/latex": source}}:
            file.write(*_located(source, place))
        case {"data": {"text/html": source}}:
            file.html.read_fragment(*_located(source, place))
            file.html.end_file()
        case {"data": dict(forms)} if any(form.startswith("image/") for form in forms):
            pass  # a figure
        case {"text": source} | {"data": {"text/plain": source}}:
            text, start = _located(source, place)
            flow.preformatted(_COLOUR.sub("", text), start)
        case {"evalue": source}:
            text, start = _located(source, place)
            flow.leave_lines(start, text, "code")


def _located(source: Any, within_cell: Place) -> tuple[str, Place]:
    """Jupyter gives each line of a cell a line of the file. If that is not so, the cell counts."""
    pieces = source if isinstance(source, list) else [source]
    if not all(isinstance(piece, JsonString) for piece in pieces):
        raise Problem(f"{within_cell.part} is malformed", _AGAIN)
    text = "".join(pieces).replace("\r\n", "\n")
    require_few(text.count("\n"), MAX_LINES, "lines")
    lines = [piece.line for piece in pieces]
    is_aligned = text.removesuffix("\n").count("\n") + 1 == len(lines) == len(set(lines))
    is_aligned = is_aligned and lines[-1] - lines[0] + 1 == len(lines)
    return text, Place(within_cell.file, lines[0]) if is_aligned else within_cell
