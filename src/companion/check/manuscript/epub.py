"""EPUB: the documents of the spine, in reading order."""

import codecs
import posixpath
from functools import partial
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

from companion.check.manuscript.html.reader import HtmlReader
from companion.check.manuscript.layers import Layers
from companion.check.manuscript.limits import (
    archive,
    decode,
    parse_member,
    reading_member,
    require_modest,
)
from companion.check.manuscript.text import Place, Writer
from companion.core.problems import Problem

_ENCRYPTION = "META-INF/encryption.xml"


def read(path: Path, writer: Writer) -> None:
    layers, size = Layers(writer.name), 0
    with archive(path) as book:
        spine = _spine(book)
        if _ENCRYPTION in book.NameToInfo:  # also lists fonts, which are only obfuscated
            locked = parse_member(book, _ENCRYPTION).iterfind(".//{*}CipherReference")
            if any(unquote(each.get("URI", "")) in spine for each in locked):
                raise Problem("this EPUB is encrypted", "Use a copy without DRM.")
        for name, is_markup in spine.items():
            place = Place(writer.name, 1, part=name)
            if not is_markup:
                layers.flow.leave_unread(place, "", "a scanned page")
                continue
            markup = _text(book, name)
            require_modest(size := size + len(markup))
            reader = HtmlReader(layers, partial(_sheet, book, name), name)
            reader.read_fragment(markup, place)
            reader.end_file()
            layers.flow.close()
    layers.finish(writer)


def _spine(book: ZipFile) -> dict[str, bool]:
    """Each file, and whether it is markup."""
    root = parse_member(book, "META-INF/container.xml").find(".//{*}rootfile")
    name = "" if root is None else root.get("full-path", "")
    package = parse_member(book, name)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    order = (items.get(each.get("idref")) for each in package.iterfind(".//{*}itemref"))
    return {
        _beside(name, item.get("href", "")): item.get("media-type", "").endswith(("html", "xml"))
        for item in order
        if item is not None
    }


def _beside(name: str, address: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(address)))


def _sheet(book: ZipFile, document: str, address: str) -> bytes | None:
    if (name := _beside(document, address)) not in book.NameToInfo:
        return None
    with reading_member(book, name) as file:
        return file.read()


def _text(book: ZipFile, name: str) -> str:
    """The standard allows UTF-8, and UTF-16 with its byte order mark."""
    with reading_member(book, name) as file:
        data = file.read()
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return decode(data, f"{book.filename}, {name}", "utf-16" if is_wide else "utf-8-sig")
