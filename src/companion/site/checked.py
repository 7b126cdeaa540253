"""What the "Numbers checked" page of an edition says. All of it is published."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from companion.book.entry import Entry
from companion.book.load import Book

FOLDER = "checked"

Counts = dict[str, int]
"""How many are ok, fitted, wrong, unchecked and so on, without those of which there are none. It is
empty if nothing was checked."""


class Erratum(NamedTuple):
    """`illustration` is a title and an address. `corrections` pairs what is printed with what was
    recomputed. It is `known` if the author has acknowledged it."""

    headings: list[Markup]
    illustration: tuple[str, str] | None
    page: int
    kind: Literal["number", "sum", "total"]
    quotation: Markup
    corrections: list[tuple[Markup, Markup]]
    known: bool
    note: str


class CheckedRow(NamedTuple):
    quotation: Markup
    recomputed: Markup
    verdict: str


class Unchecked(NamedTuple):
    """Numbers that no claim or label covers. Only a public text is quoted."""

    numbers: int
    standing: str
    quotation: Markup | None


class CheckedPassage(NamedTuple):
    """`note` is the catalogue's word for why none of it was checked."""

    id: str
    title: str
    address: str
    counts: Counts
    note: str
    unchecked: list[Unchecked]
    rows: list[CheckedRow]


@dataclass(frozen=True)
class CheckedEdition:
    """It has no `passages` if its manuscript could not be read.

    `counts` are of its passages. The `account` is of all its numerals, but for those in the
    `uncounted` pictures and the like.
    """

    title: str
    about: str
    path: str
    counts: Counts = field(default_factory=dict)
    account: dict[str, int] = field(default_factory=dict)
    uncounted: int = 0
    errata: list[Erratum] = field(default_factory=list)
    passages: dict[str, CheckedPassage] = field(default_factory=dict)
    sums: Counts = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)  # for the author, and not published

    def statuses_of(self, entries: Iterable[Entry]) -> dict[str, Any]:
        """For a page that shows these: its links to this one."""
        ids = [entry.document.id for entry in entries]
        counts = {i: self.passages[i].counts if self.passages else {} for i in ids}
        return {"title": self.title, "path": self.path, "counts": counts}


def edition_paths(book: Book) -> dict[str, str]:
    taken = {chapter.config.folder.lower() for chapter in book.chapters}
    folder = f"numbers-{FOLDER}" if FOLDER in taken else FOLDER
    paths: dict[str, str] = {}
    for name in book.config.manuscripts:
        path = f"{folder}/" + ("-".join(re.findall(r"\w+", name.lower()))[:60] or "edition")
        while path in paths.values():
            path += f"-{len(paths) + 1}"
        paths[name] = path
    return paths
