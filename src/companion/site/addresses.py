"""Which files of `static/` a page, a style sheet, a script or a picture refers to."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from html.parser import HTMLParser
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urljoin, urlsplit

STATIC = "/static/0000000000000000"  # stands for the folder, whose name depends on what we find
_ADDRESS_ATTRIBUTES = ("href", "xlink:href", "src", "poster", "data")
_STRING = r""" "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' """
_FLAGS = re.DOTALL | re.VERBOSE

_MARKUP = re.compile(
    r"""
      (?P<comment> <!(?=--) .*? (?:--!?>|\Z) )
    | <(?P<raw> script|style|textarea|title )\b .*? </(?P=raw)
    | <[a-z] (?: =\s*"[^"]*" | =\s*'[^']*' | [^>] )*+ >
    """,
    _FLAGS | re.IGNORECASE,
)
_CSS = re.compile(
    rf"""
      /\* .*? (?:\*/|\Z)
    | \burl\( \s* (?P<bare> (?:\\.|[^"'()\\])* ) \)
    | (?P<url> \burl\( \s* )? (?P<string> {_STRING} )
    | (?P<opens> @import | image-set\( ) | (?P<closes> [;{{}}] )
    """,
    _FLAGS | re.IGNORECASE,
)
_SCRIPT = re.compile(
    rf"""
      //[^\n]* | /\* .*? (?:\*/|\Z)
    # A regular expression, which may hold quotes.
    | (?: [(,=:[!&|?;>] | \breturn ) \s* /(?![/*]) (?: \\. | \[(?:\\.|[^]\\\n])*\] | [^/\\[\n] )+ /
    | (?P<imports> \b(?: from | import | importScripts | import\.meta\.resolve ) [\s(]* )?
      (?P<string> {_STRING} | `(?:\\.|[^`\\])*` )
      (?P<based> \s*,\s* (?: import\.meta\.url | document\.currentScript ) )?
    """,
    _FLAGS,
)
_CSS_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|(.))")
_SCRIPT_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")


def from_page(html: str) -> set[str]:
    """The page has to give the folder's address as `STATIC`."""
    return _resolve(_in_markup(html), "/page/")


def from_file(name: str, data: bytes) -> set[str]:
    """`name` is the file's own path in the folder."""
    finder = _FINDERS.get(PurePosixPath(name).suffix.lower())
    addresses = finder(data.decode(errors="replace")) if finder else ()
    return _resolve(addresses, f"{STATIC}/{quote(name)}")


def without_comments(html: str) -> str:
    if "<!--" not in html:
        return html
    return _MARKUP.sub(lambda found: "" if found["comment"] else found[0], html)


def _resolve(addresses: Iterable[str], base: str) -> set[str]:
    names = set()
    for address in addresses:
        with suppress(ValueError):  # it is no address
            url = urlsplit(urljoin(base, address.strip().replace("\\", "/")))
            if not url.scheme and not url.netloc and url.path.startswith(f"{STATIC}/"):
                names.add(unquote(url.path.removeprefix(f"{STATIC}/")))
    return names


def _in_css(text: str) -> Iterator[str]:
    strings_count = False
    for found in _CSS.finditer(text):
        if found["opens"] or found["closes"]:
            strings_count = bool(found["opens"])
        elif found["bare"]:
            yield _unescaped(found["bare"], _CSS_ESCAPE)
        elif found["string"] and (found["url"] or strings_count):
            yield _unescaped(found["string"][1:-1], _CSS_ESCAPE)


def _in_script(text: str) -> Iterator[str]:
    """Any other string may be a mere word, or an address that is relative to the page."""
    for found in _SCRIPT.finditer(text):
        string = _unescaped((found["string"] or "")[1:-1], _SCRIPT_ESCAPE)
        if found["imports"] or found["based"] or string.startswith(("./", "../", STATIC)):
            yield string


def _unescaped(text: str, escape: re.Pattern[str]) -> str:
    return escape.sub(lambda found: found[2] or chr(min(int(found[1], 16), sys.maxunicode)), text)


def _in_markup(text: str) -> list[str]:
    parser = _AddressParser()
    parser.feed(without_comments(text))
    parser.close()
    return parser.addresses


class _AddressParser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[str] = []
        self._inside = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._inside = tag
        for name, value in ((name, value) for name, value in attrs if value):
            if name.endswith("srcset"):
                self.addresses += re.findall(r"([^\s,]\S*?)(?:,?$|,\s+|\s[^,]*,?)", value)
            elif name == "style" or value.startswith("url("):
                self.addresses += _in_css(value)
            elif value.count(STATIC) == 1 and not value.startswith(("{", "[")):
                self.addresses.append(value[value.index(STATIC) :])  # after the book's URL, say
            elif name in _ADDRESS_ATTRIBUTES:
                self.addresses.append(value)
            else:
                self.addresses += (each for each in _in_script(value) if STATIC in each)

    def handle_endtag(self, tag: str) -> None:
        self._inside = ""

    def handle_data(self, data: str) -> None:
        if self._inside in ("style", "script"):
            self.addresses += _in_css(data) if self._inside == "style" else _in_script(data)
        else:  # a template's block may be an attribute's value in another
            self.addresses += re.findall(rf"{STATIC}\S*", data)

    def handle_pi(self, data: str) -> None:
        self.addresses += re.findall(r"""^xml-stylesheet\s.*?\bhref=["']([^"']*)""", data)


_FINDERS: dict[str, Callable[[str], Iterable[str]]] = {
    ".css": _in_css,
    ".js": _in_script,
    ".mjs": _in_script,
    ".svg": _in_markup,
    ".html": _in_markup,
}
