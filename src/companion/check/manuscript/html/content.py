"""What each of HTML's visible elements adds to the text."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from companion.check.manuscript import mathml, tex
from companion.check.manuscript.flow import PICTURE, Flow
from companion.check.manuscript.html import tags
from companion.check.manuscript.html.styles import Styles
from companion.check.manuscript.html.tags import Ending, Tag
from companion.check.manuscript.text import Place


def begin(flow: Flow, tag: Tag, place: Place) -> Ending:
    match tag.name:
        case "br":
            flow.break_line()
        case "img" if re.search("math|equation|formula", tag.kinds):
            flow.leave_gap(place, tag.get("alt"), PICTURE)
        case "img":
            flow.picture(place, tag.get("alt"))
        case "table" | "dl":
            flow.begin_table()
            return flow.end_table
        case "tr":
            return flow.end_row
        case "td" | "th":
            flow.begin_cell(tag.span("colspan"), tag.span("rowspan"))
        case "dt":
            flow.end_row()
            flow.begin_cell()
        case "dd":
            flow.begin_cell()
        case name if name in tags.HEADINGS:
            flow.begin_heading(tags.HEADINGS[name])
            return flow.end_paragraph
        case name if name in tags.BLOCKS:
            flow.end_paragraph()
            return flow.end_paragraph
    return None


def write_prose(flow: Flow, text: str, place: Place) -> None:
    """It may hold TeX, for MathJax or KaTeX to set."""
    for piece, line_ends in tex.pieces(text):
        flow.words(piece.replace("\n", " "), place)
        place = place.below(line_ends)


def write_math(
    flow: Flow, math: Element, place: Place, later: Iterable[tuple[str, Place]] = ()
) -> None:
    """`later` has the numbers of an equation whose source takes several lines."""
    is_display = math.get("display") == "block"
    if is_display:
        flow.break_line()
    for piece, origin in mathml.in_pieces(math, place, later):
        flow.move_to(origin)
        flow.write(piece)
    if is_display:
        flow.break_line()


def end_script(flow: Flow, styles: Styles, tag: Tag, source: str, place: Place) -> None:
    source = re.sub(r"(?:% *|/\*)?(?:<!\[CDATA\[|\]\]>)(?:\*/)?", "", source)
    if tag.name == "style":
        styles.add(source if tag.get("media") in ("", "all", "screen") else "")
    elif tag.get("type").startswith("math/tex"):
        tex.write_equation(flow, source, place)
    elif tag.get("type").startswith("math/"):
        flow.leave_gap(place, source, "an equation in an unknown notation")


def end_drawing(flow: Flow, words: str, place: Place) -> None:
    flow.leave_lines(place, words, "a drawing")
    flow.picture(place, "")


def end_code(flow: Flow, code: str, place: Place) -> None:
    flow.end_paragraph()
    flow.leave_lines(place, code, "code")
