"""`claims.txt`: one claim a line, and a few settings."""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from companion.book import files
from companion.check.claims.cue import Cue, Slot, make_cue, scalar
from companion.check.claims.echoes import Echoes
from companion.check.claims.labels import ValueLabel
from companion.check.claims.precision import split_precision
from companion.check.claims.scope import Scope, is_list, row_lengths
from companion.check.manuscript import Place
from companion.check.manuscript.text import cleaned
from companion.core.noise import Origin
from companion.core.numbers import TRUSTED_DIGITS, exactly
from companion.core.problems import Problem, suggest
from companion.core.reading import Reading

NAME = "claims.txt"
MAX_LENGTH = 300
_PLACEHOLDER = re.compile(r"\{\{([^{}]*)\}\}|\{([^{}]*)\}")
_SETTING = re.compile(r"(fitted|heading|unprinted)\s*:([^{}]*)", re.IGNORECASE)
_NO_PASSAGE = re.compile(r"passage\s*:\s*none\s*(?:#.*)?", re.IGNORECASE)
_BEFORE_A_SUBSCRIPT = re.compile(r"[^\W_]_$")
_AS_PYTHON = str.maketrans("“”‘’−–\xa0", "\"\"''-- ")


class ClaimLine(NamedTuple):
    text: str
    origin: Place


class Claim(NamedTuple):
    text: str
    origin: Place
    cue: Cue


@dataclass
class ClaimsFile:
    """As typed. `headings` are the passage's other titles, `unprinted` the labels it lacks."""

    claims: list[ClaimLine] = field(default_factory=list)
    fitted: list[ClaimLine] = field(default_factory=list)
    unprinted: list[ClaimLine] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)
    in_the_book: bool = True


def read_claims(root: Path, folder: str) -> ClaimsFile:
    found = ClaimsFile()
    names = [each.name for each in files.listing(root, folder) if each.name.lower() == NAME]
    for file in (f"{folder}/{name}" for name in sorted(names)):
        for number, typed in enumerate(files.read(root, file).split("\n"), start=1):
            line = ClaimLine(cleaned(typed).strip(), Place(file, number))
            setting = _SETTING.fullmatch(line.text)
            if _NO_PASSAGE.fullmatch(line.text):
                found.in_the_book = False
            elif setting and setting[1].lower() == "fitted":
                words = setting[2].partition("#")[0].replace(",", " ").split()
                found.fitted += [ClaimLine(word, line.origin) for word in words]
            elif setting and setting[1].lower() == "unprinted":
                found.unprinted.append(ClaimLine(setting[2].strip(), line.origin))
            elif setting:
                found.headings.append(setting[2].strip())
            elif line.text and not line.text.startswith("#"):
                found.claims.append(line)
    return found


def fitted_names(typed: ClaimsFile, scope: Scope) -> set[str]:
    for name, origin in typed.fitted:
        if name not in scope.names:
            with _blamed_on(origin):
                raise Problem(f"there is no value '{name}'", suggest(name, scope.shown))
    return {line.text for line in typed.fitted}


def printed_labels(typed: ClaimsFile, labels: list[ValueLabel]) -> list[ValueLabel]:
    known = {label.text.casefold() for label in labels}
    for name, origin in typed.unprinted:
        if name.casefold() not in known:
            with _blamed_on(origin):
                raise Problem(f"there is no label '{name}'", suggest(name, known))
    left_out = {line.text.casefold() for line in typed.unprinted}
    return [label for label in labels if label.text.casefold() not in left_out]


def compile_claim(line: ClaimLine, echoes: Echoes, fitted: set[str], decimal_comma: bool) -> Claim:
    scope = echoes.scope
    with _blamed_on(line.origin):
        if len(line.text) > MAX_LENGTH:
            raise Problem(f"this claim is over {MAX_LENGTH} characters", "A few words are enough.")
        pieces: list[str | Slot] = []
        inputs: set[Fraction] = set()
        position, words = 0, ""
        for found in _PLACEHOLDER.finditer(line.text):
            words, position = words + line.text[position : found.start()], found.end()
            source, precision = split_precision(found[1] or found[2] or "", decimal_comma)
            in_a_name = _BEFORE_A_SUBSCRIPT.search(words)
            if in_a_name and source[:1].isdigit():  # Z_{97.5}
                words += f"({source})"
                continue
            tree = _parse(source)
            value, nodes = scope.evaluate(tree), list(ast.walk(tree))
            origin = Origin(f"{line.origin} {found[0]}", line.origin.file, line.origin.line)
            numbers = scope.numbers(value, origin)
            if in_a_name:
                words += f"({exactly(numbers[0], TRUSTED_DIGITS)})"
                continue
            names = {node.id for node in nodes if isinstance(node, ast.Name)}
            mentioned = names | {node.attr for node in nodes if isinstance(node, ast.Attribute)}
            slot = Slot(numbers, "value", is_list(value), bool(mentioned & fitted))
            echo, rows = echoes.is_echo(tree.body, names), row_lengths(value)
            pieces += [words, slot._replace(echo=echo, precision=precision, rows=rows)]
            inputs, words = inputs | _constants(nodes), ""
        pieces.append(words + line.text[position:])

        def typed(readings: list[Reading], spelled: bool) -> Slot:
            if readings[0].doubt:
                raise Problem(
                    f"a number here cannot be read: {readings[0].doubt}",
                    "Type it with the decimal mark of the book's language, such as 1.5 or 1,5.",
                )
            is_input = abs(readings[0].real) in inputs
            value = (scalar(readings[0]),)
            return Slot(value, "input" if is_input else "context", spelled=spelled, echo=True)

        cue = make_cue(pieces, typed, decimal_comma)
        _require_usable(pieces, cue)
        return Claim(line.text, line.origin, cue)


def _parse(source: str) -> ast.Expression:
    try:
        return ast.parse(source.translate(_AS_PYTHON).strip(), mode="eval")
    except (SyntaxError, ValueError):
        remedy = "Write a Python expression, such as {mean}, {at(angle=45).mean} or {mean to 0.1}."
        raise Problem(f"cannot read the placeholder {{{source}}}", remedy) from None


def _constants(nodes: list[ast.AST]) -> set[Fraction]:
    values = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return {Fraction(str(v)) for v in values if type(v) in (int, float) and v != 1e999}


def _require_usable(pieces: list[str | Slot], cue: Cue) -> None:
    if any(isinstance(piece, str) and {"{", "}"} & set(piece) for piece in pieces):
        raise Problem("a brace here has no partner", "Write each placeholder as {name}.")
    if len(pieces) == 1:
        remedy = "Put {name} where the book prints the number, or start a comment with #."
        raise Problem("this claim has no placeholder", remedy)
    if not cue.words:
        raise Problem("this claim has no words", "Add a few that stand beside the number.")


@contextmanager
def _blamed_on(origin: Place) -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        problem.file, problem.line = origin.file, origin.line
        raise
