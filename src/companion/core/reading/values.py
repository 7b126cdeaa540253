"""What a few tokens say together: a fraction, a power, a percentage, a complex number."""

from fractions import Fraction

from companion.core.reading.atoms import ONE, SIGNS, ZERO, Reading, atom, joined, joins
from companion.core.reading.dots import DOTS, TWO_MEANINGS
from companion.core.reading.keys import CLOSING, NUMBER, OPENING, PARAGRAPH
from companion.core.reading.numerals import MAX_DIGITS
from companion.core.reading.ratios import fraction, ordinal, parts
from companion.core.reading.suffixes import suffix_at
from companion.core.reading.tokens import Tokens

_MINUS_WORDS = ("minus", "negative", "负", "負")
_ENDS = frozenset((",", ".", "=", "+", PARAGRAPH, *CLOSING))  # after which a number cannot go on
STARTS = (NUMBER, "-", *_MINUS_WORDS, "i", "j", "a", "half")  # keys that may begin a number


def read_number(
    tokens: Tokens, index: int, stop: str = "", imaginary: bool = False
) -> Reading | None:
    """The longest number that starts at a token, without passing the key `stop`.

    Only if `imaginary` are a bare i, a spaced i and an engineer's j taken for the unit.
    """
    if tokens.key(index) not in STARTS:
        return None
    first = _term(tokens, index, stop, imaginary)
    if not first or first.imag or stop in ("+", "-") or not joins(tokens, first.next):
        return first
    sign = tokens.key(first.next)
    second = None
    if sign in ("+", "-"):
        second = _term(tokens, first.next + 1, stop, imaginary)
    elif sign == NUMBER and tokens.text.startswith(SIGNS, tokens[first.next].start):
        second = _term(tokens, first.next, stop, imaginary)
    if not second or not _is_unit(tokens, second.next - 1, imaginary):
        return first
    return second._replace(
        start=first.start,
        real=first.real,
        step=first.step,
        imag=-second.imag if sign == "-" else second.imag,
        doubt=first.doubt or second.doubt,
    )


def _is_unit(tokens: Tokens, index: int, imaginary: bool) -> bool:
    key = tokens.key(index)
    if key not in ("i", "j") or tokens.text[tokens[index].start].isupper():  # J is the joule
        return False
    return imaginary or (key == "i" and not tokens.gap(index))


def _is_minus(tokens: Tokens, index: int) -> bool:
    """A sign that stands apart from its digits. A spaced hyphen could as well be a dash."""
    if tokens.key(index) != "-":
        return tokens.key(index) in _MINUS_WORDS and tokens.key(index - 1) != "正"  # 正负 is ±
    after_operand = tokens.key(index - 1) in (NUMBER, *CLOSING) and joins(tokens, index)
    if after_operand or not joins(tokens, index + 1):
        return False
    before_unit = tokens.key(index + 1) in ("i", "j") and not tokens.gap(index + 1)
    return before_unit or tokens.text[tokens[index].start] == "−"


def _term(tokens: Tokens, index: int, stop: str, imaginary: bool) -> Reading | None:
    """A real number, or an imaginary one."""
    negative = _is_minus(tokens, index)
    at = index + negative
    if imaginary and _is_unit(tokens, at, imaginary):
        unit = Fraction(-1 if negative else 1)
        return Reading(tokens[index].start, tokens[at].end, at + 1, ZERO, imag=unit)
    size = atom(tokens, at)
    if not size:
        return _uncounted(tokens, index, stop)
    extensions = ordinal, fraction, _power, _times_ten, _scaled, _before_a_dot
    for extend in () if tokens.key(size.next) in _ENDS else extensions:
        size = extend(tokens, size, stop) or size
    if negative:
        size = size._replace(start=tokens[index].start, real=-size.real)
    if stop != "i" and _is_unit(tokens, size.next, imaginary) and joins(tokens, size.next):
        end = tokens[size.next].end
        return Reading(size.start, end, size.next + 1, ZERO, ZERO, size.real, size.step, size.doubt)
    return size


def _uncounted(tokens: Tokens, index: int, stop: str) -> Reading | None:
    """Half, a third, a million."""
    key = tokens.key(index)
    if key not in ("a", "half"):
        return None
    one = Reading(tokens[index].start, tokens[index].end, index + 1, ONE)
    if key == "half":
        return parts(tokens, one, index)
    large = len(tokens.key(index + 1)) > 3 and _scaled(tokens, one, stop)
    return large or parts(tokens, one, index + 1)


def _exponent(tokens: Tokens, caret: int) -> Reading | None:
    if tokens.key(caret + 1) not in OPENING:
        return atom(tokens, caret + 1)
    inner = atom(tokens, caret + 2)
    if inner and tokens.key(inner.next) in CLOSING:
        return inner._replace(end=tokens[inner.next].end, next=inner.next + 1)
    return None


def _power(tokens: Tokens, base: Reading, stop: str) -> Reading | None:
    if stop == "^" or tokens.key(base.next) != "^":
        return None
    power = _exponent(tokens, base.next)
    # 1.5² may as well be 1.5 with a footnote.
    if not power or power.step or tokens.key(power.next) == "^" or base.real.denominator > 1:
        if power and tokens.key(power.next) == "^":
            power = _exponent(tokens, power.next) or power
        return joined(base, power or base, ZERO)._replace(doubt="it is no plain power")
    size = max(base.real.numerator.bit_length(), 1) * abs(power.real)
    if size > 4 * MAX_DIGITS or (not base.real and power.real <= 0):
        return joined(base, power, ZERO)._replace(doubt="the power is too large or undefined")
    value = abs(base.real) ** int(power.real)
    return joined(base, power, -value if base.real < 0 else value)


def _times_ten(tokens: Tokens, first: Reading, stop: str) -> Reading | None:
    at = first.next
    if stop == "×" or tokens.key(at) not in ("×", "x") or tokens.key(at + 2) != "^":
        return None
    ten = atom(tokens, at + 1)
    scale = _power(tokens, ten, "") if ten and ten.real == 10 else None
    if not scale:
        return None
    product = joined(first, scale, first.real * scale.real, (first.step or 1) * scale.real)
    return product._replace(times_ten=True)


def _scaled(tokens: Tokens, first: Reading, stop: str) -> Reading | None:
    suffix = suffix_at(tokens, first.next) if tokens.key(first.next) != stop else None
    if not suffix or (stop == "%" and suffix.factor * 100 == 1):
        return None
    step = first.step or (1 if first.real.denominator == 1 else 0)
    scaled = first._replace(
        end=tokens[suffix.next - 1].end,
        next=suffix.next,
        real=first.real * suffix.factor,
        step=step * suffix.factor,
        scale=first.scale * suffix.factor,
    )
    if tokens.key(scaled.next) == NUMBER and not tokens.gap(scaled.next) and suffix.factor > 1:
        return scaled._replace(doubt="more digits follow its suffix")  # 3万5千, 4k7
    more = first.scale == 1 < suffix.factor and _scaled(tokens, scaled, stop)  # 3 hundred million
    return more or scaled


def _before_a_dot(tokens: Tokens, first: Reading, stop: str) -> Reading | None:
    """The 3 of 3·14 is not a number by itself, unless a times sign is expected."""
    at = first.next
    if stop == "×" or tokens.key(at) != "×" or tokens.text[tokens[at].start] not in DOTS:
        return None
    if first.step or (first.real and tokens.gap(at) + tokens.gap(at + 1)):  # TeX spaces 0\cdot657
        return None
    rest = atom(tokens, first.next + 1)
    return rest and joined(first, rest, ZERO)._replace(doubt=TWO_MEANINGS)
