"""What CSS does to the reading of text: it hides, strikes out, raises, lowers or parts it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

from companion.check.manuscript.html.tags import INLINE, Tag
from companion.check.manuscript.limits import MAX_DEPTH, require_few

Load = Callable[[str], bytes | None]  # a sheet by its address, if it is there
Declarations = dict[tuple[bool, str], str]  # by importance and property

MAX_CSS = 2_000_000
MIN_SHIFT = 0.15  # em; less only nudges text into line
_EMS = {"em": 1, "rem": 1, "ex": 0.5, "%": 0.01, "px": 1 / 16, "pt": 1 / 12}
_RELEVANT = re.compile(
    "display|float|visibility|text-decoration(-line)?|vertical-align|position|top|bottom|font-size"
    "|font-variant-position|transform|content"
)
_EMBEDDED = re.compile(r"(?<=base64,)[\w+/=]+")  # fonts and pictures
_BEFORE = ":before"
_COMPOUND = re.compile(r"(?:[\w-]+|\*)?(?:[.#][\w-]+|\[[\w:-]+(?:=[\w-]+)?\])*(?::before)?")


class Look(Enum):
    PLAIN, HIDDEN, RAISED, LOWERED, APART = range(5)


_BY_TAG = dict.fromkeys(("del", "s", "strike"), Look.HIDDEN) | {
    "sup": Look.RAISED,
    "sub": Look.LOWERED,
}


class StyleRule(NamedTuple):
    """`steps` are the selector's parts: each a set of names such as p, .note and #a, or {">"}."""

    rank: tuple[int, ...]
    steps: list[frozenset[str]]
    declarations: Declarations


class Styles:
    def __init__(self, load: Load) -> None:
        self._load = load
        self._loaded: set[str] = set()
        self._rules: defaultdict[str, list[StyleRule]] = defaultdict(list)
        self._count = self._size = 0

    def link(self, address: str) -> bool:
        """False if it should be beside the text, and is not. Nothing is fetched from the web."""
        address = re.split("[?#]", address)[0]
        if (
            address in self._loaded
            or len(self._loaded) > MAX_DEPTH
            or re.match(r"\w+:|/|.*%00", address)
        ):
            return True
        self._loaded.add(address)
        if sheet := self._load(address):
            from tinycss2.bytes import decode_stylesheet_bytes

            self.add(decode_stylesheet_bytes(sheet)[0], address[: address.rfind("/") + 1])
        return sheet is not None

    def add(self, sheet: str, folder: str = "") -> None:
        sheet = _EMBEDDED.sub("", sheet)
        self._size += len(sheet)
        require_few(self._size, MAX_CSS, "characters of CSS")
        imports, rules = _parsed(sheet)
        for address in imports:
            self.link(address if ":" in address else folder + address)
        for rule in rules:
            self._count += 1
            rarest = min(rule.steps[-1], default="")  # "#" and "." sort before letters
            if _BEFORE in rule.steps[-1]:
                rarest = _BEFORE
                rule = rule._replace(steps=[*rule.steps[:-1], rule.steps[-1] - {_BEFORE}])
            self._rules[rarest].append(rule._replace(rank=(*rule.rank, self._count)))

    def _declared(self, keys: Iterable[str], tag: Tag, ancestors: Sequence[Tag]) -> Declarations:
        declared: Declarations = {}
        rules = [rule for key in keys for rule in self._rules.get(key, ())] if self._rules else []
        for rule in sorted(rules, key=lambda rule: rule.rank):
            if _selects(rule.steps, [*ancestors[-MAX_DEPTH:], tag]):
                declared |= rule.declarations
        return declared

    def sign_before(self, tag: Tag, ancestors: Sequence[Tag]) -> str:
        """A minus that ::before puts at the start of a word or cell."""
        if _BEFORE not in self._rules or tag.name not in (*INLINE, "td"):
            return ""
        content = self._declared([_BEFORE], tag, ancestors).get((False, "content"), "")
        return "−" if content.strip("\"'") in ("-", "−", "–") else ""

    def look(self, tag: Tag, ancestors: Sequence[Tag]) -> Look:
        if "hidden" in tag.attributes:
            return Look.HIDDEN
        declared = self._declared(("", *tag.names), tag, ancestors)
        if style := tag.attributes.get("style"):
            declared |= _declarations(style)
        look = Look.PLAIN
        if declared:
            look = _look({name: value for (_, name), value in sorted(declared.items())})
        is_shown = look is Look.PLAIN or (look is not Look.HIDDEN and tag.name not in INLINE)
        return _BY_TAG.get(tag.name, Look.PLAIN) if is_shown else look


def _selects(steps: list[frozenset[str]], path: list[Tag]) -> bool:
    """Takes the nearest ancestor that fits each step."""
    at, is_child = len(path), True
    for step in reversed(steps):
        if ">" in step:
            is_child = True
            continue
        candidates = range(at - 1, -1, -1)[: 1 if is_child else None]
        at, is_child = next((n for n in candidates if step <= path[n].names), -1), False
        if at < 0:
            return False
    return True


def _look(style: dict[str, str]) -> Look:
    lines = style.get("text-decoration", "") + style.get("text-decoration-line", "")
    is_hidden = style.get("display") == "none" or style.get("visibility") == "hidden"
    if is_hidden or "line-through" in lines:
        return Look.HIDDEN
    align, size = style.get("vertical-align", ""), style.get("font-size", "")
    rise = {"super": 1, "sub": -1}.get(style.get("font-variant-position", align)) or _ems(align)
    if moved := re.search(r"translate(?:y\(|\([^,]*,) *([^)]*)", style.get("transform", "")):
        rise -= _ems(moved[1])
    if 0 < _ems(size) < 0.9 or "small" in size:
        rise += align.endswith("top") - align.endswith("bottom")
    if style.get("position") == "relative":
        rise += _ems(style.get("bottom", "")) - _ems(style.get("top", ""))
    if abs(rise) >= MIN_SHIFT:
        return Look.RAISED if rise > 0 else Look.LOWERED
    is_apart = style.get("float") in ("left", "right") or style.get("display") == "block"
    return Look.APART if is_apart else Look.PLAIN


def _ems(length: str) -> float:
    found = re.fullmatch(r"([-+]?(?:\d++\.?\d*+|\.\d++))(\D+)", length)
    return float(found[1]) * _EMS.get(found[2], 0) if found else 0


@lru_cache(maxsize=1024)
def _declarations(source: str) -> Declarations:
    import tinycss2

    return {
        (each.important, each.lower_name): _source(each.value).lower()
        for each in tinycss2.parse_blocks_contents(source, skip_comments=True)
        if each.type == "declaration" and _RELEVANT.fullmatch(each.lower_name)
    }


@lru_cache(maxsize=16)  # every file of a book links the same sheets
def _parsed(sheet: str) -> tuple[list[str], list[StyleRule]]:
    """The addresses that it imports, and its rules."""
    import tinycss2

    nodes = tinycss2.parse_stylesheet(sheet, skip_comments=True)
    imports: list[str] = []
    rules: list[StyleRule] = []
    for node in nodes:
        if node.type == "qualified-rule":
            rules += _rules(node)
        elif node.type == "at-rule" and node.lower_at_keyword == "import":
            imports += re.findall(r"""^(?:url\()?["']?([^"'()]+)["')]*$""", _source(node.prelude))
        elif node.type == "at-rule" and _source(node.prelude) in ("all", "screen"):
            nodes += tinycss2.parse_rule_list(node.content or [], skip_comments=True)
    return imports, rules


def _rules(node: Any) -> Iterator[StyleRule]:
    """A selector that needs more than names, attributes and ancestry is passed over."""
    declarations = _declarations(_source(node.content))
    for selector in _source(node.prelude).split(",") if declarations else ():
        parts = re.sub(r"""["']|:(?=:)""", "", selector).replace(">", " > ").split()
        if parts and all(part == ">" or _COMPOUND.fullmatch(part) for part in parts):
            steps = [frozenset(re.findall(r"\[.*?\]|[.#:]?[\w>-]+", part)) for part in parts]
            rank = selector.count("#"), selector.count("."), sum(p[0].isalpha() for p in parts)
            yield StyleRule(rank, steps, declarations)


def _source(tokens: list[Any]) -> str:
    return "".join(token.serialize() for token in tokens).strip()
