"""The kinds of HTML element."""

import re
from collections.abc import Callable

Ending = Callable[[], object] | None

HEADINGS = {f"h{level}": level for level in range(1, 7)}
BLOCKS = frozenset(
    {*HEADINGS, "p", "div", "li", "ol", "ul", "caption", "pre", "blockquote", "section", "article"}
    | {"aside", "header", "footer", "nav", "main", "figure", "figcaption", "details", "summary"}
    | {"hr", "body", "center", "address", "fieldset", "legend", "option"}
)
TABULAR = frozenset({"table", "thead", "tbody", "tfoot", "tr", "td", "th", "dl", "dt", "dd"})
INLINE = frozenset(
    {"span", "sup", "sub", "a", "b", "i", "s", "u", "q", "em", "strong", "small", "big", "font"}
    | {"code", "kbd", "tt", "var", "cite", "abbr", "mark", "del", "ins", "strike", "label"}
)
VOID = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source"}
    | {"track", "wbr"}
)
# End tags may be left out: what each element ends, and what it looks no further than.
IMPLIED_ENDS = {
    "p": ({"p"}, BLOCKS | TABULAR),
    "li": ({"li"}, {"ol", "ul"}),
    "tr": ({"tr"}, {"table"}),
    **dict.fromkeys(("td", "th"), ({"td", "th"}, {"tr", "table"})),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl"})),
}
# Only known names, since prose has <eos> and a<b.
TAG = (
    rf"</?(?i:{'|'.join(sorted(BLOCKS | TABULAR | INLINE | VOID))}|colgroup|iframe|video)"
    r"""(?:\s++[\w:.-]++(?:\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++))?)*+\s*+/?>"""
)
_LANGUAGE = re.compile(
    r"\b(?:lang(?:uage)?-|highlight-|src-|sourceCode +)(?!(?:text|plain\w*|none|output)\b)\w"
)


class Tag:
    """An open element. `ending` is what to do when it closes."""

    __slots__ = ("attributes", "ending", "is_raised", "kinds", "name", "names")

    def __init__(self, name: str, attributes: dict[str, str]) -> None:
        self.name, self.attributes = name, attributes
        self.ending: Ending = None
        self.is_raised = False
        self.kinds, self.names = "", {name}  # `names` are those by which CSS selects it
        if attributes:
            self.kinds = " ".join(map(self.get, ("class", "role", "epub:type", "data-type")))
            self.names |= {
                f"#{self.get('id')}",
                *(f".{each}" for each in self.get("class").split()),
                *(
                    f"[{key}{end}]"
                    for key, value in attributes.items()
                    for end in ("", f"={value}")
                ),
            }

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def span(self, attribute: str) -> int:
        return int(found[0]) if (found := re.search(r"\d{1,6}", self.get(attribute))) else 1

    @property
    def names_language(self) -> bool:
        named = any(map(self.get, ("data-code-language", "data-language", "data-lang")))
        return named or bool(_LANGUAGE.search(self.kinds))
