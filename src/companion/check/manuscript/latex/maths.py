"""Gathers an equation's source, with the book's macros expanded and its line ends kept."""

import re
from functools import partial

from companion.check.manuscript.latex import environments
from companion.check.manuscript.latex.branches import UNDECIDED, is_conditional
from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.macros import Macro
from companion.check.manuscript.latex.tokens import LITERAL, PAR, SPECIAL, Lexeme, typed
from companion.check.manuscript.latex.typesetter import Sort
from companion.core.reading.tokens import ILLEGIBLE

_DISPLAYS = "equation align alignat flalign gather multline eqnarray dmath IEEEeqnarray"
DISPLAYS = [name + star for name in _DISPLAYS.split() for star in ("", "*")]
_DIGIT = re.compile(r"\d")
_OPENINGS = {"$": "$", "$$": "$$", "\\)": "\\(", "\\]": "\\["}
_TEXT_INSIDE = ("tabular", "tabular*", "tabularx", "minipage")


class _Equation:
    """`closing` is a token, or the name of an environment."""

    def __init__(self, engine: Engine, closing: str) -> None:
        self._engine, self._closing = engine, closing
        self.tokens: list[Lexeme] = []
        self._depth = 0

    def gather(self) -> bool:
        """False if its paragraph ends first."""
        engine, stream = self._engine, self._engine.stream
        while token := stream.next():
            text = token[0]
            if text[0] not in SPECIAL:
                self.tokens.append(token)
            elif text == PAR and not (
                self._closing in DISPLAYS and stream.peek() in ("\\end", "&")
            ):
                stream.pending.append(token)
                return False
            elif self._is_closing(text):
                return True
            elif text in ("\\begin", "\\end"):
                if self._environment(token, engine.name()):
                    return True
            elif text[0] != "\\":
                self._depth += (text == "{") - (text == "}")
                self.tokens.append(token)
            elif text != PAR and not engine.expand(token):
                self._command(token)
        return False

    def _is_closing(self, text: str) -> bool:
        if text not in ("$", "\\)", "\\@endmath"):
            return text in (self._closing, f"\\end{self._closing}")
        if self._depth > 0:  # it belongs to an equation inside \text
            return False
        is_half = text == "$" and self._closing == "$$"
        return self._engine.stream.accept("$") if is_half else text == self._closing

    def _command(self, token: Lexeme) -> None:
        engine = self._engine
        meaning = engine.meanings.get(token[0])
        if isinstance(meaning, Primitive) and meaning.anywhere:
            meaning.run(engine, token)
        elif is_conditional(engine, token[0]):
            UNDECIDED.run(engine, token)
        elif token[0] in ("\\@doubt", "\\@edge"):
            self.tokens.append((ILLEGIBLE, token[1]))
        else:
            self.tokens.append((meaning, token[1]) if isinstance(meaning, str) else token)

    def _environment(self, token: Lexeme, name: str) -> bool:
        engine, (text, place) = self._engine, token
        meaning = engine.meanings.get(f"\\{name}")
        is_own = isinstance(meaning, Macro) and meaning is not engine.standard.get(f"\\{name}")
        marks = [(each, place) for each in (text, "{", name or "?", "}")]
        if text == "\\end" and name == self._closing:
            engine.scopes.close(name)
            return True
        if is_own or (text == "\\begin" and name in environments.DRAWINGS.split()):
            (environments.begin if text == "\\begin" else environments.end)(engine, name, token)
        elif name in environments.DRAWINGS.split():
            engine.scopes.close(name)
            self.tokens.append((ILLEGIBLE, place))
        elif text == "\\begin" and name in _TEXT_INSIDE:
            with engine.page.footnote():  # as a paragraph of its own, after this one
                engine.run(marks + (environments.content(engine, name) or []))
        elif name in _TEXT_INSIDE:
            self.tokens.append((ILLEGIBLE, place))
        else:
            self.tokens += marks
        return False


def _source(tokens: list[Lexeme], first: Lexeme) -> str:
    """A line end cannot be taken back, so it waits for a digit: a macro may reorder arguments."""
    parts, file, line = [], first[1].file, first[1].line
    for token in tokens:
        text, place = token
        if place.line > line and place.file == file and _DIGIT.search(text):
            parts.append("\n" * (place.line - line))
            line = place.line
        parts.append(typed([token]) if text[0] in ("\\", LITERAL) else text)
    return "".join(parts)


def _equation(engine: Engine, token: Lexeme, closing: str) -> None:
    page, place = engine.page, token[1]
    equation = _Equation(engine, closing)
    was_in_maths, engine.in_maths = engine.in_maths, True
    is_closed = equation.gather()
    engine.in_maths = was_in_maths
    if not is_closed:  # so it is text, and so is any other that opens in the same way
        opening = _OPENINGS.get(closing)
        rest = [("\\@doubt", at) if text == opening else (text, at) for text, at in equation.tokens]
        engine.stream.push([("\\@doubt", place), *rest])
        return
    source = _source(equation.tokens, token)
    if closing in DISPLAYS:
        source = f"\\begin{{{closing}}}{source}\\end{{{closing}}}"
    is_displayed = closing not in ("$", "\\)", "math", "\\@endmath") and not page.tables
    if is_displayed:
        page.add(Sort.BREAK, "", place)
    if source.strip():
        page.add(Sort.EQUATION, source, place)
    if is_displayed:
        page.add(Sort.BREAK, "", place)


def _dollar(engine: Engine, token: Lexeme) -> None:
    is_double = engine.stream.peek(past_spaces=False) == "$" and engine.stream.accept("$")
    _equation(engine, token, "$$" if is_double else "$")


def _ensure_math(engine: Engine, token: Lexeme) -> None:
    tokens, place = engine.stream.argument(), token[1]
    opening, closing = ("{", "}") if engine.in_maths else ("\\@math", "\\@endmath")
    engine.stream.push([(opening, place), *tokens, (closing, place)])


COMMANDS = {
    "$": Primitive(_dollar),
    "(": Primitive(partial(_equation, closing="\\)")),
    "[": Primitive(partial(_equation, closing="\\]")),
    "@math": Primitive(partial(_equation, closing="\\@endmath")),
    "ensuremath": Primitive(_ensure_math, expands=True),
    **{
        name: Primitive(partial(_equation, closing=name))
        for name in (*DISPLAYS, "math", "displaymath")
    },
}
