"""Footnotes in HTML. A link that is only a mark calls a note, and what it points at is the note."""

import posixpath
import re
from functools import partial
from urllib.parse import unquote

from companion.check.manuscript.html.tags import Ending, Tag
from companion.check.manuscript.layers import Layers

_CALL = re.compile(r"(?i)note-?(?:ref|anchor|link|mark|call|number)|fn-?(?:ref|anchor)|footnote\b")
_BACK = re.compile(r"(?i)backlink|note-?back|backref|headerlink|anchorjs")
_NOTE = re.compile(r"(?<![\w-])(?:doc-)?(?:foot|end|rear|side|margin)note(?![\w-])")
_MARK = re.compile(r"\^?\(?\[?(?:\d{1,4}|[a-z]|[ivx]{1,5}|[*†‡§¶]{1,3})\]?\)?\.?")
_HOLDERS = ("li", "aside", "p", "div")


class Footnotes:
    """`document` is the file's name within an EPUB."""

    def __init__(self, layers: Layers, document: str) -> None:
        self._layers, self._document = layers, document
        self._depth = 0

    def is_note(self, tag: Tag) -> bool:
        if tag.name in ("a", "sup"):
            return False
        return bool(_NOTE.search(tag.kinds)) or (tag.name in _HOLDERS and self.is_called(tag))

    def is_called(self, tag: Tag) -> bool:
        return self._key(tag) in self._layers.called

    def begin_note(self, tag: Tag) -> Ending:
        self._layers.set_aside()
        self._depth += 1
        return partial(self._end_note, self._key(tag))

    def _end_note(self, key: tuple[str, str] | None) -> None:
        self._depth -= 1
        self._layers.end_note(key)
        if self._layers.flow.tail == "\n\n":
            self._layers.flow.end_paragraph()

    def _key(self, tag: Tag) -> tuple[str, str] | None:
        name = tag.get("id") or tag.get("name")
        return (self._document, name) if name else None

    def may_be_mark(self, tag: Tag) -> bool:
        return tag.name == "a" and ("#" in tag.get("href") or bool(_CALL.search(tag.kinds)))

    def begin_link(self, tag: Tag, is_raised: bool) -> Ending:
        opens_note = self._depth > 0 and not self._layers.flow.length
        self._layers.set_aside()
        return partial(self._end_link, tag, is_raised or opens_note)

    def _end_link(self, tag: Tag, stands_apart: bool) -> None:
        link = self._layers.resume()
        text, is_call = link.text().strip(), bool(_CALL.search(tag.kinds))
        is_mark = bool(_MARK.fullmatch(text)) and (is_call or stands_apart or text[0] in "^[*†‡")
        if is_mark or is_call:
            file, _, name = unquote(tag.get("href")).partition("#")
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(self._document), file))
            self._layers.call_note((beside if file else self._document, name), text)
        if not is_mark and not (_BACK.search(tag.kinds) or text.startswith("↩")):
            self._layers.flow.insert(link)
