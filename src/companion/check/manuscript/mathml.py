"""MathML as one line of text: 80^2, 11⁄4, sqrt(4), (x + 1)⁄2, (5 choose 2), [1, 2; 3, 4].

A thin or en space lies inside an expression, and an em space between two.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeVar
from xml.etree.ElementTree import Element

from companion.core.reading.keys import ILLEGIBLE, OVER

MAX_DEPTH = 100
_FURTHEST = 2000  # characters from one number of an equation to the next
THIN, APART = "\u2009", "\u2003"
_NEAR = "\u2002"  # no digits group across it, so 2½ cannot become 21/2
_SPACES = f" \xa0{THIN}{APART}{_NEAR}"
_UNSEEN = ("annotation", "annotation-xml", "mphantom", "none", "mprescripts")
_RELATIONS = frozenset("=≈≠<>≤≥≡→⇒")
_SPACED = _RELATIONS | frozenset("+−-×⋅·∗*÷±")
_INVISIBLE = {"\u2061": "", "\u2062": _NEAR, "\u2063": ", ", "\u2064": ""}
_BARS = ("|", "∣", "‖", "∥")
_SIMPLE = re.compile(r"[−-]?\d+(?:\.\d+)?|[^\W\d]|⊤")
_WHOLE_TERM = re.compile(
    r"\d+(?:[, \u2009\u202f]\d{3})*(?:[.,]\d+)?|[^\W\d]\w*|(?:sqrt)?\([^()]*\)"
)
_SMALL_SPACES = re.compile(f"[ {THIN}{_NEAR}]{{2,}}")
_IDLE_SPACE = re.compile(rf"(?<=[(\[])[ {THIN}{_NEAR}]|[{THIN}{_NEAR}](?=[()\],;])")
_LABEL = re.compile(r"\([\w.′*-]{1,10}\)")
_Where = TypeVar("_Where")


def new_element(
    tag: str, *children: Element, text: str | None = None, **attributes: str
) -> Element:
    element = Element(tag, attributes)
    element.extend(children)
    element.text = text
    return element


def linear(math: Element) -> str:
    text = _SMALL_SPACES.sub(lambda found: min(found[0]), _text(math, 0))
    return _IDLE_SPACE.sub("", text).strip(_SPACES)


def in_pieces(
    math: Element, start: _Where, numbers: Iterable[tuple[str, _Where]]
) -> Iterator[tuple[str, _Where]]:
    """Its text, cut before each of its `numbers` that the source has on another line."""
    text, done, searched, where = linear(math), 0, 0, start
    for digits, origin in numbers:
        if (at := text.find(digits, searched, searched + _FURTHEST)) >= 0:
            searched = at + len(digits)
            if origin != where:
                cut = max(at - (text[at - 1 : at] in "−."), done)
                yield text[done:cut], where
                done, where = cut, origin
    yield text[done:], where


def raised(text: str) -> str:
    text = text.strip()
    if text in ("∘", "°", "◦"):
        return "°"
    if text in ("", "′", "″", "st", "nd", "rd", "th"):
        return text
    return f"^{text}" if _SIMPLE.fullmatch(text) else f"^({text})"


def lowered(text: str) -> str:
    text = text.strip()
    return f"_{text}" if text.isalnum() else f"_({text})"


def fraction(above: str, below: str) -> str:
    return f"{_NEAR}{_term(above)}{OVER}{_term(below)}{_NEAR}"


def _term(text: str) -> str:
    return text if _WHOLE_TERM.fullmatch(text) else f"({text})"


def _text(node: Element, depth: int) -> str:
    tag = node.tag
    if tag in ("mi", "mn", "mo") and not len(node):
        return _leaf(tag, node.text or "")
    if tag in _UNSEEN:
        return ""
    if depth > MAX_DEPTH:
        return ILLEGIBLE
    if tag == "mspace":
        width = node.get("width", "")
        if node.get("linebreak") == "newline" or re.match(r"[1-9]|0?\.[5-9]", width):
            return APART
        return "" if width.startswith("-") else " " if re.match(r"0?\.[34]", width) else THIN
    if not len(node):
        return _leaf(tag, node.text or "")
    if tag == "mtable":
        return _lines(_cells(node, depth))
    if tag in ("math", "mrow", "mtd", "mstyle", "msqrt"):
        text = _row(node, depth)
        return f"{THIN}sqrt({text.strip()})" if tag == "msqrt" else text
    if tag == "mfenced" and len(node) == 1 and (table := _unwrapped(node[0])).tag == "mtable":
        opening = node.get("open", "(")
        return opening + _embedded(_cells(table, depth), opening) + node.get("close", ")")
    match tag, [_text(child, depth + 1).strip(_SPACES) for child in node]:
        case "mfrac", [above, below]:
            has_no_bar = re.fullmatch(r"0\D*", node.get("linethickness", ""))
            return f"{above} choose {below}" if has_no_bar else fraction(above, below)
        case "msup", [base, power]:
            return _base(node, base) + raised(power) + _NEAR * power[-1:].isalnum()
        case "munder", [base, _] if base.endswith("⏟") or node[0].tag == "munder":
            return base  # the caption of a brace
        case (("munder" | "mover"), [base, mark]) if mark in "⏟⏞︸︷_̲":
            return base
        case (("msub" | "munder"), [base, index]):
            return _base(node, base) + lowered(index) + _NEAR
        case (("msubsup" | "munderover"), [base, index, power]):
            return _base(node, base) + lowered(index) + raised(power) + _NEAR
        case "mover", [base, "?"]:
            return f"{base}?"
        case "mover", [base, mark] if not base[-1:].isdigit() and len(base) < 2:
            return base + mark * (base in "eiπ")  # ê is no constant
        case "mover", [base, _] if base.isalpha():
            return base
        case "mroot", [base, index]:
            return f"{THIN}∛({base})" if index == "3" else f"({_term(base)}^(1/{_term(index)}))"
        case "mfenced", items:
            separator = node.get("separators", ",")[:1]
            return node.get("open", "(") + f"{separator} ".join(items) + node.get("close", ")")
        case (("mover" | "mmultiscripts" | "menclose" | "merror"), items):
            return ILLEGIBLE + ILLEGIBLE.join(items) + ILLEGIBLE  # such as a recurring digit
    return _row(node, depth)


@lru_cache(maxsize=4096)
def _leaf(tag: str, text: str) -> str:
    text = re.sub(r"[ \n\t\xa0]+", " ", text)
    if tag == "mtext":
        return " " * text[0].isalnum() + text + _NEAR if any(map(str.isalpha, text)) else text
    text = text.strip(" ")
    if text.isalpha() and len(text) > 1:
        return f"{THIN}{text}{THIN}"
    return _INVISIBLE.get(text, text)


def _base(node: Element, base: str) -> str:
    """Braces print nothing, so the power in {1 + 2}^3 is the 2's alone."""
    return f"({base})" if _unwrapped(node[0]).tag == "mfrac" else THIN * base[1:].isalpha() + base


def _row(node: Element, depth: int) -> str:
    """Operators get spaces and signs do not. Digits join, since TeX sets 4.9 as three tokens."""
    pieces: list[str] = []
    last = ""
    for child in node:
        if len(child) and len(node) > 1 and (table := _unwrapped(child)).tag == "mtable":
            part = _embedded(_cells(table, depth + 1), last)
        else:
            part = _text(child, depth + 1)
        if part in _SPACED:
            opens = not last or last in _SPACED or last in "([{⟨,;" or pieces[-1] == APART
            part = part if part in "−-" and opens else f" {part} "
        elif child.tag == "mn" and last.isalpha():
            part = f"{_NEAR}{part}"
        pieces.append(part)
        last = part.strip()[-1:] or last
    return "".join(pieces)


def _unwrapped(node: Element) -> Element:
    while len(node) == 1 and node.tag in ("mrow", "mstyle", "mpadded"):
        node = node[0]
    return node


def _cells(table: Element, depth: int) -> list[list[str]]:
    rows = []
    for row in table:
        cells = [_text(cell, depth + 1).strip(_SPACES) for cell in row]
        rows.append([*cells[1:], *cells[:1]] if row.tag == "mlabeledtr" else cells)
    return [row for row in rows if any(row)]


def _embedded(rows: list[list[str]], before: str) -> str:
    """A table among other signs is a matrix, unless it holds equations."""
    if any(_RELATIONS & set(cell) for row in rows for cell in row):
        return _lines(rows)
    matrix = "; ".join(", ".join(row) for row in rows)
    if before in ("(", "["):
        return matrix
    return f"[{matrix}]" if before in _BARS and len(rows) > 1 else f"{{{matrix}}}"


def _lines(rows: list[list[str]]) -> str:
    """Aligned equations. A line that goes on from the one above joins it, and labels come last."""
    text, labels = "", []
    for row in rows:
        cells = [cell for cell in row if cell]
        if len(cells) > 1 and _LABEL.fullmatch(cells[-1]) and cells[-2][-1] not in _SPACED:
            labels.append(cells.pop())
        line = "".join(_with_gaps(cells))
        has_own_relation = row[0] and _RELATIONS & set(line)
        goes_on = line[0] in _RELATIONS or (line[0] in _SPACED and not has_own_relation)
        if goes_on and line[0] in "−-":
            line = f"− {line[1:]}"
        text += (" " if goes_on or text[-1:] in _SPACED else f"{APART}\n") * bool(text) + line
    return APART.join([text, *labels])


def _with_gaps(cells: list[str]) -> Iterator[str]:
    for before, cell in zip(["", *cells], cells, strict=False):
        joins = before[-1:] in _SPACED or cell[0] in _SPACED - {"−", "-"} or cell in "−-"
        yield "" if not before else " " if joins else APART
        yield cell
