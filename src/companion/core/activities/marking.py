"""Is a typed answer right, and if not, which slip was it?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, TypedDict

from markupsafe import escape

from companion.core.activities.typed import as_number, as_rows, value_of
from companion.core.exercise import Ask
from companion.core.language import current_language, say
from companion.core.numbers import DIGITS, TRUSTED_DIGITS, Array, exactly
from companion.core.problems import Problem
from companion.core.reading import Reading

ROUNDING = 0.005  # the most that three significant digits can be off by
NEAR = 0.05
NOISE = 1e-9

Answer = list[Reading]


class Grade(TypedDict):
    """`note` is HTML. An answer that is "unread" is neither right nor wrong."""

    verdict: Literal["right", "wrong", "unread"]
    note: str


def mark(ask: Ask, text: str, hints: Mapping[str, str]) -> Grade:
    try:
        answer, *others = _meanings(text, len(ask.answer))
        values = [value_of(reading) for reading in answer]
        shown = as_typed(values, TRUSTED_DIGITS)
        if _matches(answer, ask.answer):
            return {"verdict": "right", "note": _html("mark.right", answer=shown)}
        if any(_matches(other, ask.answer) for other in others):
            remedy = "mark.use-comma" if current_language.get().decimal_comma else "mark.use-point"
            raise Problem(say("mark.ambiguous", answer=shown), say(remedy))
    except Problem as problem:
        return {
            "verdict": "unread",
            "note": str(escape(f"{problem.cause} {problem.remedy}".strip())),
        }
    hint = next(_hints(ask, answer, hints), _html("mark.again"))
    return {"verdict": "wrong", "note": f"{_html('mark.wrong', answer=shown)} {hint}"}


def _html(key: str, **values: object) -> str:
    return str(escape(say(key, **values)))


def as_typed(values: Sequence[complex], digits: int = DIGITS) -> str:
    is_count = [not z.imag and z.real.is_integer() and abs(z) < 2**53 for z in values]
    shown = [int(z.real) if whole else z for z, whole in zip(values, is_count, strict=True)]
    return exactly(shown[0] if len(shown) == 1 else shown, digits)


def _meanings(text: str, count: int) -> list[Answer]:
    if count == 1:
        return [[reading] for reading in as_number(text)]
    lists = [[reading for row in rows for reading in row] for rows in as_rows(text)]
    if fitting := [each for each in lists if len(each) == count]:
        return fitting
    raise Problem(say("mark.count", count=count, found=len(lists[0])))


def _hints(ask: Ask, answer: Answer, hints: Mapping[str, str]) -> Iterator[str]:
    """The author's own come first, since they know the cause."""
    yield from (hints[name] for name, slip in ask.slips.items() if _matches(answer, slip))
    if _matches(answer, ask.answer[::-1]):
        yield _html("mark.order")
    unsigned = [each._replace(real=abs(each.real), imag=abs(each.imag)) for each in answer]
    if _matches(unsigned, abs(ask.answer.real) + 1j * abs(ask.answer.imag)):
        yield _html("mark.sign")
    if _matches(answer, ask.answer, NEAR):
        yield _html("mark.rounded")


def _matches(answer: Answer, wanted: Array, tolerance: float = ROUNDING) -> bool:
    return all(
        _close(value_of(typed).real, float(typed.step), value.real, tolerance)
        and _close(value_of(typed).imag, float(typed.imag_step), value.imag, tolerance)
        for typed, value in zip(answer, wanted.tolist(), strict=True)
    )


def _close(typed: float, step: float, value: float, tolerance: float) -> bool:
    """Equal, or correctly rounded. A whole number has to be exact."""
    error, noise = abs(typed - value), NOISE * min(abs(value), 1)
    if abs(value - round(value)) <= noise:
        return typed == round(value)
    if not step and typed.is_integer():  # 1,230 for 1,234.5
        digits = f"{typed:.0f}"
        step = 10 ** (len(digits) - len(digits.rstrip("0")))
    return error <= noise + min(step / 2, tolerance * abs(value))
