"""Turns HTML's elements into running text."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from html.parser import HTMLParser
from xml.etree.ElementTree import Element, SubElement

from companion.check.manuscript.flow import WIDE
from companion.check.manuscript.html import content, tags
from companion.check.manuscript.html.notes import Footnotes
from companion.check.manuscript.html.styles import Load, Look, Styles
from companion.check.manuscript.html.tags import Ending, Tag
from companion.check.manuscript.layers import Layers
from companion.check.manuscript.limits import MAX_DEPTH, MAX_ELEMENTS
from companion.check.manuscript.text import Place
from companion.core.problems import Problem

_UNSEEN = ("title", "template", "rt", "rp", "default", "desc", "metadata")
_UNSEEN_KINDS = re.compile("pagebreak|pagenum|katex-html|MathJax_Preview")


class HtmlReader(HTMLParser):
    def __init__(self, layers: Layers, load: Load = lambda _: b"", document: str = "") -> None:
        super().__init__()
        self.layers, self._styles = layers, Styles(load)
        self._notes = Footnotes(layers, document)
        self._first = Place(layers.flow.name, 1)
        self._open: list[Tag] = []
        self._counts: Counter[str] = Counter()
        self._floor = 0  # elements below this depth were opened outside the present `aside`
        self._math: list[Element] = []
        self._numbers: list[tuple[str, Place]] = []
        self._held = 0  # elements of the present equation
        self._source: list[str] | None = None  # of an element whose text is not prose

    @property
    def place(self) -> Place:
        return self._first.below(self.getpos()[0] - 1)

    def read_fragment(self, html: str, place: Place) -> None:
        """Its elements stay open, for the text and the fragments that follow."""
        self._first = place
        self.reset()
        try:
            # html.parser takes quadratic time over tags that never close.
            closed, end, rest = html.rpartition(">")
            self.feed(closed + end + rest.replace("<", "&lt;"))
            self.close()
        except (AssertionError, RecursionError):  # over a bad <![ section, and unclosed CSS
            remedy = "Look for a <![ section or a CSS block that is never closed."
            raise Problem("this markup is malformed", remedy, line=self.place.line) from None

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Sets text aside, which can close no outer element and leaves none open."""
        self.layers.set_aside()
        floor, self._floor = self._floor, len(self._open)
        yield
        self.end_file()
        self._floor = floor

    def end_inline_elements(self) -> None:
        while len(self._open) > self._floor and self._open[-1].name in tags.INLINE:
            self._close()

    def end_file(self) -> None:
        while len(self._open) > self._floor:
            self._close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        opened = Tag(tag.rpartition(":")[2], {key: value or "" for key, value in attrs})
        if len(self._open) + self._held > MAX_ELEMENTS:
            remedy = "Look above this line for tags that lack their closing tags."
            raise Problem("this markup is never closed", remedy, line=self.place.line)
        if self._math:
            self._held += 1
            self._math.append(SubElement(self._math[-1], opened.name, opened.attributes))
            opened.ending = self._math.pop
        elif self._source is None:
            self._end_implied(opened.name)
            opened.ending = self._begin(opened)
        elif opened.name in ("br", "text"):
            self._source.append(" ")
        self._open.append(opened)
        self._counts[opened.name] += 1
        if opened.name in tags.VOID:
            self._close()

    def _end_implied(self, name: str) -> None:
        ended, bounds = tags.IMPLIED_ENDS.get(name, ((), ()))
        for tag in self._open[:-MAX_DEPTH:-1] if any(self._counts[n] for n in ended) else ():
            if tag.name in ended:
                self.handle_endtag(tag.name)
            if tag.name in ended or tag.name in bounds:
                return

    def _begin(self, tag: Tag) -> Ending:
        layers, look = self.layers, self._styles.look(tag, self._open)
        if tag.attributes:
            if self._notes.is_note(tag):  # even if hidden, for it pops up
                return self._notes.begin_note(tag)
            if tag.name in tags.INLINE and self._notes.is_called(tag):
                self._make_paragraph_a_note(tag)
        if tag.name in ("script", "style"):
            return self._collect(partial(content.end_script, layers.flow, self._styles, tag))
        if tag.name in _UNSEEN or look is Look.HIDDEN or _UNSEEN_KINDS.search(tag.kinds):
            layers.set_aside()
            return layers.resume
        if self._notes.may_be_mark(tag):
            if popup := tag.get("data-content") or tag.get("data-bs-content"):
                layers.set_aside()
                (inner := HtmlReader(layers)).read_fragment(popup, self.place)
                inner.end_file()
                layers.end_note()
            is_raised = any(each.is_raised for each in self._open[-3:])
            return self._notes.begin_link(tag, is_raised or look is Look.RAISED)
        if look in (Look.RAISED, Look.LOWERED):
            tag.is_raised = look is Look.RAISED
            layers.set_aside()
            return partial(layers.end_script, tag.is_raised)
        if look is Look.APART and tag.name != "code":
            layers.flow.space(WIDE)
            return partial(layers.flow.space, WIDE)
        ending = self._begin_shown(tag)
        if sign := self._styles.sign_before(tag, self._open):
            layers.flow.words(sign, self.place)
        return ending

    def _begin_shown(self, tag: Tag) -> Ending:
        flow, place = self.layers.flow, self.place
        if tag.name == "math":
            self._math.append(Element(tag.name, tag.attributes))
            return partial(self._end_math, place)
        if tag.name == "svg":
            return self._collect(partial(content.end_drawing, flow))
        is_listing = tag.name == "pre" or (tag.name == "code" and self._counts["pre"])
        if is_listing and any(each.names_language for each in (*self._open[-2:], tag)):
            return self._collect(partial(content.end_code, flow))
        if tag.name == "link" and tag.get("rel").lower() == "stylesheet":
            if tag.get("media") in ("", "all", "screen") and not self._styles.link(tag.get("href")):
                flow.leave_unread(place, "", "a missing file")
            return None
        return content.begin(flow, tag, place)

    def _make_paragraph_a_note(self, anchor: Tag) -> None:
        """A note's name is often on the mark with which its paragraph begins."""
        block = next((t for t in self._open[:-4:-1] if t.name not in tags.INLINE), None)
        if block and block.name in ("p", "li", "div") and not self.layers.flow.is_mid_sentence:
            self.end_inline_elements()
            endings = self._notes.begin_note(anchor), block.ending
            block.ending = lambda: [ending() for ending in endings if ending]

    def _collect(self, use: Callable[[str, Place], None]) -> Ending:
        place, self._source = self.place, []

        def end() -> None:
            use("".join(self._source or ()), place)
            self._source = None

        return end

    def _end_math(self, place: Place) -> None:
        content.write_math(self.layers.flow, self._math.pop(), place, self._numbers)
        self._held, self._numbers = 0, []

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        while self._counts[tag] and len(self._open) > self._floor and self._close() != tag:
            pass

    def _close(self) -> str:
        tag = self._open.pop()
        self._counts[tag.name] -= 1
        if tag.ending:
            tag.ending()
        return tag.name

    def handle_data(self, data: str) -> None:
        if self._math:
            self._math[-1].text = (self._math[-1].text or "") + data
            if self._math[-1].tag == "mn" and not self._counts["annotation-xml"]:
                self._numbers.append((data.strip(), self.place))
        elif self._source is not None:
            is_unseen = self._counts["svg"] and self._open[-1].name in (*_UNSEEN, "style")
            self._source.append("\n" * data.count("\n") if is_unseen else data)
        elif self._counts["pre"]:
            self.layers.flow.preformatted(data, self.place)
        else:
            content.write_prose(self.layers.flow, data, self.place)
