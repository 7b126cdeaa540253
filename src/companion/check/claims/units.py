"""The unit that follows a number, so that 0.5 µm is 500 nm and 500 µm is not."""

import unicodedata
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from companion.core.reading import Tokens
from companion.core.reading.keys import CLOSING, HYPHEN, word_key

# Each base dimension is a prime, so that dimensions multiply and compare as fractions do.
_M, _KG, _S, _A, _K, _MOL, _BYTE, _CELSIUS, _FAHRENHEIT = map(
    Fraction, (2, 3, 5, 7, 11, 13, 17, 19, 23)
)
_J = _KG * _M**2 / _S**2
_V = _J / _A / _S
_POWERS = (-15, -12, -9, -6, -3, -2, -1, 2, 3, 6, 9, 12, 15)
_NAMED = """f femto, p pico, n nano, μ u micro, m milli, c centi, d deci, h hecto, k kilo, M mega,
    G giga, T tera, P peta"""
_PREFIXES = dict(zip(_NAMED.split(","), _POWERS, strict=True))
# Symbols, then names after a colon; the size in SI units; the dimension.
_METRIC = [
    ("m: metre meter", "1", _M),
    ("pc: parsec", "3.0856775814913673e16", _M),
    ("L l: litre liter", "1e-3", _M**3),
    ("g: gram", "1e-3", _KG),
    ("s: second", "1", _S),
    ("Hz Bq: hertz becquerel", "1", 1 / _S),
    ("N: newton", "1", _J / _M),
    ("Pa: pascal", "1", _J / _M**3),
    ("bar: bar", "1e5", _J / _M**3),
    ("J: joule", "1", _J),
    ("eV: electronvolt", "1.602176634e-19", _J),
    ("cal: calorie", "4.184", _J),
    ("Wh:", "3600", _J),
    ("W: watt", "1", _J / _S),
    ("Gy Sv: sievert", "1", _J / _KG),
    ("A: ampere amp", "1", _A),
    ("C: coulomb", "1", _A * _S),
    ("V: volt", "1", _V),
    ("Ω: ohm", "1", _V / _A),
    ("F: farad", "1", _A * _S / _V),
    ("H: henry", "1", _V * _S / _A),
    ("Wb: weber", "1", _V * _S),
    ("T: tesla", "1", _V * _S / _M**2),
    ("K: kelvin", "1", _K),
    ("mol: mole", "1", _MOL),
    ("M: molar", "1e3", _MOL / _M**3),
    ("B: byte", "1", _BYTE),
]
_WITHOUT_PREFIXES = [
    ("Å: angstrom ångström", "1e-10", _M),
    (": inch inches", "0.0254", _M),
    ("ft: foot feet", "0.3048", _M),
    ("mi: mile", "1609.344", _M),
    ("lb:", "0.45359237", _KG),
    (": tonne", "1e3", _KG),
    ("min: minute", "60", _S),
    ("h hr: hour", "3600", _S),
    (": day", "86400", _S),
    ("atm:", "101325", _J / _M**3),
    ("°C:", "1", _CELSIUS),  # these have other zeros than the kelvin, so no ratio converts them
    ("°F:", "1", _FAHRENHEIT),
]
_SET_APART = {"degree": "°", "μ": "μ"}  # from the rest of their unit, as TeX may set them
_MAX_FACTORS, _MAX_POWER = 8, 9


class Unit(NamedTuple):
    """`size` is in SI units."""

    text: str
    size: Fraction
    dimension: Fraction


def _known() -> dict[str, Unit]:
    found: dict[str, Unit] = {}
    for table, prefixes in ((_METRIC, _PREFIXES), (_WITHOUT_PREFIXES, {})):
        for spellings, size, dimension in table:
            symbols, names = map(str.split, spellings.split(":"))
            for prefix, power in (*prefixes.items(), ("", 0)):
                *letters, word = prefix.split() or ("", "")
                texts = [letter + symbol for letter in letters for symbol in symbols]
                texts += [word + name + plural for name in names for plural in ("", "s")]
                scaled = Fraction(size) * Fraction(10) ** power
                found |= {text: Unit(text, scaled, dimension) for text in texts}
    return found


_KNOWN = _known()


@cache
def keys_of(dimension: Fraction) -> frozenset[str]:
    """Those of every word that is a unit of this dimension."""
    return frozenset(word_key(unit.text) for unit in _KNOWN.values() if unit.dimension == dimension)


def unit_word(tokens: Tokens, at: int) -> Unit | None:
    """Case counts, since mW is not MW."""
    if not tokens.key(at).isalpha():
        return None
    typed = unicodedata.normalize("NFKC", tokens.text[tokens[at].start : tokens[at].end])
    return _KNOWN.get(_SET_APART.get(tokens.key(at - 1), "") + typed)


def read_units(tokens: Tokens, at: int) -> list[tuple[Unit, int]]:
    """Ever more of a unit such as kg m/s², each with the index of the token after it.

    It may go on in prose that only looks like a unit, so the caller chooses where it ends.
    """
    at += tokens.key(at) in (*CLOSING, HYPHEN)
    first, size, dimension, sign, bracketed = at, Fraction(1), Fraction(1), 1, False
    found: list[tuple[Unit, int]] = []

    def note(word: Unit, power: int, stop: int) -> Unit:
        stop += bracketed and tokens.key(stop) == ")"
        text = " ".join(tokens.text[tokens[first].start : tokens[stop - 1].end].split())
        unit = Unit(text, size * word.size**power, dimension * word.dimension**power)
        found.append((unit, stop))
        return unit

    for _ in range(_MAX_FACTORS):
        if "\t" in tokens.gap(at):
            break
        if tokens.key(at) in ("/", "per"):
            sign, bracketed = -1, tokens.key(at + 1) == "("
            at += 1 + bracketed
        elif found and tokens.key(at) == "×":
            at += 1
        at += tokens.key(at) in _SET_APART
        if not (word := unit_word(tokens, at)):
            break
        unit = note(word, sign, at + 1)
        if power := _power(tokens, at + 1):
            unit = note(word, sign * power[0], power[1])
        size, dimension, at = unit.size, unit.dimension, found[-1][1]
    return found


def printed_unit(tokens: Tokens, at: int, wanted: Unit) -> tuple[Unit, int] | None:
    """It ends where it has the dimension that is `wanted`, if it ever does."""
    units = read_units(tokens, at)
    alike = [each for each in units if each[0].dimension == wanted.dimension]
    return (alike or units)[-1] if units else None


def _power(tokens: Tokens, at: int) -> tuple[int, int] | None:
    if tokens.key(at) != "^":
        return None
    bracketed = tokens.key(at + 1) == "("
    numeral = tokens[at + 1 + bracketed].numeral
    if not numeral or numeral.step or abs(numeral.value) > _MAX_POWER:
        return None
    return int(numeral.value), at + 2 + 2 * (bracketed and tokens.key(at + 3) == ")")
