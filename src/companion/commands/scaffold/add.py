"""`companion add`: an illustration or a chapter that builds as it stands."""

import json
import os
import re
from itertools import count
from pathlib import Path
from string import Template

from companion.book.config import FILE, read_config
from companion.book.entry import MARKDOWN
from companion.book.load import Book, load_book
from companion.commands.scaffold.files import STARTER, creating, read_folder
from companion.core.problems import Problem, suggest

FIRST_TITLE = "A first illustration for chapter {}"
LAST_CHAPTER = 999
_MARKUP = re.compile(r"[\\`*_\[\]<&$#{}~|]")


def add_illustration(root: Path, title: str, number: int | None) -> tuple[str, str]:
    """At the end of the chapter with that `number`, or of the last. Returns its ID and folder."""
    book = load_book(root)
    chapters = {chapter.config.number: chapter for chapter in book.chapters}
    number = max(chapters) if number is None else number
    if number not in chapters:
        raise Problem(f"there is no chapter {number}", suggest("", map(str, chapters)), file=FILE)
    chapter = chapters[number]
    endings = [re.search(r"/d(\d+)$", entry.path) for entry in chapter.entries]
    last = max([len(endings), *(int(found[1]) for found in endings if found)])
    identifier, folder = _free_place(root, book, chapter.config.folder, number, last + 1)
    with creating(root / folder, _illustration(identifier, _one_line(title))):
        return identifier, folder


def add_chapter(root: Path, title: str, number: int | None) -> tuple[str, str]:
    """With one illustration, since a chapter cannot be empty. Returns the ID and folder of that."""
    book, title = load_book(root), _one_line(title)
    numbers = [chapter.config.number for chapter in book.chapters]
    number = max(numbers) + 1 if number is None else number
    name = f"ch{number:02}"
    if not 0 <= number <= LAST_CHAPTER:
        raise Problem(f"there can be no chapter {number}", f"Choose from 0 to {LAST_CHAPTER}.")
    if number in numbers or os.path.lexists(root / "chapters" / name):
        taken = f"chapter {number}" if number in numbers else f"chapters/{name}"
        raise Problem(f"{taken} already exists", "Give --chapter another number.")
    identifier, folder = _free_place(root, book, name, number, 1)
    quoted = json.dumps(title, ensure_ascii=False)
    with creating(root / folder, _illustration(identifier, FIRST_TITLE.format(number))):
        _append_table(root, f"[chapters.{name}]\nnumber = {number}\ntitle = {quoted}\n")
    return identifier, folder


def _one_line(title: str) -> str:
    title = " ".join(title.split())
    if not title or re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", title):
        raise Problem(f"{title!r} is not a title", 'Give one in quotes, like "Top-k sampling".')
    return title


def _free_place(root: Path, book: Book, chapter: str, number: int, first: int) -> tuple[str, str]:
    taken = {entry.document.id.upper() for entry in book.entries}
    places = ((f"C{number:02}-D{n:02}", f"chapters/{chapter}/d{n:02}") for n in count(first))
    return next(p for p in places if p[0] not in taken and not os.path.lexists(root / p[1]))


def _illustration(identifier: str, title: str) -> dict[str, bytes]:
    files = read_folder(STARTER / "illustration")
    slide = Template(files[MARKDOWN].decode())
    escaped = _MARKUP.sub(r"\\\g<0>", title)
    return files | {MARKDOWN: slide.safe_substitute(ID=identifier, TITLE=escaped).encode()}


def _append_table(root: Path, table: str) -> None:
    """What the author wrote stays byte for byte, even if this fails."""
    before = (root / FILE).read_bytes()
    text = "\n" * (1 if before.endswith(b"\n") else 2) + table
    try:
        with (root / FILE).open("ab") as file:
            file.write(text.replace("\n", "\r\n" if b"\r\n" in before else "\n").encode())
        read_config(root)
    except BaseException as error:
        os.truncate(root / FILE, len(before))
        if not isinstance(error, Problem):
            raise
        remedy = "Nothing was changed. Write each chapter as a [chapters.FOLDER] table."
        raise Problem(f"a chapter cannot be added: {error.cause}", remedy, file=FILE) from None
