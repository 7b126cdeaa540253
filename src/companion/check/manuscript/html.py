"""HTML with MathML: what a reader sees of it. EPUB is made of it, and Markdown may hold it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from companion.check.manuscript import mathml, tex
from companion.check.manuscript.layers import Layers
from companion.check.manuscript.limits import read_text
from companion.check.manuscript.styles import Look, Styles
from companion.check.manuscript.text import Place, Writer
from companion.core.problems import Problem

_BLOCKS = (
    "p|div|h[1-6]|li|[oud]l|dt|tr|table|caption|pre|blockquote|section|article|aside|header|footer"
    "|nav|main|figure|figcaption|details|summary|hr|body|center"
)
_VOID = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr")
TAG = (
    rf"</?(?i:{_BLOCKS}|{_VOID.pattern}|t[dh]|thead|tbody|tfoot|colgroup|dd|span|su[bp]|[abisuq]|em"
    r"|strong|small|big|font|code|kbd|tt|var|cite|abbr|mark|del|ins|strike|iframe|video|label)"
    r"""(?:\s++[\w:.-]++(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))?)*+\s*+/?>"""
)
_BLOCK = re.compile(_BLOCKS)
_UNSEEN = ("title", "script", "style", "template", "svg", "rt")
_UNSEEN_KINDS = re.compile(r"noteref|pagebreak|footnote-(ref|back)|katex-html|MathJax_Preview")
SOURCE_LINE = "data-source-line"


def read(path: Path, writer: Writer) -> None:
    write_html(read_text(path), writer, lambda line: Place(writer.name, line))


def write_html(html: str, writer: Writer, place: Callable[[int], Place]) -> None:
    reader = HtmlReader(Layers(writer.name))
    reader.read_fragment(html, place(1))
    reader.end_file()
    reader.layers.finish(writer)


class OpenElement(NamedTuple):
    tag: str
    ending: Callable[[], object] | None


class HtmlReader(HTMLParser):
    def __init__(self, layers: Layers) -> None:
        super().__init__()
        self.layers, self.styles = layers, Styles()
        self._first = Place(layers.flow.name, 1)
        self._open: list[OpenElement] = []
        self._counts: Counter[str] = Counter()
        self._floor = 0
        self._math: list[Element] = []

    @property
    def place(self) -> Place:
        return self._first.below(self.getpos()[0] - 1)

    def read_fragment(self, html: str, place: Place) -> None:
        self._first = place
        self.reset()
        try:
            # html.parser takes quadratic time over tags that never close.
            closed, end, rest = html.rpartition(">")
            self.feed(closed + end + rest.replace("<", "&lt;"))
            self.close()
        except AssertionError:  # how html.parser refuses a malformed <![ section
            raise Problem("this markup is malformed", "Correct it.", line=self.place.line) from None

    @contextmanager
    def aside(self) -> Iterator[None]:
        self.layers.set_aside()
        floor, self._floor = self._floor, len(self._open)
        yield
        self.end_file()
        self._floor = floor

    def end_paragraph(self) -> None:
        while len(self._open) > self._floor and not re.fullmatch(
            f"{_BLOCKS}|t[dh]|thead|tbody", self._open[-1].tag
        ):
            self._close()
        self.layers.flow.end_paragraph()

    def end_file(self) -> None:
        while len(self._open) > self._floor:
            self._close()

    def write_preformatted(self, text: str, place: Place) -> None:
        tex.write_prose(self.layers.flow, text, place)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag, attributes = tag.rpartition(":")[2], {key: value or "" for key, value in attrs}
        if tag in ("p", "li") and self._open and self._open[-1].tag == tag:
            self._close()
        ending = self._begin(tag, attributes)
        self._open.append(OpenElement(tag, ending))
        self._counts[tag] += 1
        if _VOID.fullmatch(tag):
            self._close()

    def _begin(self, tag: str, attributes: dict[str, str]) -> Callable[[], object] | None:
        flow = self.layers.flow
        if self._math:
            self._math.append(SubElement(self._math[-1], tag, attributes))
            return self._math.pop
        kinds = " ".join(attributes.get(name, "") for name in ("class", "role", "epub:type"))
        look = self.styles.look(tag, attributes)
        is_mark = tag == "a" and self._open and self._open[-1].tag == "sup"
        if tag in _UNSEEN or look is Look.HIDDEN or _UNSEEN_KINDS.search(kinds) or is_mark:
            self.layers.set_aside()
            return self.layers.resume
        if tag == "math":
            flow.move_to(self.place)
            self._math.append(Element(tag, attributes))
            return lambda: flow.write(mathml.linear(self._math.pop()))
        if look is not Look.PLAIN:
            self.layers.set_aside()
            return partial(self.layers.end_script, look is Look.RAISED)
        if tag == "br":
            flow.break_line()
        elif tag == "img" and flow.is_mid_sentence:
            flow.leave_gap(self.place, "", "a picture in a sentence")
        elif tag == "table":
            flow.begin_table()
            return flow.end_table
        elif tag == "tr":
            flow.end_row()
            return flow.end_row
        elif tag in ("td", "th"):
            flow.begin_cell()
        elif tag == "dd":
            flow.write("\t")
            return flow.end_paragraph
        elif _BLOCK.fullmatch(tag):
            flow.end_paragraph()
            if tag[1:].isdigit():
                flow.begin_heading(int(tag[1]))
            return flow.end_paragraph if tag != "dt" else None
        return None

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        while self._counts[tag] and len(self._open) > self._floor and self._close() != tag:
            pass

    def _close(self) -> str:
        tag, ending = self._open.pop()
        self._counts[tag] -= 1
        if ending:
            ending()
        return tag

    def handle_data(self, data: str) -> None:
        place = self.place
        if self._math:
            self._math[-1].text = (self._math[-1].text or "") + data
        elif self._counts["pre"]:
            self.write_preformatted(data, place)
        else:
            for text, line_ends in tex.pieces(data):
                self.layers.flow.words(text, place)
                place = place.below(line_ends)
