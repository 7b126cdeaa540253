"""Splits a file into TeX's tokens, a line at a time. A run of plain text is one token."""

import re
from collections.abc import Iterable, Iterator

from companion.check.manuscript.text import Place

Lexeme = tuple[str, Place]

PAR = "\\par"
# What is typed verbatim is one token, which begins with one of these. No source holds a NUL.
LITERAL = "\0"
INLINE, LINE, CODE, HIDDEN = (LITERAL + kind for kind in "ilch")
RUN = 100  # characters in a token, roughly, so that a count of tokens bounds the memory
SPECIAL = "\\{}$&#[]~" + LITERAL

_TOKEN = re.compile(
    r"(\\[a-zA-Z@]{1,100}+) *+|%.*"
    r"|([^\\{}$&#\[\]~%]{1,100}+[^\\{}$&#\[\]~% ]{0,40}+|\\.|#++[1-9]?|.)"
)
_VERBATIM = re.compile(
    r"\\(?:(?:[vV]erb|lstinline|mintinline)(?![a-zA-Z@])\*?(?:\[[^\]]{0,200}\])?"
    r"(?:(?<=mintinline)\{\w+\})?"
    r"(?:\{(?P<braced>[^{}#]{0,500})\}|(?P<mark>[^\s{}\\])(?P<marked>.{0,500}?)(?P=mark))"
    r"|(?P<link>url|href|nolinkurl) *\{(?P<address>[^{}\\]{0,2000}%[^{}\\]{0,2000})\}"
    r"|begin *\{(?P<environment>[^{}]{1,50})\}"
    r"|.)|%.*"
)
_MAY_BE_VERBATIM = re.compile(r"\\(?:[vV]erb|lstinline|mintinline|url|href|nolinkurl|begin)")
_OPTIONS = re.compile(r"\s*(\[.*\])?(?:\{.*\})?\s*")
_CAPTION = re.compile(r"\b(?:caption|title) *= *(\{(?:[^{}]|\{[^{}]*\})*+\}|[^,\]]*)")
_CHUNK = re.compile(r"<<.*>>=\s*")
_CHUNK_END = re.compile(r"^\s*@\s*(?:%.*)?$")


class PlaceOfUse(Place):
    """That of a token from a macro's body, which was not typed where it is shown."""

    __slots__ = ()


def is_typed_there(token: Lexeme) -> bool:
    return not isinstance(token[1], PlaceOfUse)


def split(text: str, place: Place) -> list[Lexeme]:
    return [(word or other, place) for word, other in _TOKEN.findall(text) if word or other]


def caption_among(options: str, place: Place) -> list[Lexeme]:
    """That of a listing."""
    found = _CAPTION.search(options)
    return split(f"\\caption{{{found[1]}}}", place) if found else []


def is_plain(text: str) -> bool:
    return text[0] not in SPECIAL


def is_word(text: str) -> bool:
    """Is it a command with a name, such as \\alpha?"""
    return text[0] == "\\" and (text[-1].isalpha() or text[-1] == "@")


def typed(tokens: Iterable[Lexeme]) -> str:
    return "".join(
        text[2:] if text[0] == LITERAL else text + " " * is_word(text) for text, _ in tokens
    )


class Lines(Iterator[list[Lexeme]]):
    """`verbatim` gives the kind of each verbatim environment, and grows as the book is read."""

    def __init__(self, name: str, source: str, verbatim: dict[str, str]) -> None:
        self._name, self._lines, self._verbatim = name, source.split("\n"), verbatim
        self._number = 0
        self._unclosed: set[re.Pattern[str]] = set()

    def __next__(self) -> list[Lexeme]:
        if self._number >= len(self._lines):
            raise StopIteration
        line = self._lines[self._number].replace("\t", " ").strip(" ") + " "
        self._number += 1
        place = Place(self._name, self._number)
        if line.isspace():
            return [(PAR, place)]
        if line[0] == "<" and _CHUNK.fullmatch(line) and (code := self._block(_CHUNK_END, CODE)):
            return code
        return self._mixed(line, place) if _MAY_BE_VERBATIM.search(line) else split(line, place)

    def _mixed(self, line: str, place: Place) -> list[Lexeme]:
        tokens: list[Lexeme] = []
        done = 0
        for found in _VERBATIM.finditer(line):
            if found["environment"] in self._verbatim:
                if block := self._environment(found["environment"], line[found.end() :], place):
                    return tokens + split(line[done : found.start()], place) + block
            elif found.lastgroup not in (None, "environment"):
                tokens += split(line[done : found.start()], place)
                tokens += [("\\" + found["link"], place)] if found["link"] else []
                tokens.append((INLINE + found[found.lastgroup or 0], place))
                done = found.end()
        return tokens + split(line[done:], place)

    def _environment(self, name: str, rest: str, place: Place) -> list[Lexeme]:
        kind, options = self._verbatim[name], ""
        if found := _OPTIONS.fullmatch(rest):
            options, rest = found[1] or "", ""
        kind = CODE if kind == LINE and "language" in options else kind
        block = self._block(re.compile(rf"\\end *\{{{re.escape(name)}\}}"), kind, rest)
        return block and caption_among(options, place) + block

    def _block(self, ending: re.Pattern[str], kind: str, first: str = "") -> list[Lexeme]:
        """From `first`, the rest of the current line, up to `ending`. Empty if that never comes."""
        tokens = [(PAR, Place(self._name, self._number))]
        for number in range(self._number, 0 if ending in self._unclosed else len(self._lines) + 1):
            line = first if number == self._number else self._lines[number - 1]
            end, place = ending.search(line), Place(self._name, number)
            tokens.append((kind + line[: end.start() if end else None], place))
            if end:
                self._lines[number - 1], self._number = line[end.end() :], number - 1
                return [*tokens, (PAR, place)]
        self._unclosed.add(ending)
        return []
