"""The tokens still to be read from one file or one argument, and the ways to take them.

Whatever is never closed is not taken, so that it cannot swallow the text after it.
"""

from collections.abc import Callable, Iterable, Sequence

from companion.check.manuscript.latex.tokens import PAR, RUN, Lexeme, is_plain
from companion.core.problems import Problem

STRAY = "\\relax"  # replaces a brace that is never closed
SECOND_SEARCH = 500  # tokens, in a search for what was once sought to the end in vain


class Budget:
    """How many more tokens may be read again. It keeps the time linear in the book's size."""

    AT_FIRST = 1_000_000
    PER_CHARACTER = 4

    def __init__(self) -> None:
        self.left = self.AT_FIRST

    def spend(self, count: int, at: Lexeme) -> None:
        self.left -= count
        if self.left < 0:
            remedy = "Look for a macro that calls itself, or for much that is never closed."
            cause = "the commands here expand without end"
            raise Problem(cause, remedy, file=at[1].file, line=at[1].line)


class Stream:
    def __init__(self, lines: Iterable[list[Lexeme]], budget: Budget) -> None:
        self.pending: list[Lexeme] = []  # the next is last
        # Of each macro being expanded: the tokens pending under it, its id, the guesses before it.
        self.calls: list[tuple[int, int, int]] = []
        self._lines, self.budget = iter(lines), budget
        self._unclosed: set[str] = set()

    def next(self) -> Lexeme | None:
        while not self.pending:
            if (line := next(self._lines, None)) is None:
                return None
            self.pending += reversed(line)
            self.calls.clear()
        return self.pending.pop()

    def push(self, tokens: Sequence[Lexeme]) -> None:
        if tokens:
            self.budget.spend(len(tokens), tokens[0])
            self.pending += reversed(tokens)

    def open_calls(self) -> list[tuple[int, int, int]]:
        while self.calls and self.calls[-1][0] > len(self.pending):
            self.calls.pop()
        return self.calls

    def close(self) -> None:
        """Nothing is read after the current line."""
        self._lines = iter(())

    def peek(self, past_spaces: bool = True) -> str:
        if self.pending and (text := self.pending[-1][0])[0] != " ":
            return text
        spaces = []
        while (token := self.next()) and past_spaces and not token[0].strip(" "):
            spaces.append(token)
        self.pending += [token, *reversed(spaces)] if token else reversed(spaces)
        return "" if not token else token[0].lstrip(" ") if past_spaces else token[0]

    def atom(self, past_spaces: bool = True) -> Lexeme | None:
        """One token as TeX counts them: a command or a single character."""
        while token := self.next():
            text, place = token
            if not is_plain(text):
                return token
            if text := text.lstrip(" ") if past_spaces else text:
                self.pending += [(text[1:], place)] if text[1:] else []
                return text[0], place
        return None

    def accept(self, atom: str) -> bool:
        ahead = self.peek()
        found = ahead == atom or (is_plain(atom) and ahead.startswith(atom))
        return found and bool(self.atom())

    def argument(self) -> list[Lexeme]:
        """A group without its braces, or else one token."""
        pending = self.pending
        token = pending.pop() if pending and pending[-1][0] == "{" else self.atom()
        if token is None or token[0] in ("}", PAR):
            self.pending += [token] if token else []
            return []
        return self.rest_of_group() if token[0] == "{" else [token]

    def rest_of_group(self) -> list[Lexeme]:
        tokens: list[Lexeme] = []
        opened: list[int] = []
        pending = self.pending
        while token := pending.pop() if pending else self.next():
            if token[0] == "{":
                opened.append(len(tokens))
            elif token[0] == "}":
                if not opened:
                    return tokens
                opened.pop()
            tokens.append(token)
        for index in opened:
            tokens[index] = STRAY, tokens[index][1]
        self.push(tokens)
        return []

    def optional(
        self, opening: str = "[", closing: str = "]", nests: bool = False
    ) -> list[Lexeme] | None:
        if not self.peek().startswith(opening) or not (first := self.atom()):
            return None
        tokens = self.delimited([closing], within_paragraph=True)
        if tokens is None:
            self.pending.append(first)
            return None
        unpaired = _count_outside_groups(opening, tokens) if nests else 0
        while unpaired > 0 and (more := self.delimited([closing], True)) is not None:
            tokens += [(closing, first[1]), *more]
            unpaired += _count_outside_groups(opening, more) - 1
        return tokens

    def delimited(
        self, ending: Sequence[str], within_paragraph: bool = False
    ) -> list[Lexeme] | None:
        """Up to these atoms, outside any group. They are taken too, but not returned."""
        tokens: list[Lexeme] = []
        goal, by_atom, depth = "".join(ending), any(map(is_plain, ending)), 0
        while self._may_search(goal, tokens):
            if not (token := self.atom(past_spaces=False) if by_atom else self.next()):
                break
            tokens.append(token)
            text = token[0]
            at_end = text == ending[-1] and depth == ending.count("{") - (text == "{")
            if at_end and [each for each, _ in tokens[-len(ending) :]] == list(ending):
                self.pending += [token] * (text == "{")
                return _joined(tokens[: -len(ending)]) if by_atom else tokens[: -len(ending)]
            depth += (text == "{") - (text == "}")
            if depth < 0 or (within_paragraph and text == PAR and not depth):
                break
        self._give_up(goal, tokens, by_atom)
        return None

    def until(self, goal: str, is_end: Callable[[str], bool]) -> list[Lexeme] | None:
        """Up to and with the token that `is_end`, whatever the groups. `goal` names the search."""
        tokens: list[Lexeme] = []
        while self._may_search(goal, tokens) and (token := self.next()):
            tokens.append(token)
            if is_end(token[0]):
                return tokens
        self._give_up(goal, tokens)
        return None

    def _may_search(self, goal: str, tokens: list[Lexeme]) -> bool:
        return len(tokens) < SECOND_SEARCH or goal not in self._unclosed

    def _give_up(self, goal: str, tokens: list[Lexeme], by_atom: bool = False) -> None:
        if len(tokens) > SECOND_SEARCH:
            self._unclosed.add(goal)
        if by_atom and tokens:
            self.budget.spend(len(tokens), tokens[0])
        self.push(_joined(tokens) if by_atom else tokens)


def _count_outside_groups(wanted: str, tokens: list[Lexeme]) -> int:
    count = depth = 0
    for text, _ in tokens:
        depth += (text == "{") - (text == "}")
        count += text == wanted and not depth
    return count


def _joined(tokens: list[Lexeme]) -> list[Lexeme]:
    """With single characters made into runs again."""
    runs: list[Lexeme] = []
    for text, place in tokens:
        last = runs[-1][0] if runs and runs[-1][1] is place else PAR
        if len(last) < RUN and is_plain(last) and is_plain(text):
            runs[-1] = last + text, place
        else:
            runs.append((text, place))
    return runs
