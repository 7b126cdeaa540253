"""Opening files and archives, within limits that keep a bad one from exhausting the machine."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from companion.core.problems import Problem

MAX_FILE_BYTES = 500_000_000
MAX_TEXT_BYTES = 50_000_000
MAX_TREE_BYTES = 10_000_000
MAX_CHARACTERS = 20_000_000
MAX_NUMBERS = 1_000_000
MAX_LINES = 500_000
MAX_DEPTH = 40
MAX_ELEMENTS = 200_000  # that a reader holds at once
_MARKUP = (".xml", ".xhtml", ".html", ".htm", ".opf", ".rels")


def megabytes(count: int) -> str:
    return f"{count // 10**6} MB"


def require_modest(size: int, limit: int = MAX_TEXT_BYTES) -> None:
    if size > limit:
        cause = f"its text comes to over {megabytes(limit)}"
        raise Problem(cause, "Split it by chapter.")


def read_bytes(path: Path) -> bytes:
    require_modest(path.stat().st_size)
    return path.read_bytes()


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def read_prose(path: Path) -> str:
    """A file that is nearly all text, so that its size tells at once if there is too much."""
    require_modest(path.stat().st_size, MAX_CHARACTERS)
    text = read_text(path)
    require_few(text.count("\n"), MAX_LINES, "lines")
    require_few_numbers(text)
    return text


def require_few_numbers(text: str) -> None:
    """They, more than words, decide how much memory a check takes."""
    if len(text) > 2 * MAX_NUMBERS:
        found = islice(re.finditer(r"\b\d++\b", text), MAX_NUMBERS + 1)
        require_few(sum(1 for _ in found), MAX_NUMBERS, "numbers")


def require_few(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise Problem(f"this text has over {limit:,} {things}", "Split it up.")


def decode(data: bytes, name: str, encoding: str = "utf-8-sig") -> str:
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Problem("this is not UTF-8", "Save it as UTF-8.", file=name, line=line) from None
    if "\0" in text:
        raise Problem("this is not UTF-8 text", "Save it as UTF-8.", file=name)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_member(opened: zipfile.ZipFile, name: str) -> ElementTree.Element:
    """A small XML file of an archive, whole."""
    with reading_member(opened, name) as file:
        require_modest(opened.getinfo(name).file_size, MAX_TREE_BYTES)
        return ElementTree.parse(file).getroot()


@contextmanager
def reading_member(opened: zipfile.ZipFile, name: str) -> Iterator[IO[bytes]]:
    again = "Export it again."
    if name not in opened.NameToInfo:
        raise Problem(f"this file is corrupt: it lacks {name or 'its main part'}", again)
    require_modest(opened.getinfo(name).file_size)
    try:
        with opened.open(name) as file:
            yield file
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise Problem(f"this file is corrupt: in {name}, {error}", again) from None


@contextmanager
def archive(path: Path) -> Iterator[zipfile.ZipFile]:
    """zipfile never gives more than a member's declared size, so the sizes can be trusted."""
    try:
        with zipfile.ZipFile(path) as opened:
            members = opened.infolist()
            if sum(member.file_size for member in members) > MAX_FILE_BYTES:
                cause = f"this archive expands to over {megabytes(MAX_FILE_BYTES)}"
                raise Problem(cause, "Split it by chapter, or export it without its pictures.")
            require_modest(sum(m.file_size for m in members if m.filename.endswith(_MARKUP)))
            if any(member.flag_bits & 1 for member in members):
                raise Problem("this file is encrypted", "Export it without a password.")
            yield opened
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
        cause = f"this {path.suffix[1:].upper()} file is corrupt or encrypted"
        raise Problem(cause, "Export it again, without a password.") from None
