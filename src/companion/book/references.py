"""Links and images in prose. Each must lead somewhere, or the build stops at its line."""

import posixpath
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from markupsafe import escape

from companion.book import files
from companion.cache import digest
from companion.core.problems import Problem, suggest

ROOT = "../../"  # every page that holds prose lies this deep
MAX_IMAGE_BYTES = 5_000_000
IMAGE_TYPES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_ELSEWHERE = re.compile(r"(?i)(https?://|mailto:)[^/\s]")


@dataclass(frozen=True)
class Pages:
    """A page's folder and address, by its ID and by its place in the book, in lower case."""

    by_name: Mapping[str, tuple[str, str]]


class Link(NamedTuple):
    """To the page of the illustration in `folder`, at a `setting`."""

    folder: str
    setting: dict[str, str]
    file: str
    line: int


class References:
    """Those of one Markdown file. It may place the illustrations in the folders `parts`."""

    def __init__(self, root: Path, file: str, pages: Pages, parts: Collection[str] = ()) -> None:
        self._root, self._file, self._pages, self._parts = root, file, pages.by_name, parts
        self.links: list[Link] = []
        self.images: dict[str, bytes] = {}  # by the path that each is published at

    def link(self, target: str, line: int) -> str:
        if _ELSEWHERE.match(target):
            return target
        parts = urlsplit(target)
        path = unquote(parts.path)
        found = self._page(path)
        if not found or parts.scheme or parts.netloc or parts.fragment:
            ids = [name.upper() for name in self._pages if not name.startswith("chapters")]
            remedy = (
                f"Give an ID, a folder like ../d02, or a web address. {suggest(path, ids[:500])}"
            )
            cause = f"the link to '{unquote(target)}' leads nowhere"
            raise Problem(cause, remedy[:200], file=self._file, line=line)
        folder, address = found
        self.links.append(Link(folder, dict(parse_qsl(parts.query, True)), self._file, line))
        return ROOT + with_query(address, parts.query)

    def part(self, source: str) -> str:
        """The folder of the part that an image's `source` names, if it names one."""
        folder, _ = self._page(unquote(source)) or ("", "")
        return folder if folder in self._parts else ""

    def image(self, source: str, description: str, line: int) -> str:
        name = self._beside(unquote(source))
        try:
            if self._parts and not posixpath.splitext(name)[1]:
                names = [posixpath.basename(folder) for folder in self._parts]
                raise Problem(
                    f"there is no illustration '{unquote(source)}' here", suggest(source, names)
                )
            if not description.strip():
                raise Problem("this image has no description", "Write ![What it shows](file.png).")
            if not name.lower().endswith(IMAGE_TYPES) or not files.is_public(self._root, name):
                raise Problem(
                    f"there is no image '{unquote(source)}' to publish",
                    f"Name a file under chapters/, relative to this one: {', '.join(IMAGE_TYPES)}.",
                )
            size = _size(file := files.locate(self._root, name, MAX_IMAGE_BYTES))
        except Problem as problem:
            problem.file, problem.line = self._file, line
            raise
        data = file.read_bytes()
        self.images[path := f"images/{digest(data)}/{file.name}"] = data
        address = ROOT + quote(path)
        return f'<img src="{address}" alt="{escape(description)}"{size}>'

    def _page(self, path: str) -> tuple[str, str] | None:
        folder = self._beside(re.sub(r"(?i)(slide|lab)\.md$", "", path))
        return self._pages.get(path.lower()) or self._pages.get(folder.lower())

    def _beside(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self._file, "..", path))


def with_query(address: str, query: str) -> str:
    page, mark, part = address.partition("#")
    return f"{page}{'?' * bool(query)}{query}{mark}{part}"


def _size(path: Path) -> str:
    """Known ahead, so that the page does not shift when the image arrives."""
    from PIL import Image, ImageOps

    if path.suffix.lower() == ".svg":
        return ""
    try:
        with Image.open(path) as image:
            return ' width="{}" height="{}"'.format(*ImageOps.exif_transpose(image).size)
    except (OSError, Image.DecompressionBombError):
        raise Problem(f"{path.name} cannot be read as an image", "Export it again.") from None
