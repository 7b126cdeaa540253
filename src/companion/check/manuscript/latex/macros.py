"""A macro: the arguments that it takes, and what it puts in their place."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.check.manuscript.latex.stream import Budget, Stream
from companion.check.manuscript.latex.tokens import PAR, Lexeme, is_plain, split
from companion.check.manuscript.text import Place

NO_VALUE, TRUE, FALSE = "\\NoValue", "\\BooleanTrue", "\\BooleanFalse"
NOWHERE = Place("")


class Parameter(NamedTuple):
    """`kind` is a letter of \\NewDocumentCommand, "k" for a key that never spans paragraphs, or
    "p" for atoms that must come first."""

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
                found = stream.optional(*self.marks)
        return [(text, place) for text in self.default] if found is None else found


@dataclass(frozen=True)
class Macro:
    """`text_only` marks a standard one that an equation's reader knows better."""

    parameters: tuple[Parameter, ...]
    body: tuple[str, ...]
    text_only: bool = False

    @cached_property
    def _template(self) -> list[str | int]:
        return [_slot(text) for text in self.body]

    @cached_property
    def arguments_shown(self) -> int:
        return len({slot for slot in self._template if isinstance(slot, int)})

    def expansion(self, stream: Stream, place: Place) -> list[Lexeme] | None:
        """Takes the arguments. If they do not fit, they are put back."""
        arguments: list[list[Lexeme]] = []
        for parameter in self.parameters:
            if (found := parameter.take(stream, place)) is None:
                for argument in reversed(arguments):
                    stream.push([("{", place), *argument, ("}", place)])
                return None
            arguments += [found] * (parameter.kind != "p")
        tokens: list[Lexeme] = []
        for slot in self._template:
            if isinstance(slot, str):
                tokens.append((slot, place))
            elif slot < len(arguments):
                tokens += arguments[slot]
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


def from_signature(signature: list[Lexeme]) -> tuple[Parameter, ...]:
    """The parameters of \\NewDocumentCommand, such as s O{1} m."""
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
            marks = (following() + following())[:2] if letter in "dDrR" else ()
            default = following() if letter.isupper() else (NO_VALUE,)
            found.append(Parameter("g" if letter in "gG" else "o", marks, default))
        elif letter in "eE":
            found += [Parameter("e", (mark,)) for mark in atoms(following()) if mark != " "]
            _defaults = letter == "E" and following()
        elif letter in "ul":
            found.append(Parameter("u", (letter == "u" and atoms(following())) or ("{",)))
        elif letter == "b":
            found.append(Parameter("b"))
        elif letter in ">=":
            following()
    return tuple(found)


def standard_macro(signature: str, body: str, text_only: bool = False) -> Macro:
    parameters = from_signature(split(signature, NOWHERE))
    return Macro(parameters, texts(split(body, NOWHERE)), text_only)
