"""Is a typed answer right, and if not, which slip was it?"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypedDict

from markupsafe import escape

from companion.core.activities.finished import is_finished
from companion.core.activities.typed import TypedNumber, as_number, as_rows, brief, list_advice
from companion.core.exercise import Ask
from companion.core.language import current_language, say
from companion.core.noise import TINY
from companion.core.numbers import DIGITS, TRUSTED_DIGITS, Array, exactly
from companion.core.problems import Problem

ROUNDING = 0.005  # the most that three significant digits can be off by
NEAR = 0.05
NOISE = 1e-9
SHOWN_DIGITS = 6  # of a number whose decimals go on

Answer = list[TypedNumber]


class Grade(TypedDict):
    """`note` is HTML. An answer that is "unread" is neither right nor wrong."""

    verdict: Literal["right", "wrong", "unread"]
    note: str


def mark(ask: Ask, text: str, hints: Mapping[str, str], question: str = "") -> Grade:
    try:
        answer, *others = _meanings(ask, text)
        for entry in answer:
            if not is_finished(entry, question):
                raise Problem(say("mark.unfinished", text=brief(entry.text)))
        shown = _as_read(answer)
        read = "" if _digits(shown) == _digits(text) else "read-"
        if _matches(answer, ask.answer):
            return {"verdict": "right", "note": _html(f"mark.{read}right", answer=shown)}
        if any(_matches(other, ask.answer) for other in others):
            remedy = "mark.use-comma" if current_language.get().decimal_comma else "mark.use-point"
            raise Problem(say("mark.ambiguous", answer=shown), say(remedy))
    except Problem as problem:
        return {
            "verdict": "unread",
            "note": str(escape(f"{problem.cause} {problem.remedy}".strip())),
        }
    hint = next(_hints(ask, answer, hints), _html("mark.again"))
    return {"verdict": "wrong", "note": f"{_html(f'mark.{read}wrong', answer=shown)} {hint}"}


def form_of(ask: Ask) -> str:
    if len(ask.answer) > 1:
        return say("field.numbers", count=len(ask.answer))
    return say("mark.complex") if ask.is_complex else ""


def _as_read(answer: Answer) -> str:
    values = [entry.value for entry in answer]
    shown = as_typed(values, TRUSTED_DIGITS)
    ends = shown == as_typed(values, TRUSTED_DIGITS - 2)
    return shown if ends else say("mark.about", answer=as_typed(values, SHOWN_DIGITS))


def _digits(text: str) -> list[str]:
    return re.findall(r"\d", text)


def _html(key: str, **values: object) -> str:
    return str(escape(say(key, **values)))


def as_typed(values: Sequence[complex], digits: int = DIGITS) -> str:
    is_count = [not z.imag and z.real.is_integer() and abs(z) < 2**53 for z in values]
    shown = [int(z.real) if whole else z for z, whole in zip(values, is_count, strict=True)]
    return exactly(shown[0] if len(shown) == 1 else shown, digits)


def _meanings(ask: Ask, text: str) -> list[Answer]:
    if (count := len(ask.answer)) == 1:
        key = "typed.like-complex" if ask.is_complex else "typed.like-real"
        return [[entry] for entry in as_number(text, say(key, decimal=exactly(0.25)))]
    lists = [[entry for row in rows for entry in row] for rows in as_rows(text, list_advice(count))]
    if fitting := [each for each in lists if len(each) == count]:
        return fitting
    raise Problem(say("mark.count", count=count, found=len(lists[0])), list_advice(count))


def _hints(ask: Ask, answer: Answer, hints: Mapping[str, str]) -> Iterator[str]:
    """The author's own come first, since they know the cause."""
    yield from (hints[name] for name, slip in ask.slips.items() if _matches(answer, slip))
    if _matches(answer, ask.answer[::-1]):
        yield _html("mark.order")
    unsigned = [
        each._replace(value=complex(abs(each.value.real), abs(each.value.imag))) for each in answer
    ]
    if _matches(unsigned, abs(ask.answer.real) + 1j * abs(ask.answer.imag)):
        yield _html("mark.sign")
    if _matches(answer, ask.answer, NEAR):
        yield _html("mark.rounded")


def _matches(answer: Answer, wanted: Array, tolerance: float = ROUNDING) -> bool:
    return all(
        _close(typed.value.real, typed.step.real, value.real, tolerance)
        and _close(typed.value.imag, typed.step.imag, value.imag, tolerance)
        for typed, value in zip(answer, wanted.tolist(), strict=True)
    )


def _close(typed: float, step: float, value: float, tolerance: float) -> bool:
    """Equal, or correctly rounded. A whole number has to be exact, unless it is as 3.00 × 10⁸."""
    error, noise = abs(typed - value), NOISE * min(abs(value), 1) + TINY * abs(value)
    if abs(value - round(value)) <= noise and step <= 1 and abs(value) < 1 / TINY:
        return abs(typed - round(value)) <= noise
    if not step:  # 1,230 for 1,234.5, or 3 × 10⁻¹⁹
        digits, _, power = f"{typed:.{TRUSTED_DIGITS}e}".partition("e")
        step = 10.0 ** (int(power) - len(digits.rstrip("0").partition(".")[2]))
    return error <= noise + min(step / 2, tolerance * abs(value))
