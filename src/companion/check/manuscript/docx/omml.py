"""Word's equations as MathML."""

import re
from xml.etree.ElementTree import Element

from companion.check.manuscript.docx.properties import Formatting, WordStyles, is_hidden, is_on
from companion.check.manuscript.docx.stream import UNSEEN, attribute
from companion.check.manuscript.mathml import APART, new_element

_TOKEN = re.compile(r"(?P<mn>\d+(?:\.\d+)?)|(?P<mi>[^\W\d]+)|(?P<mspace>[\s#]+)|(?P<mo>[^&])")
_SCRIPTS = {
    "sSup": ("msup", "e", "sup"),
    "sSub": ("msub", "e", "sub"),
    "sSubSup": ("msubsup", "e", "sub", "sup"),
    "sPre": ("mmultiscripts", "e", "sub", "sup"),
    "limLow": ("munder", "e", "lim"),
    "limUpp": ("mover", "e", "lim"),
}


class WordMath:
    def __init__(self, styles: WordStyles, inherited: Formatting) -> None:
        self._styles, self._inherited = styles, inherited

    def row(self, parent: Element | None, tag: str = "mrow") -> Element:
        nodes = self._children(parent) if parent is not None else []
        return nodes[0] if tag == "mrow" and len(nodes) == 1 else new_element(tag, *nodes)

    def _children(self, parent: Element) -> list[Element]:
        seen = (each for each in parent if each.tag not in UNSEEN and not each.tag.endswith("Pr"))
        return [node for each in seen for node in self._converted(each)]

    def _converted(self, element: Element) -> list[Element]:
        def part(name: str) -> Element:
            return self.row(element.find(name))

        def setting(name: str, default: str = "") -> str:
            found = element.find(f"{element.tag}Pr/{name}")
            return default if found is None else attribute(found, default="on")

        if element.find(f"{element.tag}Pr/ctrlPr/del") is not None:
            return self._children(element)
        match element.tag:
            case "r":
                return self._tokens(element)
            case name if name in _SCRIPTS:
                return [new_element(_SCRIPTS[name][0], *map(part, _SCRIPTS[name][1:]))]
            case "f":
                fraction = new_element("mfrac", part("num"), part("den"))
                if setting("type") == "noBar":
                    fraction.set("linethickness", "0")
                return [fraction]
            case "rad" if any(part("deg").itertext()):
                return [new_element("mroot", part("e"), part("deg"))]
            case "rad":
                return [new_element("msqrt", part("e"))]
            case "d":
                nodes = [new_element("mo", text=setting("begChr", "("))]
                for item in element.iterfind("e"):
                    nodes += [*self._children(item), new_element("mo", text=setting("sepChr", "|"))]
                return [
                    new_element("mrow", *nodes[:-1], new_element("mo", text=setting("endChr", ")")))
                ]
            case "nary":
                sign = new_element("mo", text=setting("chr", "∫"))
                return [new_element("munderover", sign, part("sub"), part("sup")), part("e")]
            case "func":
                return [part("fName"), new_element("mo", text="\u2061"), part("e")]
            case "acc":
                return [
                    new_element("mover", part("e"), new_element("mo", text=setting("chr", "^")))
                ]
            case "bar" if setting("pos") == "top":
                return [new_element("mover", part("e"), new_element("mo", text="‾"))]
            case "m":
                rows = (
                    [self.row(e, "mtd") for e in row.iterfind("e")]
                    for row in element.iterfind("mr")
                )
                return [new_element("mtable", *(new_element("mtr", *cells) for cells in rows))]
            case "eqArr":
                lines = (
                    new_element("mtr", self.row(line, "mtd")) for line in element.iterfind("e")
                )
                return [new_element("mtable", *lines)]
            case "phant" if not is_on({"show": setting("show", "on")}, "show"):
                return []
        return self._children(element)

    def _tokens(self, run: Element) -> list[Element]:
        formatting = self._inherited
        for properties in run.iter("rPr"):
            formatting = self._styles.applied(properties, formatting)
        if is_hidden(formatting) or run.find("del") is not None:
            return []
        text = "".join(each.text or "" for each in run.iter("t"))
        if run.find("rPr/nor") is not None:
            return [new_element("mtext", text=text)]
        return [
            new_element("mtext", text=APART if "#" in found[0] else found[0])  # a label follows #
            if found.lastgroup == "mspace"
            else new_element(found.lastgroup or "", text=found[0])
            for found in _TOKEN.finditer(text)
        ]
