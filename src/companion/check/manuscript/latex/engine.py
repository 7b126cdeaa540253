"""Expands macros and obeys commands, as TeX does, but goes on past all that it does not know."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from companion.check.manuscript.latex.macros import Macro
from companion.check.manuscript.latex.scopes import Scopes
from companion.check.manuscript.latex.sources import SourceFiles
from companion.check.manuscript.latex.stream import Budget, Stream
from companion.check.manuscript.latex.tokens import (
    CODE,
    INLINE,
    LINE,
    LITERAL,
    SPECIAL,
    Lexeme,
    typed,
)
from companion.check.manuscript.latex.typesetter import Sort, Typesetter
from companion.core.problems import Problem

MAX_NESTING = 60  # of files, footnotes and the like
MAX_CALLS = 500  # of macros, one inside another
MAX_TURNS = 30  # of a loop whose end cannot be found
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”"}
_LIGATURE = re.compile("|".join(_LIGATURES))


class Primitive(NamedTuple):
    """One that `expands` only changes the tokens ahead. One that is `anywhere` is obeyed in an
    equation too."""

    run: Callable[["Engine", Lexeme], object]
    expands: bool = False
    anywhere: bool = False


# A string is the name of an unknown command, to which \let has given another.
Meaning = Macro | Primitive | str


class Engine:
    def __init__(
        self, meanings: dict[str, Meaning], page: Typesetter, sources: SourceFiles
    ) -> None:
        self.meanings, self.page, self.sources = meanings, page, sources
        self.standard = dict(meanings)
        self.scopes = Scopes(meanings)
        self.budget: Budget = sources.budget
        self.stream = Stream((), self.budget)
        self.in_maths = False
        self.documents = 0  # a subfile has its own, inside the book's
        self.guesses = 0  # conditionals so far that could not be decided
        self.guessing = 0  # those of them whose branches are being read
        self.stored: dict[int, Macro] = {}  # those with `origins` that are not yet used, by id
        self.done: set[tuple[str, str]] = set()  # what is read only once, by its kind and name
        self._nesting = 0

    def run(self, tokens: list[Lexeme]) -> None:
        """Reads them as a group that nothing can leave open."""
        if tokens:
            depth = self.scopes.open("{")
            self.budget.spend(len(tokens), tokens[0])
            self.within([tokens], tokens[0], self.read)
            self.scopes.close_to(depth)

    def within(self, lines: Iterable[list[Lexeme]], at: Lexeme, action: Callable[[], None]) -> None:
        outer, self.stream = self.stream, Stream(lines, self.budget)
        self._nest(at)
        action()
        self._nesting -= 1
        self.stream = outer

    def attempt(self, action: Callable[[], None]) -> bool:
        """If it fails, reading goes on from here, with what it had defined and half the budget."""
        before = self.stream, self._nesting, self.guessing, self.in_maths
        depth, files, budget = len(self.scopes.groups), len(self.sources.open), self.budget.left
        try:
            action()
        except Problem:
            self.stream, self._nesting, self.guessing, self.in_maths = before
            self.budget.left = budget // 2
            self.scopes.close_to(depth)
            del self.sources.open[files:]
            return False
        return True

    def _nest(self, at: Lexeme) -> None:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            cause = f"files or arguments are nested over {MAX_NESTING} deep here"
            remedy = "Look for a macro that calls itself."
            raise Problem(cause, remedy, file=at[1].file, line=at[1].line)

    def read(self) -> None:
        stream, pending, meanings, page = (
            self.stream,
            self.stream.pending,
            self.meanings,
            self.page,
        )
        was_in_maths, self.in_maths = self.in_maths, False
        while token := pending.pop() if pending else stream.next():
            text, place = token
            if text[0] not in SPECIAL:
                has_ligature = "--" in text or "``" in text or "''" in text
                page.write(_LIGATURE.sub(_ligature, text) if has_ligature else text, place)
            elif isinstance(meaning := meanings.get(text), Primitive):
                meaning.run(self, token)
            elif text[0] == LITERAL:
                self._literal(token)
            elif text[0] in "[]#":
                page.write(text, place)
            elif not (isinstance(meaning, Macro) and self.call(meaning, token)):
                self.obey("\\@unknown", token)
        self.in_maths = was_in_maths

    def obey(self, name: str, token: Lexeme) -> None:
        if isinstance(meaning := self.standard[name], Primitive):
            meaning.run(self, token)

    def expand(self, token: Lexeme) -> bool:
        """Puts its expansion ahead, if it has one."""
        meaning = self.meanings.get(token[0])
        if isinstance(meaning, Macro):
            return not (meaning.text_only and self.in_maths) and self.call(meaning, token)
        if isinstance(meaning, Primitive) and meaning.expands:
            self._nest(token)
            meaning.run(self, token)
            self._nesting -= 1
            return True
        return False

    def call(self, macro: Macro, token: Lexeme) -> bool:
        stream = self.stream
        if len(stream.calls) >= MAX_TURNS and self._may_be_a_loop(macro):
            return False
        if (tokens := macro.expansion(stream, token[1])) is None:
            return False
        if macro.origins:
            self.stored.pop(id(macro), None)
        calls = stream.open_calls()
        calls.append((len(stream.pending), id(macro), self.guesses))
        if len(calls) > MAX_CALLS:
            cause, remedy = f"{token[0]} expands without end", "Make the macro stop calling itself."
            raise Problem(cause, remedy, file=token[1].file, line=token[1].line)
        stream.push(tokens)
        return True

    def expanded(self, tokens: list[Lexeme]) -> list[Lexeme]:
        if not any(text[0] == "\\" for text, _ in tokens):
            return tokens
        found: list[Lexeme] = []

        def gather() -> None:
            while token := self.stream.next():
                if token[0] in ("\\noexpand", "\\unexpanded"):
                    found.extend(self.stream.argument())
                elif not self.expand(token):
                    found.append(token)

        self.within([tokens], tokens[0], gather)
        return found

    def spelled(self, tokens: list[Lexeme]) -> str:
        """As the name of a file or an environment."""
        if len(tokens) == 1 and tokens[0][0][0] not in SPECIAL:
            return tokens[0][0].strip()
        kept = (each for each in self.expanded(tokens) if each[0] not in ("{", "}", "\\relax"))
        return typed(kept).strip()

    def name(self) -> str:
        return self.spelled(self.stream.argument())

    def _may_be_a_loop(self, macro: Macro) -> bool:
        """One that TeX would leave, by a conditional or by other means that are not imitated."""
        earlier = [
            guesses for _, called, guesses in self.stream.open_calls() if called == id(macro)
        ]
        return len(earlier) >= MAX_TURNS and (macro.is_indirect or earlier[0] < self.guesses)

    def _literal(self, token: Lexeme) -> None:
        kind, text, place = token[0][:2], token[0][2:].replace("\t", " "), token[1]
        if kind == CODE and text and self.page.seen:
            self.page.leave_unread(text, place, "code")
        elif kind == INLINE:
            self.page.write(text, place)
        elif kind == LINE:
            self.page.write(text, place)
            self.page.add(Sort.BREAK if not self.page.tables else Sort.TEXT, " ", place)


def _ligature(found: re.Match[str]) -> str:
    return _LIGATURES[found[0]]
