"""The blocks of Markdown: paragraphs, headings, lists, quotations and footnotes."""

import re
from collections.abc import Callable

from companion.check.manuscript.limits import MAX_DEPTH
from companion.check.manuscript.markdown import fences, syntax, tables
from companion.check.manuscript.markdown.surroundings import Surroundings
from companion.check.manuscript.text import Place

MAX_EQUATION_LINES = 200
_QUOTE = re.compile(r"(?: *+> ?)++")
_ITEM = re.compile(r" *(?:(?P<bullet>[-*+:~])|(?P<number>\d{1,3}|#)[.)])[ \xa0]+(?:\[[ xX]\] )?")
_HEADING = re.compile(r" *(#{1,6})(?:[ \xa0]+|$)")
_UNDERLINE = re.compile(r" {0,3}(?:(=)=+|--+) *")
_NOTE = re.compile(r" *\[\^([^\s\[\]]+)\]: *")
# knitr lets a chunk's options hold backticks, which CommonMark does not.
_FENCE = re.compile(r" *(?:(`{3,}+)(?=[^`]*$| *\{.*\} *$)|(~{3,}+)|(:{3,}+)(?= *\{[\w:-]+\}))(.*)")
_DIVISION = re.compile(r" *:::+(.*)")
_INCLUDE = re.compile(r" *\{\{(?:< *include +(.+?) *>|#include +([^\s:]+)\S* *)\}\} *")
_UNSEEN = re.compile(
    r" *(?:([-*_])(?: *\1){2,}+|\+\+\+.*|\([^\s()]+\)=|:\w+_tab:(?:`[^`]*`)?"
    r"""|\[[^\[\]]+\]: +\S*[/#.][^\s\d]\S*(?: +["'(].*)?) *"""
)
_OPENER = re.compile(
    r"`[^`]*+`|\\[\\$]|\$[^$]++\$|(\$\$|\\\[|<!--|\$(?=[^\s\d]|.*\\))"
    rf"|\\begin(\{{{syntax.MATH_ENVIRONMENT}\}})|<({syntax.WHOLE_TAGS})[\s>]"
)
_CLOSERS = {"$$": "$$", "$": "$", "\\[": "\\]", "<!--": "-->"}


class Blocks:
    """Writes `lines`, of which the first is at `place`."""

    def __init__(self, page: Surroundings, lines: list[str], place: Place) -> None:
        self.page, self.lines, self.place = page, lines, place
        self.indents: list[int] = []  # of the text of each open list item
        self._searched: dict[str, int] = {}  # the line up to which each closer is absent

    def write(self) -> None:
        at = 0
        while at < len(self.lines):
            at = self._block(at) if self.lines[at].strip() else at + 1

    def _block(self, at: int) -> int:
        """Writes the block that begins in this line, and gives the line after it."""
        line, place = self.lines[at], self.place.below(at)
        while self.indents and _indent(line) < self.indents[-1]:
            self.indents.pop()
        if (end := tables.write_table(self.page, self.lines, at, place)) > at:
            return end
        if _UNSEEN.fullmatch(line) or self._is_comment(line):
            return at + 1
        while len(self.indents) < MAX_DEPTH and (item := _ITEM.match(line)):
            self.indents.append(item.end())
            self.lines[at] = line = " " * item.end() + line[item.end() :]
        if fence := _FENCE.match(line):
            return self._fence(at, fence)
        if _QUOTE.match(line):
            end = self._end(at, lambda each: not _QUOTE.match(each))
            self.page.blocks([_QUOTE.sub("", each, 1) for each in self.lines[at:end]], place)
            return end
        if note := _NOTE.match(line):
            return self._note(at, note)
        if division := _DIVISION.match(line):
            fences.write_captions(self.page, division[1], place)
        elif include := _INCLUDE.fullmatch(line):
            self.page.include((include[1] or include[2]).strip("\"'"), place)
        elif heading := _HEADING.match(line):
            title = re.sub(r" #+$", "", line[heading.end() :].rstrip())
            self.page.paragraph(title, place, len(heading[1]))
        else:
            return self._paragraph(at)
        return at + 1

    def _is_comment(self, line: str) -> bool:
        return self.page.is_myst and line.startswith("%")

    def _end(self, at: int, is_past: Callable[[str], object]) -> int:
        later = range(at + 1, len(self.lines))
        return next((n for n in later if is_past(self.lines[n])), len(self.lines))

    def _fence(self, at: int, fence: re.Match[str]) -> int:
        sign, indent = fence[1] or fence[2] or fence[3], _indent(fence[0])
        closer = re.compile(rf" {{0,{indent + 3}}}{sign}{sign[0]}*+\s*")
        end = self._end(at, closer.fullmatch)
        body = [each[min(indent, _indent(each)) :] for each in self.lines[at + 1 : end]]
        fences.write_fence(self.page, fence[4].strip(), body, self.place.below(at))
        return end + 1

    def _note(self, at: int, note: re.Match[str]) -> int:
        self.lines[at] = self.lines[at][note.end() :]
        first = self._paragraph_end(at)
        end = self._end(first - 1, lambda each: each.strip() and _indent(each) < 2)
        body = [each[min(4, _indent(each)) :] for each in self.lines[at:end]]
        with self.page.html.aside():
            self.page.blocks(body, self.place.below(at))
        self.page.html.layers.end_note(note[1])
        self.page.html.layers.flow.end_paragraph()
        return end

    def _paragraph(self, at: int) -> int:
        end = self._paragraph_end(at)
        underline = _UNDERLINE.fullmatch(self.lines[end]) if end < len(self.lines) else None
        is_preformatted = _indent(self.lines[at]) >= 4 + max(self.indents, default=0)
        text = ("  \n" if is_preformatted else "\n").join(self.lines[at:end])
        level = 0 if not underline or end > at + 1 else 1 if underline[1] else 2
        self.page.paragraph(text, self.place.below(at), level)
        return end + bool(underline)

    def _paragraph_end(self, at: int) -> int:
        while (at := self._last_line_held(at) + 1) < len(self.lines):
            if self._interrupts(at):
                break
        return at

    def _interrupts(self, at: int) -> bool:
        line = self.lines[at]
        if line[:1].isalpha() and "|" not in line:
            return False
        if not line.strip() or self._is_comment(line) or tables.begins_pipe_table(self.lines, at):
            return True
        if item := _ITEM.match(line):
            if item["bullet"] or (self.indents and _indent(line) < self.indents[-1]):
                return True
            # Otherwise it may be a number that ends a sentence, and was wrapped onto this line.
            is_announced = self.lines[at - 1].rstrip(" *_").endswith((":", ".", "?", "!"))
            return item["number"] == "1" and (is_announced or self._is_followed_by_item(at))
        starts = (_HEADING, _FENCE, _DIVISION, _NOTE, _QUOTE)
        wholes = (_UNDERLINE, _UNSEEN, _INCLUDE)
        return any(each.match(line) for each in starts) or any(
            each.fullmatch(line) for each in wholes
        )

    def _is_followed_by_item(self, at: int) -> bool:
        return any(map(_ITEM.match, self.lines[at + 1 : at + 4]))

    def _last_line_held(self, at: int) -> int:
        """An equation or a comment holds its lines together, whatever they begin with."""
        column = 0
        while found := _OPENER.search(self.lines[at], column):
            closed = self._closing(at, found) if found.lastindex else None
            at, column = closed or (at, found.end())
        return at

    def _closing(self, at: int, opener: re.Match[str]) -> tuple[int, int] | None:
        """The line and column after its closer. Only a displayed equation may hold a blank line."""
        closer = _CLOSERS.get(opener[1]) or (
            f"\\end{opener[2]}" if opener[2] else f"</{opener[3]}>"
        )
        is_equation = opener[0][0] != "<"
        is_display = closer != "$" and opener.start() == _indent(opener.string)
        stop = min(at + MAX_EQUATION_LINES if is_equation else len(self.lines), len(self.lines))
        start = max(at, self._searched.get(closer, 0))
        for number in range(start, stop):
            line = self.lines[number]
            if (position := line.find(closer, opener.end() if number == at else 0)) >= 0:
                return number, position + len(closer)
            if is_equation and ("```" in line or not (is_display or line.strip())):
                break
            self._searched[closer] = number + 1
        return None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
