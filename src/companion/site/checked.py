"""What the "Numbers checked" page of an edition says. All of it is published."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from companion.book.entry import Entry
from companion.book.load import Book

FOLDER = "checked"

Quotation = list[tuple[str, str]]
"""In pieces: each with its verdict, if it is a number."""


class Erratum(NamedTuple):
    """`corrections` pairs what is printed with what was recomputed."""

    where: str
    quotation: Quotation
    is_sum: bool
    corrections: list[tuple[str, str]]


class CheckedRow(NamedTuple):
    quotation: Quotation
    recomputed: str
    verdict: str
    place: str


class CheckedPassage(NamedTuple):
    """`status` is what the slide's link to it says. `note` says why it was not checked."""

    id: str
    title: str
    address: str
    status: str
    counts: dict[str, int]
    unclaimed: int
    note: str
    rows: list[CheckedRow]


@dataclass(frozen=True)
class CheckedEdition:
    """It has no `passages` if its manuscript could not be read. `warning` is for the author."""

    name: str
    path: str
    outcome: str = "Nothing was checked: this edition’s text could not be read for this build."
    verdicts: list[str] = field(default_factory=list)
    errata: list[Erratum] = field(default_factory=list)
    passages: dict[str, CheckedPassage] = field(default_factory=dict)
    sums: str = ""
    warning: str = ""

    def statuses_of(self, entries: Iterable[Entry]) -> dict[str, Any]:
        """For a page that shows these: its links to this one."""
        ids = [entry.document.id for entry in entries]
        statuses = {i: self.passages[i].status if self.passages else "not checked" for i in ids}
        return {"name": self.name, "path": self.path, "statuses": statuses}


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
