"""A table in place of a panel: real markup on a page, and rules and words in print."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import Any

from markupsafe import Markup

from companion.core.numbers import printed
from companion.core.plot.labels import text_width
from companion.core.plot.mark import known_tone
from companion.core.plot.panel import Plate
from companion.core.plot.shapes import WIDTH, Box, Drawing, Label, Path, Position, Tone
from companion.core.plot.tex import as_html
from companion.core.problems import Problem

MAX_CELLS = 2000
ROW, GUTTER = 26, 18


class Table(Plate):
    """`cells` are rows of numbers or words, or a pandas DataFrame, which brings its own names.
    `tones` colours cells, by (row, column) from 0."""

    def __init__(
        self,
        cells: Any,
        *,
        columns: Iterable[object] | None = None,
        rows: Iterable[object] | None = None,
        title: str = "",
        tones: Mapping[tuple[int, int], Tone] | None = None,
        main: bool = True,
    ) -> None:
        if hasattr(cells, "itertuples"):
            columns = cells.columns if columns is None else columns
            is_counted = type(cells.index).__name__ == "RangeIndex"
            rows = cells.index if rows is None and not is_counted else rows
            cells = cells.itertuples(index=False)
        listed = [
            list(row) if isinstance(row, Iterable) and not isinstance(row, str) else [row]
            for row in cells
        ]
        if not 0 < sum(map(len, listed)) <= MAX_CELLS:
            raise Problem(f"a table needs 1 to {MAX_CELLS:,} cells", "Show a part, or a summary.")
        self.cells = [list(map(printed, row)) for row in listed]
        self.columns, self.rows = (
            [] if names is None else list(map(printed, names)) for names in (columns, rows)
        )
        widths = {*map(len, self.cells), len(self.columns) or len(listed[0])}
        if len(widths) > 1 or len(self.rows) not in (0, len(listed)):
            raise Problem(
                "a table's rows and names differ in length", "Give every row each column."
            )
        self.tones = {place: known_tone(tone) for place, tone in (tones or {}).items()}
        self.title, self.main = printed(title), main

    def lay_out(
        self, positions: Mapping[str, Position] | None = None, orbit: str = "", tall: bool = False
    ) -> Drawing:
        lines = [
            [name, *row]
            for name, row in zip(self.rows or [""] * len(self.cells), self.cells, strict=True)
        ]
        lines[:0] = [["", *self.columns]] if self.columns else []
        needed = [max(map(text_width, column)) for column in zip(*lines, strict=True)]
        gutter = max(GUTTER, (WIDTH - 2 - sum(needed)) / (len(needed) - 1))
        ends = list(
            accumulate(needed[1:], lambda end, width: end + gutter + width, initial=1 + needed[0])
        )
        top, first = ROW * bool(self.title) + 1, bool(self.columns)
        labels = [Label(1, ROW / 2, self.title, "ink", "start", "title")] * bool(self.title)
        for number, (name, *cells) in enumerate(lines):
            y = top + ROW * (number + 0.5)
            labels += [Label(1, y, name, "faint", "start", "tick")] * bool(name)
            for column, (x, text) in enumerate(zip(ends[1:], cells, strict=True)):
                tone = (
                    self.tones.get((number - first, column), "ink") if number >= first else "faint"
                )
                labels.append(Label(x, y, text, tone, "end", "number"))
        levels = sorted({top, top + ROW * first, top + ROW * len(lines)})
        rules = Path(tuple((1, y, ends[-1], y) for y in levels), "faint", "rule")
        size = ends[-1] + 1, levels[-1] + 1
        return Drawing([rules], Box(0, 0, *size), [], labels, size, html=self._html())

    def _html(self) -> str:
        def heading(scope: str, name: str) -> Markup:
            return Markup('<th scope="{}">{}</th>').format(scope, as_html(name))

        head = "<td></td>" * bool(self.rows) + "".join(
            heading("col", name) for name in self.columns
        )
        body = []
        for i, row in enumerate(self.cells):
            cells = [str(as_html(text)) for text in row]
            cells = [
                f'<span class="{self.tones[i, j]}">{c}</span>' if (i, j) in self.tones else c
                for j, c in enumerate(cells)
            ]
            name = str(heading("row", self.rows[i])) if self.rows else ""
            body.append(f"<tr>{name}{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
        caption = f"<caption>{as_html(self.title)}</caption>" * bool(self.title)
        thead = f"<thead><tr>{head}</tr></thead>" * bool(self.columns)
        return f'<table class="table">{caption}{thead}<tbody>{"".join(body)}</tbody></table>'
