"""The formatting of Word's paragraphs and runs that bears on reading, styles included."""

import re
from xml.etree.ElementTree import Element

from companion.check.manuscript.docx.stream import attribute
from companion.check.manuscript.limits import MAX_DEPTH

Formatting = dict[str, str]

MIN_SHIFT = 3  # half points
_SWITCHES = ("vanish", "strike", "dstrike")
_VALUES = (*_SWITCHES, "vertAlign", "position", "outlineLvl", "pStyle", "rStyle", "del", "moveFrom")


class WordStyles:
    def __init__(self) -> None:
        self._own: dict[str, tuple[str, Formatting]] = {}
        self._resolved: dict[str, Formatting] = {}

    def add(self, style: Element) -> None:
        own = _own(style.find("pPr")) | _own(style.find("rPr"))
        name = attribute(style.find("name")).lower()  # in English, whatever Word's language
        if heading := re.fullmatch(r"heading ([1-9])|title", name):
            own.setdefault("outlineLvl", str(int(heading[1] or 1) - 1))
        self._own[attribute(style, "styleId")] = attribute(style.find("basedOn")), own

    def applied(self, properties: Element | None, inherited: Formatting) -> Formatting:
        if properties is None:
            return inherited
        own = _own(properties)
        return inherited | self._style(own.get("rStyle") or own.get("pStyle", "")) | own

    def _style(self, name: str, depth: int = 0) -> Formatting:
        if name not in self._own or depth > MAX_DEPTH:
            return {}
        if name not in self._resolved:
            base, own = self._own[name]
            self._resolved[name] = self._style(base, depth + 1) | own
        return self._resolved[name]


def _own(properties: Element | None) -> Formatting:
    own = {}
    for each in properties if properties is not None else ():
        if each.tag in _VALUES:
            own[each.tag] = attribute(each, default="on")
        elif each.tag == "rFonts" and (font := attribute(each, "ascii")):
            own["font"] = font
    return own


def is_on(formatting: Formatting, *names: str) -> bool:
    return any(formatting.get(name, "off") not in ("0", "false", "off") for name in names)


def is_hidden(formatting: Formatting) -> bool:
    return bool(formatting) and is_on(formatting, *_SWITCHES)


def shift(formatting: Formatting) -> int:
    """1 if it is raised, -1 if it is lowered, or else 0."""
    if aligned := {"superscript": 1, "subscript": -1}.get(formatting.get("vertAlign", "")):
        return aligned
    found = re.fullmatch(r"(-?\d{1,6})(?:\.\d+)?(pt)?", formatting.get("position", ""))
    height = int(found[1]) * (2 if found[2] else 1) if found else 0
    return (height >= MIN_SHIFT) - (height <= -MIN_SHIFT)


def heading_level(formatting: Formatting) -> int:
    """0 for body text."""
    level = formatting.get("outlineLvl", "")
    return int(level) + 1 if re.fullmatch("[0-8]", level) else 0
