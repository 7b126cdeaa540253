"""The markup inside a paragraph of Markdown."""

import re
from html import unescape

from companion.check.manuscript import tex
from companion.check.manuscript.flow import PICTURE
from companion.check.manuscript.html.reader import HtmlReader
from companion.check.manuscript.html.tags import TAG
from companion.check.manuscript.limits import MAX_DEPTH
from companion.check.manuscript.markdown import syntax
from companion.check.manuscript.text import Place
from companion.core.reading.keys import ILLEGIBLE

COMPUTED = "computed when the book is made"
_MARKUP = re.compile(
    r"(?=[\\$`:{(<!\[^~*_&@]|  \n)(?:"
    + "|".join(
        f"(?P<{name}>{pattern})"
        for name, pattern in {
            "equation": syntax.EQUATION,
            "role": r"(?:(?<!\w):(?P<rst>[\w:-]{1,30}):|\{(?P<myst>[\w:-]{1,30})\})"
            r"`(?P<argument>[^`]++)`",
            "code": syntax.CODE,
            "computed": r"\{\{<\s*(?:var|meta|env|embed)\s[^<>]*+>\}\}|\{\{ *[\w.]++ *\}\}",
            "html": rf"{syntax.WHOLE_ELEMENT}|{TAG}",
            "call": r"\[\^(?P<label>[^\s\[\]]++)\]",
            "note": rf"\^\[(?P<remark>{syntax.BRACKETED})\]",
            "image": syntax.IMAGE,
            "link": rf"\[(?P<words>{syntax.BRACKETED})\](?:{syntax.TARGET}|{syntax.ATTRIBUTES})",
            "reference": syntax.REFERENCE,
            "unseen": rf"{syntax.ATTRIBUTES}|{syntax.UNSEEN}",
            "line_end": r"\\\n|  \n",
            "escape": r"\\[ !-/:-@\[-`{-~]|&#?\w{1,30};",
            "script": r"\^[^\s^]{1,30}\^(?![\w(])|(?<!~)~[^\s~]{1,30}~(?![\d~])",
            "struck": r"~~(?=\S)(?:[^~]|~(?!~))++(?<=\S)~~",
            "emphasis": r"\*++|_++",
        }.items()
    )
    + ")"
)
_CLOSERS = {"*": re.compile(r"(?<=[^\s*])\*"), "_": re.compile(r"(?<=[^\s_])_++(?![^\W_])")}
_FIGURES = re.compile(rf"(?:\s*+(?:{syntax.IMAGE}|{syntax.ATTRIBUTES}|:\w+:`[^`]*+`))*+\s*")
_EXECUTED = re.compile(r"`(?:r|\{\w+\})\s[^`]++`")
_EQUATION_LABEL = re.compile(r"\(\\?#eq:[^()]*\)")


class Paragraph:
    """Writes `text`, which begins at `place`. Each kind of markup has a method of its name."""

    def __init__(self, html: HtmlReader, text: str, place: Place, depth: int = 0) -> None:
        self.reader, self.layers = html, html.layers
        self.text, self.place, self.depth = text, place, depth
        self._open = dict.fromkeys(_CLOSERS, 0)
        self._closer_at = dict.fromkeys(_CLOSERS, 0)
        self._is_figure: bool | None = None

    def write(self) -> None:
        done = 0
        for found in _MARKUP.finditer(self.text) if self.depth < MAX_DEPTH else ():
            self._literal(self.text[done : found.start()])
            self._advance(self.text[done : found.start()])
            getattr(self, f"_{found.lastgroup}")(found)
            self._advance(found[0])
            done = found.end()
        self._literal(self.text[done:])

    def _advance(self, passed: str) -> None:
        self.place = self.place.below(passed.count("\n"))

    def _literal(self, text: str) -> None:
        self.layers.flow.words(text, self.place)

    def _inner(self, text: str) -> None:
        Paragraph(self.reader, text, self.place, self.depth + 1).write()

    def _equation(self, found: re.Match[str]) -> None:
        source = found[0]
        if not source.startswith("\\begin"):
            width = 1 if source[0] == "$" != source[1] else 2
            source = source[width:-width]
        is_display = found[0].startswith(("$$", "\\[", "\\begin"))
        if is_display:
            self.layers.flow.break_line()
        write_equation(self.reader, source, self.place)
        if is_display:
            self.layers.flow.break_line()

    def _role(self, found: re.Match[str]) -> None:
        name, argument = found["rst"] or found["myst"], found["argument"]
        title = re.fullmatch(r"([^<>]+)<[^<>]*>", argument)
        if name == "math":
            write_equation(self.reader, argument, self.place)
        elif name in ("sup", "superscript", "sub", "subscript"):
            self._shifted(argument, name.startswith("sup"))
        elif name.startswith(("eval", "glue")):
            self._computed(found)
        elif title:
            self._literal(title[1].rstrip())
        elif re.search("ref|cite|^eq$|^doc$", name):
            self._reference(found)
        elif not syntax.SETTING_ROLE.fullmatch(name):
            self._literal(argument)

    def _code(self, found: re.Match[str]) -> None:
        if _EXECUTED.fullmatch(found[0]):
            self._computed(found)
        elif found["raw"]:
            self.layers.flow.leave_unread(self.place, found[0], "code")
        else:
            self._literal(found[0].strip("`") or found[0])

    def _computed(self, found: re.Match[str]) -> None:
        self.layers.flow.leave_gap(self.place, found[0], COMPUTED)

    def _html(self, found: re.Match[str]) -> None:
        self.reader.read_fragment(found[0], self.place)

    def _call(self, found: re.Match[str]) -> None:
        self.layers.call_note(found["label"])

    def _note(self, found: re.Match[str]) -> None:
        with self.reader.aside():
            self._inner(found["remark"])
        self.layers.end_note()

    def _image(self, found: re.Match[str]) -> None:
        if self._is_figure is None:
            self._is_figure = bool(_FIGURES.fullmatch(self.text))
        if self._is_figure:
            self._inner(found["caption"])
            self.layers.flow.end_paragraph()
        else:
            self.layers.flow.leave_gap(self.place, found["caption"], PICTURE)

    def _link(self, found: re.Match[str]) -> None:
        self._inner(found["words"])

    def _reference(self, _: re.Match[str]) -> None:
        """The book prints a label here. It keeps the words on either side apart."""
        self.layers.flow.space()
        self._literal(f"{ILLEGIBLE} ")

    def _unseen(self, found: re.Match[str]) -> None:
        if caption := syntax.CAPTION_OPTION.search(found[0]):
            place = self.place.below(found[0].count("\n", 0, caption.start()))
            Paragraph(self.reader, caption["value"], place, self.depth + 1).write()

    def _line_end(self, _: re.Match[str]) -> None:
        self.layers.flow.break_line()

    def _escape(self, found: re.Match[str]) -> None:
        self._literal(unescape(found[0]) if found[0][0] == "&" else found[0][1])

    def _script(self, found: re.Match[str]) -> None:
        self._shifted(found[0][1:-1], found[0][0] == "^")

    def _shifted(self, text: str, is_raised: bool) -> None:
        with self.reader.aside():
            self._inner(text)
        self.layers.end_script(is_raised)

    def _struck(self, _: re.Match[str]) -> None:
        """No reader counts it as printed."""

    def _emphasis(self, found: re.Match[str]) -> None:
        (start, end), sign = found.span(), found[0][0]
        before, after = self.text[start - 1 : start] or " ", self.text[end : end + 1] or " "
        if sign == "_":
            is_literal = before.isalnum() and after.isalnum()
        else:  # 2*3*4 holds no emphasis
            is_literal = (before.isdigit() or before == ")") and (after.isdigit() or after == "(")
        if not is_literal and self._open[sign] and not before.isspace():
            self._open[sign] = max(self._open[sign] - len(found[0]), 0)
        elif not is_literal and not after.isspace() and self._is_closed(sign, end):
            self._open[sign] += len(found[0])
        else:
            self._literal(found[0])

    def _is_closed(self, sign: str, start: int) -> bool:
        if self._closer_at[sign] < start:
            closer = _CLOSERS[sign].search(self.text, start)
            self._closer_at[sign] = closer.start() if closer else len(self.text)
        return self._closer_at[sign] < len(self.text)


def write_equation(html: HtmlReader, source: str, place: Place) -> None:
    flow = html.layers.flow

    def gap(code: re.Match[str]) -> str:
        flow.leave_unread(place.below(source.count("\n", 0, code.start())), "", COMPUTED)
        return ILLEGIBLE + "\n" * code[0].count("\n")

    tex.write_equation(flow, _EXECUTED.sub(gap, _EQUATION_LABEL.sub("", source)), place)
