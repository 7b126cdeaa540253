"""A working as a tree of numbers, and how many digits they need to give its result."""

import math
import operator
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from jinja2 import Undefined

from companion.core.language import NO_LANGUAGE, current_language
from companion.core.noise import TINY, denoised_number
from companion.core.numbers import DIGITS, MINUS, TRUSTED_DIGITS, exactly, fixed, real
from companion.core.problems import Problem

MOST_DIGITS = 6  # nobody would key in more
_TO_PYTHON = str.maketrans(f"{MINUS}⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


class Term(NamedTuple):
    """An operation on `parts`, or else a `number` that is printed with at least `digits`, or with
    just so many `decimals`."""

    operation: str = ""
    parts: tuple["Term", ...] = ()
    number: Any = 0
    digits: int = DIGITS
    tone: str = ""
    decimals: int | None = None


def term_of(recipe: tuple[Any, ...]) -> Term:
    """As in numpy, an operation on a list applies to each of its items."""
    operation, *arguments = recipe
    if operation in ("value", "typed"):
        return _operand(arguments[0], TRUSTED_DIGITS if operation == "typed" else DIGITS)
    if operation == "styled":
        return styled(term_of(arguments[0]), **arguments[1])
    parts = tuple([term_of(argument) for argument in arguments])
    if operation == "list":
        return Term("list", parts)
    if operation == "sum":
        terms = _items(parts[0]) if parts[0].operation == "list" else parts
        return _applied("+", terms) if len(terms) > 1 else terms[0] if terms else Term()
    return _applied(operation, parts)


def _operand(value: Any, digits: int) -> Term:
    if isinstance(value, Undefined):
        str(value)  # raises, naming what is missing
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, list | tuple | range):
        return Term("list", tuple([_operand(item, digits) for item in value]))
    if not hasattr(value, "imag"):
        remedy = "Give it numbers. Its filters are the tones, digits and decimals."
        raise Problem(f"worked(...) cannot calculate with {value!r}", remedy)
    return Term(number=+value, digits=digits)


def without_noise(term: Term) -> Term:
    if term.operation:
        return term._replace(parts=tuple([without_noise(part) for part in term.parts]))
    number = denoised_number(term.number)
    return term if number is term.number else term._replace(number=number)


def styled(term: Term, tone: str = "", digits: int = 0, decimals: int | None = None) -> Term:
    if decimals is not None:
        term = _with_decimals(term, decimals)
    if digits:
        term = term._replace(
            digits=digits, parts=tuple([styled(p, "", digits) for p in term.parts])
        )
    return term._replace(tone=tone) if tone else term


def _with_decimals(term: Term, decimals: int) -> Term:
    """Whole operands, such as a count or an exponent, stay whole."""
    parts = [
        part
        if term.operation != "list" and not part.operation and isinstance(part.number, int)
        else _with_decimals(part, decimals)
        for part in term.parts
    ]
    return term._replace(decimals=decimals, parts=tuple(parts))


def _items(term: Term) -> tuple[Term, ...]:
    return tuple([styled(item, term.tone) for item in term.parts])


def _applied(operation: str, parts: tuple[Term, ...]) -> Term:
    lengths = {len(part.parts) for part in parts if part.operation == "list"}
    if not lengths:
        return Term(operation, parts)
    if len(lengths) > 1:
        counts = " and ".join(map(str, sorted(lengths)))
        raise Problem(f"worked(...) pairs lists of {counts} numbers", "Make them equally long.")
    columns = [_items(p) if p.operation == "list" else (p,) * max(lengths) for p in parts]
    return Term("list", tuple([_applied(operation, row) for row in zip(*columns, strict=True)]))


def solved(given: Term) -> tuple[Term, Term]:
    """The working to print, and its result.

    A small divisor counts as 0 until the build has found it real, so it gets a second try as it is.
    """
    for working in (without_noise(given), given):
        try:
            return working, _result_of(working)
        except (ArithmeticError, ValueError) as error:
            reason = type(error).__name__
    raise Problem(
        f"worked(...) has no result here ({reason})",
        "Look for a division by zero, or the root or logarithm of a number out of range.\n"
        "  Put the line inside {% if %} to leave it out at such a setting.",
    )


def _result_of(working: Term) -> Term:
    if working.operation == "list":
        return Term("list", tuple([_result_of(part) for part in working.parts]))
    return Term(number=_worked_out(working, None))


def digits_needed(working: Term, result: Term) -> int | None:
    """The fewest with which the printed working gives the printed result, if any will do."""
    for digits in range(DIGITS, max(MOST_DIGITS, _result_digits(result) + 2) + 1):
        with suppress(ArithmeticError, ValueError):  # rounding may leave a 0 to divide by
            if _gives(working, digits, result):
                return digits
    return None


def _result_digits(result: Term) -> int:
    if result.parts or result.decimals is None:
        return max(map(_result_digits, result.parts), default=result.digits)
    return min(len(str(int(abs(result.number)))) + result.decimals, TRUSTED_DIGITS)


def _gives(working: Term, digits: int, result: Term) -> bool:
    if working.operation == "list":
        return all(_gives(a, digits, b) for a, b in zip(working.parts, result.parts, strict=True))
    found, wanted = _worked_out(working, digits), result.number
    if found == wanted:
        return True
    shown = exactly(wanted, result.digits, result.decimals)
    # A whole number is printed in full.
    whole = shown.lstrip(MINUS).replace(current_language.get().group, "")
    places = max(result.digits, len(whole.rstrip("0")) if whole.isdecimal() else 0)
    return exactly(found, places, result.decimals) == shown


def _worked_out(term: Term, digits: int | None) -> Any:
    """From the numbers as they print with so many `digits`, or else as they are."""
    if term.operation:
        return _OPERATIONS[term.operation](*[_worked_out(part, digits) for part in term.parts])
    number = term.number
    if digits is None or (term.decimals is None and not isinstance(number, float | complex)):
        return number
    style = max(digits, term.digits), term.decimals
    if isinstance(number, complex):
        return complex(_as_printed(number.real, *style), _as_printed(number.imag, *style))
    return _as_printed(number, *style)


@lru_cache(maxsize=1024)
def _as_printed(number: float, digits: int, decimals: int | None) -> float:
    if decimals is not None:
        return float(fixed(number, decimals, NO_LANGUAGE).translate(_TO_PYTHON))
    return float(real(number, digits, NO_LANGUAGE).replace(" × 10", "e").translate(_TO_PYTHON))


def _total(*terms: Any) -> Any:
    """0.1 + 0.2 − 0.3 is 0, as it is on a calculator."""
    total = sum(terms)
    cancelled = isinstance(total, float | complex) and abs(total) < TINY * max(map(abs, terms))
    return 0 if cancelled else total


def _difference(a: Any, b: Any) -> Any:
    return _total(a, -b)


def _wave(function: Callable[[float], float]) -> Callable[[float], float]:
    """The sine of π is 0, as it is on a calculator."""
    return lambda angle: 0.0 if abs(value := function(angle)) < TINY * abs(angle) else value


FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "log": math.log,
    "log10": math.log10,
    "sin": _wave(math.sin),
    "cos": _wave(math.cos),
    "tan": _wave(math.tan),
}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": _total,
    "-": _difference,
    "*": operator.mul,
    "/": operator.truediv,
    "**": operator.pow,
    "negative": operator.neg,
    **FUNCTIONS,
}
