"""Word's paragraphs, runs and tables as running text, with tracked changes accepted."""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from companion.check.manuscript.docx import properties, symbols
from companion.check.manuscript.docx.omml import WordMath
from companion.check.manuscript.docx.properties import Formatting, WordStyles
from companion.check.manuscript.docx.stream import TABLE_END, TABLE_START, UNSEEN, attribute
from companion.check.manuscript.flow import UNKNOWN_GLYPH, WIDE
from companion.check.manuscript.html.content import write_math
from companion.check.manuscript.layers import Layers
from companion.check.manuscript.limits import MAX_DEPTH
from companion.check.manuscript.text import Place
from companion.core.reading.keys import ILLEGIBLE

_CHARACTERS = {"tab": WIDE, "ptab": WIDE, "noBreakHyphen": "-"}
_EMBEDDED = "an embedded object"


@dataclass
class WordField:
    """Its code comes first, and then the result that the page shows."""

    code: str = ""
    is_shown: bool = False


class WordReader:
    def __init__(self, name: str, styles: WordStyles) -> None:
        self.layers, self._styles = Layers(name), styles
        self._body, self._place = self.layers.flow, Place(name, paragraph=1)
        self._numbered = 0  # the length of the body when the present paragraph began
        self._paragraph: Formatting = {}
        self._fields: list[WordField] = []
        self._notes: dict[tuple[str, str], Place] = {}
        self._counts = {"footnote": 0, "endnote": 0}

    def write(self, element: Element) -> None:
        flow = self.layers.flow
        match element.tag:
            case "r":
                self._write_run(element)
            case "p":
                self._write_paragraph(element)
            case "tr":
                self._write_row(element)
            case "tc" if element.find("tcPr/cellDel") is None:
                flow.begin_cell(_count(element.find("tcPr/gridSpan")))
                self._write_children(element)
            case "tc":
                pass
            case "tbl":
                flow.begin_table()
                self._write_children(element)
                flow.end_table()
            case "oMathPara":
                for equation in element.iter("oMath"):
                    flow.break_line()
                    self.write(equation)
                flow.break_line()
            case "oMath":
                math = WordMath(self._styles, self._paragraph).row(element, "math")
                write_math(flow, math, self._place)
            case "altChunk":
                flow.leave_unread(self._place, "", _EMBEDDED)
            case "fldSimple":
                self._fields.append(WordField(attribute(element, "instr")))
                self._begin_result()
                self._write_children(element)
                self._end_field()
            case tag if tag == TABLE_START:
                flow.begin_table()
            case tag if tag == TABLE_END:
                flow.end_table()
            case tag if tag not in UNSEEN and not tag.endswith("Pr"):
                self._write_children(element)

    def write_note(self, note: Element) -> None:
        key = note.tag, attribute(note, "id")
        if key in self._notes:  # the others are rules, or their marks were deleted
            self._place = self._notes[key]
            self.layers.set_aside()
            self._write_children(note)
            self.layers.end_note(key)

    def _write_children(self, parent: Element) -> None:
        for child in parent:
            self.write(child)

    def _number_paragraph(self) -> None:
        """A table's row counts as one, and a paragraph without text as none."""
        body = self._body
        if self.layers.flow is body and body.length > self._numbered and body.tail == "\n\n":
            has_text = bool(body.starts) and body.places[-1] == self._place
            self._place = self._place._replace(paragraph=self._place.paragraph + has_text)
            self._numbered = body.length

    def _write_paragraph(self, paragraph: Element) -> None:
        flow, outer = self.layers.flow, self._paragraph
        self._number_paragraph()
        self._paragraph = self._styles.applied(paragraph.find("pPr"), {})
        if (level := properties.heading_level(self._paragraph)) and not flow.is_mid_sentence:
            flow.begin_heading(level)
        self._write_children(paragraph)
        mark = self._styles.applied(paragraph.find("pPr/rPr"), {})
        is_initial = attribute(paragraph.find("pPr/framePr"), "dropCap") in ("drop", "margin")
        if not (is_initial or properties.is_on(mark, "del", "moveFrom", "vanish")):
            flow.end_paragraph()
        self._paragraph = outer

    def _write_row(self, row: Element) -> None:
        if row.find("trPr/del") is None:
            self._number_paragraph()
            if skipped := _count(row.find("trPr/gridBefore")):
                self.layers.flow.begin_cell(skipped)
            self._write_children(row)
            self.layers.flow.end_row()

    def _write_run(self, run: Element) -> None:
        formatting = self._styles.applied(run.find("rPr"), self._paragraph)
        is_hidden = properties.is_hidden(formatting)
        for child in run:
            if child.tag in ("fldChar", "instrText"):
                self._follow_field(child)
            elif not is_hidden and all(field.is_shown for field in self._fields):
                self._write_content(child, formatting)
                is_hidden = attribute(child, "customMarkFollows") in ("1", "true", "on")

    def _write_content(self, element: Element, formatting: Formatting) -> None:
        match element.tag:
            case "t":
                text = symbols.shown(element.text or "", formatting.get("font", ""))
                self._write_text(text, formatting)
            case "sym":
                text = symbols.coded(attribute(element, "char"), attribute(element, "font"))
                self._write_text(text, formatting)
            case tag if tag in _CHARACTERS:
                self._write_text(_CHARACTERS[tag], formatting)
            case "br" | "cr":
                self.layers.flow.break_line()
            case "footnoteReference" | "endnoteReference":
                kind = element.tag.removesuffix("Reference")
                self._counts[kind] += 1
                key = kind, attribute(element, "id")
                self._notes[key] = Place(self._place.file, part=f"{kind} {self._counts[kind]}")
                self.layers.call_note(key)
            case "object":
                self.layers.flow.leave_gap(self._place, "", _EMBEDDED)
            case "drawing" | "pict":
                self._write_drawing(element)
            case "AlternateContent":
                for choice in element[:1]:
                    self._write_run(choice)
            case _:
                self.write(element)

    def _write_text(self, text: str, formatting: Formatting) -> None:
        flow, text = self.layers.flow, text.replace("\n", " ")
        if ILLEGIBLE in text:
            flow.leave_unread(self._place, "", UNKNOWN_GLYPH)
        if formatting and (shift := properties.shift(formatting)) and text.strip():
            self.layers.set_aside()
            self.layers.flow.words(text, self._place)
            self.layers.end_script(shift > 0)
        else:
            flow.words(text, self._place)

    def _write_drawing(self, drawing: Element) -> None:
        """Each text box in it follows the paragraph, as a note does."""
        boxes = list(_outermost(drawing, "txbxContent"))
        for box in boxes:
            self.layers.set_aside()
            self._write_children(box)
            self.layers.end_note()
        if any(each.tag in ("chart", "relIds") for each in drawing.iter()):  # or a diagram
            self.layers.flow.leave_unread(self._place, "", "a drawing")
        elif not boxes and drawing.find("anchor") is None:
            self.layers.flow.picture(self._place, attribute(drawing.find("*/docPr"), "descr"))

    def _follow_field(self, element: Element) -> None:
        step = attribute(element, "fldCharType")
        if step == "begin" and len(self._fields) < MAX_DEPTH:
            self._fields.append(WordField())
        elif self._fields and step == "separate":
            self._begin_result()
        elif self._fields and step == "end":
            self._end_field()
        elif self._fields:
            self._fields[-1].code = (self._fields[-1].code + (element.text or ""))[:1000]

    def _begin_result(self) -> None:
        self._fields[-1].is_shown = "NOTEREF" not in self._fields[-1].code  # a note's mark

    def _end_field(self) -> None:
        code = self._fields.pop().code if self._fields else ""
        if code.upper().split()[:1] in (["EQ"], ["SYMBOL"]):  # Word draws these from the code
            self.layers.flow.leave_gap(self._place, code, _EMBEDDED)


def _count(element: Element | None) -> int:
    return int(value[:6]) if (value := attribute(element)).isdecimal() else 0


def _outermost(parent: Element, tag: str) -> Iterator[Element]:
    for child in parent:
        if child.tag not in UNSEEN:
            yield from [child] if child.tag == tag else _outermost(child, tag)
