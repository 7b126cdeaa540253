"""The blocks of Markdown: paragraphs, headings, lists, quotations and footnotes."""

import re
from collections.abc import Callable

from companion.check.manuscript.limits import MAX_DEPTH
from companion.check.manuscript.markdown import fences, syntax, tables
from companion.check.manuscript.markdown.surroundings import Surroundings
from companion.check.manuscript.text import Place

MAX_EQUATION_LINES = 200
_QUOTE = re.compile(r"(?: *> ?)+")
_ITEM = re.compile(r" *(?:(?P<bullet>[-*+:~])|(?P<number>\d{1,3}|#)[.)])[ \xa0]+(?:\[[ xX]\] )?")
_HEADING = re.compile(r" *(#{1,6})(?:[ \xa0]+|$)")
_UNDERLINE = re.compile(r" {0,3}(?:(=)=+|--+) *")
_NOTE = re.compile(r" *\[\^([^\s\[\]]+)\]: *")
_FENCE = re.compile(r" *(?:(`{3,}+)(?=[^`]*$)|(~{3,}+)|(:{3,}+)(?= *\{[\w:-]+\}))(.*)")
_DIVISION = re.compile(r" *:::+(.*)")
_INCLUDE = re.compile(r" *\{\{(?:< *include +(.+?) *>|#include +([^\s:]+)\S* *)\}\} *")
_UNSEEN = re.compile(
    r" *(?:([-*_])(?: *\1){2,}+|\+\+\+.*|\([^\s()]+\)=|:\w+_tab:(?:`[^`]*`)?"
    r"""|\[[^\[\]]+\]: +\S*[/#.][^\s\d]\S*(?: +["'(].*)?) *"""
)
_OPENER = re.compile(
    r"`[^`]*+`|\\[\\$]|(\$\$|\\\[|<!--)"
    rf"|\\begin(\{{{syntax.MATH_ENVIRONMENT}\}})|<({syntax.WHOLE_TAGS})[\s>]"
)
_CLOSERS = {"$$": "$$", "\\[": "\\]", "<!--": "-->"}


class Blocks:
    """Writes `lines`, of which the first is at `place`."""

    def __init__(self, page: Surroundings, lines: list[str], place: Place) -> None:
        self.page, self.lines, self.place = page, lines, place
        self.indents: list[int] = []  # of the text of each open list item
        self._absent: set[str] = set()  # closers that none of the remaining lines has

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
        if _UNSEEN.fullmatch(line):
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
        if not line.strip() or tables.begins_pipe_table(self.lines, at):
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
            column = found.end()
            if not found.lastindex:
                continue
            closer = _CLOSERS.get(found[1]) or (
                f"\\end{found[2]}" if found[2] else f"</{found[3]}>"
            )
            is_equation = found[0][0] != "<"
            opens_line = not self.lines[at][: found.start()].strip()
            stop = at + MAX_EQUATION_LINES if is_equation else len(self.lines)
            for number in (
                range(at, min(stop, len(self.lines))) if closer not in self._absent else ()
            ):
                line = self.lines[number]
                if (position := line.find(closer, column if number == at else 0)) >= 0:
                    at, column = number, position + len(closer)
                    break
                if is_equation and (_FENCE.match(line) or not (opens_line or line.strip())):
                    break
            else:
                self._absent |= set() if is_equation else {closer}
        return at


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
