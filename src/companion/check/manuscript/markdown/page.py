"""One Markdown file, or the cells of one notebook."""

import re
from collections.abc import Callable

from companion.check.manuscript.html.reader import HtmlReader
from companion.check.manuscript.layers import Layers
from companion.check.manuscript.limits import MAX_DEPTH
from companion.check.manuscript.markdown.blocks import Blocks
from companion.check.manuscript.markdown.fences import write_fields
from companion.check.manuscript.markdown.inline import Paragraph
from companion.check.manuscript.text import Place, Writer

Include = Callable[[str, Place, bool], Writer]  # reads the files that a name stands for
_FRONT_MATTER = re.compile(r"(\s*)--- *\n([\w#\"'-][^\n]*+(?:\n.*+)*?)\n(?:---|\.\.\.) *(?=\n|$)")
_MYST = re.compile(
    r"^(?: *format_name: myst|\([\w:-]+\)=$"
    r"|[`:]{3,}+\{(?:code-cell|note|figure|math|admonition)\})",
    re.MULTILINE,
)


class MarkdownFile:
    def __init__(self, name: str, include: Include) -> None:
        self.html = HtmlReader(Layers(name))
        self.is_myst = False
        self._include = include
        self._depth = 0
        self._is_begun = False

    def write(self, source: str, place: Place) -> None:
        source = source.expandtabs(4)
        self.is_myst = self.is_myst or bool(_MYST.search(source))
        front, self._is_begun = None if self._is_begun else _FRONT_MATTER.match(source), True
        if front and re.search(r"(?m)^[\w-]+:", front[2]):
            write_fields(self, front[2].split("\n"), place.below(front[1].count("\n") + 1))
            source, place = source[front.end() :], place.below(front[0].count("\n"))
        self.blocks(source.split("\n"), place)

    def finish(self, writer: Writer) -> None:
        self.html.end_file()
        self.html.layers.finish(writer)

    def paragraph(self, text: str, place: Place, level: int = 0) -> None:
        if level:
            self.html.layers.flow.begin_heading(level)
        Paragraph(self.html, text.strip(" "), place).write()
        self.html.end_inline_elements()
        self.html.layers.flow.end_paragraph()

    def blocks(self, lines: list[str], place: Place) -> None:
        self._depth += 1
        if self._depth < MAX_DEPTH:
            Blocks(self, lines, place).write()
        else:
            self.paragraph("\n".join(lines), place)
        self._depth -= 1

    def include(self, name: str, place: Place, again: bool = True) -> None:
        self.html.layers.flow.end_paragraph()
        self.html.layers.flow.append(self._include(name, place, again))
