"""A book folder, read into chapters and entries. None of the author's Python runs here."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import call
from pathlib import Path
from typing import Any
from urllib.parse import quote

from companion.book import files
from companion.book.config import FILE, ChapterConfig, Config, read_config
from companion.book.document import read_id
from companion.book.entry import MARKDOWN, PRACTICE, PYTHON, Entry, address_of, read_entry
from companion.book.essay import Essay, read_essay
from companion.book.references import Pages
from companion.core.language import Locale
from companion.core.problems import Problem, suggest

LABS = "labs"
LAB_TEXT, CHAPTER_TEXT = "lab.md", "chapter.md"
KNOWN_FILES = (PYTHON, MARKDOWN, PRACTICE, LAB_TEXT, CHAPTER_TEXT)

Names = dict[str, str]
"""A folder's files, by their lower case."""


@dataclass(frozen=True)
class Chapter:
    config: ChapterConfig
    entries: list[Entry]
    essay: Essay | None = None


@dataclass(frozen=True)
class Lab:
    """One page of several illustrations. Controls of one name are one control there."""

    path: str
    essay: Essay
    entries: list[Entry]


@dataclass(frozen=True)
class Book:
    config: Config
    chapters: list[Chapter]
    labs: list[Lab]

    @property
    def entries(self) -> list[Entry]:
        groups: list[Chapter | Lab] = [*self.chapters, *self.labs]
        return [entry for group in groups for entry in group.entries]

    @property
    def essays(self) -> dict[str, Essay]:
        """By their folder."""
        chapters = {each.config.folder: each.essay for each in self.chapters if each.essay}
        return chapters | {lab.path: lab.essay for lab in self.labs}

    def with_entries(self, change: Callable[[Entry], Entry]) -> "Book":
        chapters = [
            replace(each, entries=list(map(change, each.entries))) for each in self.chapters
        ]
        labs = [replace(each, entries=list(map(change, each.entries))) for each in self.labs]
        return replace(self, chapters=chapters, labs=labs)

    def find(self, identifier: str) -> Entry:
        for entry in self.entries:
            if identifier.lower() in (entry.document.id.lower(), entry.path.lower()):
                return entry
        known = [entry.document.id for entry in self.entries]
        raise Problem(f"there is no illustration '{identifier}'", suggest(identifier, known))


def load_book(root: Path, run: Callable[..., Any] = call) -> Book:
    """Each folder is read through `run`, which the build replaces with its cache's `memo`."""
    config = read_config(root)
    listed = [chapter.folder for chapter in config.chapters]
    for folder in _folders(root, ""):
        unlisted = folder.lower() not in map(str.lower, listed) and folder != LABS
        if unlisted and any(MARKDOWN in names for names in _illustrations(root, folder).values()):
            remedy = f"Add [chapters.{folder}], or start the folder's name with _ to leave it out."
            raise Problem(f"chapters/{folder} is not listed", remedy, file=FILE, line=1)
    has_labs = LABS not in map(str.lower, listed) and (root / "chapters" / LABS).is_dir()
    labs = [f"{LABS}/{name}" for name in _folders(root, LABS)] if has_labs else []
    groups = {group: _illustrations(root, group) for group in (*listed, *labs)}
    for group in [group for group, found in groups.items() if not found]:
        remedy = f"Add a folder that holds {PYTHON} and {MARKDOWN}."
        raise Problem("there are no illustrations here", remedy, file=f"chapters/{group}")

    entries, pages = _entries(root, groups, config.locale, run)
    book = Book(
        config,
        [
            _chapter(root, each, [entries[path] for path in groups[each.folder]], pages)
            for each in config.chapters
        ],
        [_lab(root, lab, [entries[path] for path in groups[lab]], pages) for lab in labs],
    )
    owners: dict[str, Entry] = {}
    for entry in book.entries:
        owner = owners.setdefault(entry.document.id.lower(), entry)
        if owner is not entry:
            raise Problem(
                f"{entry.document.id} is also the ID of chapters/{owner.path}",
                "Give each illustration its own.",
                file=entry.bundle["markdown"],
                line=entry.document.id_line,
            )
    return book


def _entries(
    root: Path, groups: dict[str, dict[str, Names]], locale: Locale, run: Callable[..., Any]
) -> tuple[dict[str, Entry], Pages]:
    folders = {path: names for found in groups.values() for path, names in found.items()}
    by_name = {f"chapters/{group}".lower(): (group, f"{quote(group)}/") for group in groups}
    linking = set()
    for path, names in folders.items():
        by_name[f"chapters/{path}".lower()] = page = path, address_of(path)
        if MARKDOWN in names:
            identifier, may_link = run(_skim, root, f"chapters/{path}/{names[MARKDOWN]}")
            by_name[identifier.lower()] = page
            linking.update([path] * may_link)
    by_name.pop("", None)
    # A slide without links need not be read again when another is added.
    pages, no_pages = Pages(by_name), Pages({})
    return {
        path: run(read_entry, root, path, names, pages if path in linking else no_pages, locale)
        for path, names in folders.items()
    }, pages


def _skim(root: Path, file: str) -> tuple[str, bool]:
    """A slide's ID, and whether it may hold a link."""
    text = files.read(root, file)
    return read_id(text), bool(re.search(r"\][(:]|<\w+:", text))


def _lab(root: Path, path: str, entries: list[Entry], pages: Pages) -> Lab:
    names = _names(root, path)
    if LAB_TEXT not in names:
        remedy = "Add it, with '# The title' and an opening paragraph."
        raise Problem(f"{LAB_TEXT} is missing", remedy, file=f"chapters/{path}")
    file = f"chapters/{path}/{names[LAB_TEXT]}"
    parts = {entry.path: entry for entry in entries}
    essay = read_essay(root, file, pages, parts)
    return Lab(path, essay, [parts[folder] for folder in dict.fromkeys([*essay.after, *parts])])


def _chapter(root: Path, config: ChapterConfig, entries: list[Entry], pages: Pages) -> Chapter:
    if not (name := _names(root, config.folder).get(CHAPTER_TEXT)):
        return Chapter(config, entries)
    file, parts = f"chapters/{config.folder}/{name}", [entry.path for entry in entries]
    return Chapter(config, entries, read_essay(root, file, pages, parts, config.title))


def _illustrations(root: Path, group: str) -> dict[str, Names]:
    paths = [f"{group}/{folder}" for folder in _folders(root, group)]
    found = {path: _names(root, path) for path in paths}
    return {path: names for path, names in found.items() if PYTHON in names or MARKDOWN in names}


def _names(root: Path, path: str) -> Names:
    names = sorted(each.name for each in files.listing(root, f"chapters/{path}"))
    return {name.lower(): name for name in names if name.lower() in KNOWN_FILES}


def _folders(root: Path, path: str) -> list[str]:
    listing = files.listing(root, f"chapters/{path}")
    names = [each.name for each in listing if each.is_dir() and each.name[0] not in "._"]
    return sorted(names, key=_natural_order)


def _natural_order(name: str) -> tuple[str, str]:
    """d2 before d10"""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.lower()), name
