"""Takes an author's `{# notes #}` and `<!-- notes -->` out of Markdown before anything reads it."""

import re
from bisect import bisect_right

from companion.core.problems import Problem

HOW_TO_COMMENT = r"Write {# a note #} or <!-- a note -->. To print the signs, write \{# or \<!--."

# Not TeX's {#1} or {#f00}, unless it closes as a comment does.
_JINJA = r"\{\#(?:(?!\#*[1-9]|[0-9a-fA-F]{3,8}\})|(?=[^{}]*(?<!\\)\#\}))"
_MARKER = r"(?:[-*+]|\d+[.)])"
_LANDMARK = re.compile(
    rf"""
      (?P<comment> <!-- | {_JINJA} )
    | ^(?P<margin> (?:[ \t>]|{_MARKER}[ \t])* ) (?P<fence> `{{3,}}(?=[^`\n]*$) | ~{{3,}} )
    | (?P<ticks> `+ )
    | \\.
    # A placeholder, whose strings may hold anything.
    | \{{[{{%] (?: "[^"\n]*" | '[^'\n]*' | (?!<!--)[^"'{{}}] )* (?: \}}\}} | (?<=%)\}} )
    """,
    re.MULTILINE | re.VERBOSE,
)
_BRACKETS = {
    "{#": re.compile(rf"(?P<opens>{_JINJA})|#\}}"),
    "<!--": re.compile(r"(?P<opens><!(?=--))|--!?>"),
}
_NEXT_BLOCK = re.compile(rf"\n[ \t>]*(?:\n|\Z|{_MARKER}\s|#+\s|```|~~~|\$\$|\|)")
_NEXT_CELL = re.compile(r"(?<!\\)\||\n")
_NEXT_LINE = re.compile("\n")
_EMPTY_LINE = re.compile(rf"[ \t>]*(?P<item>{_MARKER}[ \t]+)?")
_SPACES = re.compile(r"[ \t\xa0]*")


class Uncommented:
    """`text` is as if the comments had never been typed, so it may have fewer lines."""

    def __init__(self, typed: str) -> None:
        self.text = ""
        # From each of these places in `text` on, the file is so many lines ahead.
        self._places, self._ahead = [0], [0]
        copied = position = 0
        while found := _LANDMARK.search(typed, position):
            if found["comment"]:
                self.text += typed[copied : found.start()]
                copied = position = self._close_gap(typed, _comment_end(typed, found))
                self._places.append(len(self.text))
                self._ahead.append(typed.count("\n", 0, copied) - self.text.count("\n"))
            elif found["fence"]:
                position = _fence_end(typed, found)
            else:
                position = _code_end(typed, found) if found["ticks"] else found.end()
        self.text += typed[copied:]
        self._starts = [0, *(newline.end() for newline in re.finditer("\n", self.text))]

    def line(self, row: int, words: str = "") -> int:
        """The file's line for `words` in a `row` of `text`. Rows count from 0, and lines from 1."""
        if len(self._places) == 1 or row >= len(self._starts):
            return row + 1 + self._ahead[-1]
        start = self._starts[row]
        place = max(start, self.text.find(words.strip(), start, _line_end(self.text, start)))
        return row + 1 + self._ahead[bisect_right(self._places, place) - 1]

    def _close_gap(self, typed: str, end: int) -> int:
        """Where the text resumes after a comment. A blank line would split a paragraph or a list,
        and two spaces left at a line's end would break it."""
        start, after = self.text.rfind("\n") + 1, _past_spaces(typed, end)
        ends_line = typed[after : after + 1] in ("\n", "")
        if not (empty := _EMPTY_LINE.fullmatch(self.text, start)):
            if ends_line or after > end:
                self._cut(len(self.text.rstrip(" \t\xa0")))
            return end
        if not ends_line:
            return after
        following = _past_spaces(typed, min(after + 1, len(typed)))
        if empty["item"] and following - after > len(empty[0]):
            return following  # the item goes on below
        self._cut(start)
        return after + 1

    def _cut(self, length: int) -> None:
        self.text = self.text[:length]
        while self._places[-1] > length:
            del self._places[-1], self._ahead[-1]


def _comment_end(text: str, opening: re.Match[str]) -> int:
    """Comments nest, so a section can be commented out with the notes that are in it."""
    depth = 0
    for bracket in _BRACKETS[opening[0]].finditer(text, opening.start()):
        depth += 1 if bracket["opens"] else -1
        if not depth:
            return bracket.end()
    line = text.count("\n", 0, opening.start()) + 1
    raise Problem(f"this {opening[0]} comment is never closed", HOW_TO_COMMENT, line=line)


def _fence_end(text: str, opening: re.Match[str]) -> int:
    """At its closing fence, or else with the list item or quotation that it is in."""
    fence, margin = opening["fence"], opening["margin"]
    ends = rf"\n[ \t>]{{0,{len(margin) + 3}}}{fence}{fence[0]}*[ \t]*$|\Z"
    if ">" in margin:
        ends += r"|(?=\n(?![ \t]*>))"
    elif margin.strip() or len(margin) > 3:
        ends += r"|(?=\n\S)"
    return next(re.compile(ends, re.MULTILINE).finditer(text, opening.end())).end()


def _code_end(text: str, opening: re.Match[str]) -> int:
    """Backticks are plain text unless as many follow within the same block."""
    start = opening.end()
    before = text[text.rfind("\n", 0, start) + 1 : start].lstrip()
    borders = _NEXT_CELL if before[0] == "|" else _NEXT_LINE if before[0] == "#" else _NEXT_BLOCK
    border = borders.search(text, start)
    partner = re.compile(f"(?<!`){opening[0]}(?!`)")
    closing = partner.search(text, start, border.start() if border else len(text))
    return closing.end() if closing else start


def _past_spaces(text: str, start: int) -> int:
    spaces = _SPACES.match(text, start)
    return spaces.end() if spaces else start


def _line_end(text: str, start: int) -> int:
    end = text.find("\n", start)
    return len(text) if end < 0 else end
