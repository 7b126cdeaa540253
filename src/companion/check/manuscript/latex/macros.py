"""A macro: the arguments that it takes, and what it puts in their place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from companion.check.manuscript.latex.stream import Budget, Stream
from companion.check.manuscript.latex.tokens import PAR, Lexeme, PlaceOfUse, is_plain, split
from companion.check.manuscript.text import Place

NO_VALUE, TRUE, FALSE = "\\NoValue", "\\BooleanTrue", "\\BooleanFalse"
NOWHERE = Place("")


class Parameter(NamedTuple):
    """`kind` is a letter of \\NewDocumentCommand, "k" for a key that never spans paragraphs, or
    "p" for atoms that must come first, or "b" for an environment's body."""

    kind: str
    marks: tuple[str, ...] = ()
    default: tuple[str, ...] = (NO_VALUE,)

    def take(self, stream: Stream, place: Place) -> list[Lexeme] | None:
        """None if what follows does not fit."""
        found: list[Lexeme] | None
        match self.kind:
            case "m":
                return stream.argument()
            case "k":
                found = stream.argument()
                if any(text == PAR for text, _ in found):  # its brace was left open
                    stream.push([("{", place), *found, ("}", place)])
                    return []
                return found
            case "p":
                return (
                    [] if all(mark == " " or stream.accept(mark) for mark in self.marks) else None
                )
            case "u":
                return stream.delimited(self.marks)
            case "t":
                return [(TRUE if stream.accept(self.marks[0]) else FALSE, place)]
            case "g":
                found = stream.argument() if stream.peek() == "{" else None
            case "e":
                found = stream.argument() if stream.accept(self.marks[0]) else None
            case _:
                opening, closing = self.marks or "[]"
                found = stream.optional(opening, closing, nests=self.kind == "d")
        return [(text, place) for text in self.default] if found is None else found


@dataclass(frozen=True)
class Macro:
    """`text_only` marks a standard one that an equation's reader knows better.

    `origins` holds the places of what it stores of another macro's argument, by index in `body`.
    """

    parameters: tuple[Parameter, ...]
    body: tuple[str, ...]
    text_only: bool = False
    is_indirect: bool = field(default=False, compare=False)  # defined by a macro or a package
    origins: dict[int, Place] = field(default_factory=dict, compare=False)

    @cached_property
    def _runs(self) -> list[list[str] | Lexeme | int]:
        """The body as arguments' numbers, stored tokens, and runs of other tokens."""
        runs: list[list[str] | Lexeme | int] = []
        for index, slot in enumerate(map(_slot, self.body)):
            if isinstance(slot, int):
                runs.append(slot)
            elif index in self.origins:
                runs.append((slot, self.origins[index]))
            elif runs and isinstance(runs[-1], list):
                runs[-1].append(slot)
            else:
                runs.append([slot])
        return runs

    @property
    def arguments_shown(self) -> int:
        return len({run for run in self._runs if isinstance(run, int)})

    def expansion(self, stream: Stream, place: Place) -> list[Lexeme] | None:
        """Takes the arguments. If they do not fit, they are put back."""
        place = place if isinstance(place, PlaceOfUse) else tuple.__new__(PlaceOfUse, place)
        arguments: list[list[Lexeme]] = []
        for parameter in self.parameters:
            if (found := parameter.take(stream, place)) is None:
                for argument in reversed(arguments):
                    stream.push([("{", place), *argument, ("}", place)])
                return None
            if parameter.kind != "p":
                arguments.append(found)
        tokens: list[Lexeme] = []
        for run in self._runs:
            if isinstance(run, list):
                tokens += zip(run, repeat(place))
            elif isinstance(run, tuple):
                tokens.append(run)
            elif run < len(arguments) and len(tokens) <= stream.budget.left:
                tokens += arguments[run]
        return tokens


def _slot(text: str) -> str | int:
    if text.startswith("##"):
        return text[text.count("#") // 2 :]
    return int(text[1]) - 1 if text[0] == "#" and text[1:] else text


def texts(tokens: Iterable[Lexeme]) -> tuple[str, ...]:
    return tuple(text for text, _ in tokens)


def atoms(tokens: Iterable[str]) -> tuple[str, ...]:
    return tuple(atom for text in tokens for atom in (text if is_plain(text) else [text]))


def from_pattern(pattern: Sequence[str]) -> tuple[Parameter, ...]:
    """The parameters of \\def, such as (#1,#2)."""
    endings: list[list[str]] = [[]]
    for atom in atoms(pattern):
        if atom[0] == "#" and atom[1:]:
            endings.append([])
        else:
            endings[-1].append("{" if atom == "#" else atom)
    first = [Parameter("p", tuple(endings[0]))] if endings[0] else []
    return (*first, *(Parameter("u" if each else "m", tuple(each)) for each in endings[1:]))


def from_signature(signature: list[Lexeme], optional: str = "d") -> tuple[Parameter, ...]:
    """The parameters of \\NewDocumentCommand, such as s O{1} m.

    Its brackets nest, unless `optional` is "o", as those of older commands do not.
    """
    stream, found = Stream([signature], Budget()), []

    def following() -> tuple[str, ...]:
        return texts(stream.argument())

    while token := stream.atom():
        letter = token[0]
        if letter in "mvk":
            found.append(Parameter(letter.replace("v", "m")))
        elif letter in "st":
            found.append(Parameter("t", ("*",) if letter == "s" else following() or ("*",)))
        elif letter in "oOdDrRgG":
            marks = (*following(), *following(), "[", "]")[:2] if letter in "dDrR" else ()
            default = following() if letter.isupper() else (NO_VALUE,)
            found.append(Parameter("g" if letter in "gG" else optional, marks, default))
        elif letter in "eE":
            found += [Parameter("e", (mark,)) for mark in atoms(following()) if mark != " "]
            if letter == "E":
                following()  # the defaults
        elif letter in "ul":
            found.append(Parameter("u", (letter == "u" and atoms(following())) or ("{",)))
        elif letter == "b":
            found.append(Parameter("b"))
        elif letter in ">=":
            following()
    return tuple(found)


def standard_macro(signature: str, body: str, text_only: bool = False) -> Macro:
    parameters = from_signature(split(signature, NOWHERE), optional="o")
    return Macro(parameters, texts(split(body, NOWHERE)), text_only)
