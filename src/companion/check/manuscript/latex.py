"""LaTeX. pandoc keeps no positions, so its words are traced back to the source's lines."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from companion.check.manuscript import pandoc
from companion.check.manuscript.html import write_html
from companion.check.manuscript.includes import note_includes
from companion.check.manuscript.limits import read_text
from companion.check.manuscript.text import Place, Writer
from companion.core.problems import Problem

RUN = 3  # words that must agree before the trace jumps
LOOKAHEAD = 4
_WORD = re.compile(r"\\[a-zA-Z]+|([^\W\d_]+|\d+)")
_COMMENT = re.compile(r"(?<!\\)%.*")
_INCLUDE = re.compile(r"\\(?:input|include|subfile)\s*\{([^{}]+)\}")


def read(path: Path, writer: Writer) -> None:
    note_includes(path)
    source = list(_source_words(path, path.parent, (), set()))
    html = pandoc.to_html(path, "latex", sum(len(word) + 1 for word, _ in source))
    write_html(html, writer, lambda _: Place(writer.name))
    writer.starts, writer.places = [0], [Place(writer.name, 1)]
    for start, place in _trace(writer.text(), source):
        if place != writer.places[-1]:
            writer.starts.append(start)
            writer.places.append(place)


def _source_words(
    path: Path, folder: Path, parents: tuple[Path, ...], seen: set[Path]
) -> Iterator[tuple[str, Place]]:
    seen.add(path.resolve())
    parents = (*parents, path.resolve())
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        line, place = _COMMENT.sub("", line), Place(str(path), number)
        yield from ((word, place) for word in _WORD.findall(line) if word)
        for name in _INCLUDE.findall(line):
            included = folder / (name if name.endswith(".tex") else f"{name}.tex")
            if included.resolve() in parents:
                remedy = "Remove the loop."
                raise Problem(f"{name} includes itself", remedy, file=str(path), line=number)
            if included.is_file() and included.resolve() not in seen:
                yield from _source_words(included, folder, parents, seen)


def _trace(text: str, source: list[tuple[str, Place]]) -> Iterator[tuple[int, Place]]:
    typed = [word for word, _ in source]
    runs = defaultdict(list)
    for index in range(len(typed)):
        runs[tuple(typed[index : index + RUN])].append(index)
    shown = [(found[1], found.start()) for found in _WORD.finditer(text) if found[1]]
    cursor = 0
    for index, (word, start) in enumerate(shown):
        near = typed[cursor : cursor + LOOKAHEAD]
        if near[:1] != [word]:
            places = runs.get(tuple(each for each, _ in shown[index : index + RUN]))
            if word in near:
                cursor += near.index(word)
            elif places:
                cursor = places[min(bisect_left(places, cursor), len(places) - 1)]
            else:
                continue
        yield start - (text[start - 1 : start] in ("-", "−", "–")), source[cursor][1]
        cursor += 1
