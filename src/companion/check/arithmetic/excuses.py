"""Why a sum that does not hold may still be meant.

A word nearby is never enough: the sum must then hold as that word says, or be what is denied.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from companion.check.arithmetic.sides import SYMBOL, TWO_READINGS
from companion.check.arithmetic.weighing import Item, is_plain, weigh
from companion.check.findings import Stretch
from companion.core.calculator import Convention, Tree, Unworkable, evaluate
from companion.core.calculator.operations import OF_AN_ANGLE, TO_AN_ANGLE, entries
from companion.core.calculator.parser import BRACKETED, LIST
from companion.core.calculator.symbols import CONSTANTS, is_function
from companion.core.reading.keys import NUMBER
from companion.core.reading.words import SCALES

CONTEXT = 600  # characters either side that may say what kind of arithmetic is meant
NEAR_MISS, ROUGH = 0.1, 0.4  # of a value
_BASES = {"binary": 2, "ternary": 3, "octal": 8, "hexadecimal": 16, "hex": 16, "two": 2, "eight": 8}
_BASE = re.compile(r"\b(binary|ternary|octal|hex(?:adecimal)?)\b|\bbase[ -](\d\d?|two|eight)\b")
_MODULUS = re.compile(r"(?:\bmod(?:ulo|ulus)?|\bgf|\b[zfℤ]_|\bz/|characteristic) ?\(? ?(\d{1,9})")
_IMPLIED_MODULI = {"clock": (12, 24), "xor": (2,), "parity": (2,), "exclusive or": (2,)}
_BOOLEAN = re.compile(r"\bboolean\b|\blogical or\b")
_DIVISION = re.compile(
    r"\b(?:integer|floor) division|remainder|truncat|round(?:ed|ing|s)? (?:down|up)"
)
_ESTIMATING = re.compile(r"approximation|taylor|maclaurin|lineari[sz]|tangent line")
_UNTRUE = r"(?:false|incorrect|wrong|untrue|not true|absurd|nonsense|impossible|mistake|fallacy)"
_DENIED_BEFORE = re.compile(
    rf"(?:{_UNTRUE}(?:ly)?|not the case)(?: (?:that|to|say|write|think|claim|conclude"
    r"|statement|equation|equality|proposition|sentence|result|conclusion|such|as|like)s?)+"
    r"[:,]? ?[\"“‘']?$"
)
_DENIED_AFTER = re.compile(
    rf"[\"”’']?[,.]? ?\(?(?:(?:which|this|that) )?(?:(?:is|are|would be) (?:\w+ly |of course )?"
    rf"(?:an? )?{_UNTRUE}\b(?! (?:positive|negative|alarm))|(?:is )?a contradiction|{_UNTRUE}[).!])"
)
# The result is more than its first number: 3 and a half, 50 cents, 3 r 1, or odds of 1 to 3.
_GOES_ON = re.compile(
    r" (and (a|one|two|three|\d+/\d+)|cents?|pence|dozen|hundred|per cent|r ?\d+)\b"
)
_SECOND_NUMBER = re.compile(r" (?:to|in|out of|per) ([1-9][\d,]{0,12})")
_METRIC = (100, 10**3, 10**6, 10**9)
_UNITS = {
    r"[cm]m|(?:centi|milli)met(?:er|re)": (10, *_METRIC),
    r"[kmµμng]?(?:[mglswjvn]|hz|pa)|tons?|tonne|dollar|euro|pound"
    r"|(?:kilo|milli|micro|mega|giga)?(?:met(?:er|re)|gram|lit(?:er|re)|second|watt)": _METRIC,
    r"[kmgt]?i?b|(?:kilo|mega|giga|tera)?(?:byte|bit)": (8, 2**10, 2**20, 2**30, *_METRIC[1:]),
    r"s|sec|second|min|minute|h|hr|hour|day|week|month|year": (7, 12, 24, 60, 365, 3600),
    r"ft|feet|inche": (12,),
    # Other languages' words for per cent, thousand, million and so on.
    r"pro[zc]ent|pour|por|per|процент\w*|promille": _METRIC,
    r"k|mio|mrd|mld|bn|tausend|mil\w*|тыс\w*|млн|млрд|[万亿億]\w*": (10**4, 10**8, *_METRIC[1:]),
}


def excuse(at: Stretch, working: Tree, result: Tree, items: list[Item]) -> str:
    if _may_be_variables(working, result, items):
        return SYMBOL
    before, after = at.before(CONTEXT).lower(), at.after(CONTEXT).lower()
    is_quoted = before.endswith(("“", '"', "‘")) and after.lstrip(".,").startswith(("”", '"', "’"))
    is_supposed = re.search(r"\bif $", before) and re.match(",? then", after)
    if is_quoted or is_supposed or _DENIED_BEFORE.search(before) or _DENIED_AFTER.match(after):
        return "false on purpose"
    if _GOES_ON.match(after) or _brackets_mean_more(at, working, result):
        return TWO_READINGS
    if len(items) == 1 and _holds_with_a_neighbour(before, after, working, items[0]):
        return TWO_READINGS
    if after.lstrip().startswith("=") and _runs_on(working, result):
        return "a running calculation"
    text, start, end = at.manuscript.text, at.start, at.end
    context = text[max(start - CONTEXT, 0) : end + CONTEXT].lower()
    if "≈" in at.text and _ESTIMATING.search(context) and _is_estimated(working, items):
        return "only approximate"
    if _holds_otherwise(context, working, result):
        return "in another arithmetic"
    ratios = list(_unit_ratios(after, working, result))
    return "changes units" * all(any(_is_scaled(item, r) for r in ratios) for item in items)


def _may_be_variables(working: Tree, result: Tree, items: list[Item]) -> bool:
    """e, i, π and C(n, k) are the constants only in telling places, or if the sum nearly holds."""
    nodes = [*working.walk(), *result.walk()]
    names = [node.kind for node in nodes if node.kind in ("e", "i", "π", "C")]
    has_angles = any(node.kind in (*OF_AN_ANGLE, *TO_AN_ANGLE) for node in nodes)
    is_applied = any(node.kind == "beside" and node.parts[1].kind == BRACKETED for node in nodes)
    is_worked = len(nodes) > 5 and not is_applied  # π(2) may be a function's value
    for node in nodes:
        kinds = [part.kind for part in node.parts]
        if node.kind == "^" and kinds[0] == "e" and (kinds[1] != NUMBER or node.parts[1].step):
            names.remove("e")
        elif "π" in kinds and (has_angles or (node.kind in ("beside", "×") and is_worked)):
            names.remove("π")
    if names.count("i") > 2 and any(node.kind == BRACKETED for node in working.walk()):
        names = [name for name in names if name != "i"]
    return bool(names) and not all(_is_within(item, NEAR_MISS) for item in items)


def _holds_with_a_neighbour(before: str, after: str, working: Tree, item: Item) -> bool:
    """1 in 6, from 3 to 4, and 36, 864 with a stray space."""
    if not item.digits:
        return False
    shown, value = item.digits.value, abs(item.value)
    if second := _SECOND_NUMBER.match(after):
        other = int(second[1].replace(",", ""))
        return bool(abs(shown / other - value) < NEAR_MISS * value or shown <= value <= other)
    if rest := re.match(r"(?:, \d{3}){1,5}(?!\d)", after):
        groups = rest[0].replace(", ", "")
        if abs(shown * 1000 ** (len(groups) // 3) + int(groups) - value) <= value / 500:
            return True
    first = next((node for node in working.walk() if node.kind == NUMBER), None)
    if first and (start := re.search(r"(?<![\d.])(\d{1,3}), $", before)):
        with suppress(Unworkable):
            moved = evaluate(working, Convention(), {first: first.value + 1000 * int(start[1])})
            return bool(abs(abs(moved) - shown) <= shown / 500)
    return False


def _is_estimated(working: Tree, items: list[Item]) -> bool:
    """e ≈ 2.5, from a series cut short. Nobody estimates a plain quotient in that way."""
    is_hard = any(node.kind in CONSTANTS or is_function(node.kind) for node in working.walk())
    return is_hard and all(_is_within(item, ROUGH) for item in items)


def _is_within(item: Item, share: float) -> bool:
    size = abs(item.value) if item.digits else 0
    return bool(item.digits and abs(size - item.digits.value) < share * size)


def _runs_on(working: Tree, result: Tree) -> bool:
    """3 + 4 = 7 × 2 = 14, as it is keyed in."""
    first = result
    while first.kind in ("+", "-", "×", "/") and not is_plain(first):
        first = first.parts[0]
    return first != result and weigh(working, first, Convention(), False)[0].fit != "off"


def _brackets_mean_more(at: Stretch, working: Tree, result: Tree) -> bool:
    """Brackets that no sum needs are an ideal's, a cycle's or a Legendre symbol's."""
    inner = [side.parts[0] for side in (working, result) if side.kind == BRACKETED]
    is_legendre = any(node.kind == "/" for node in inner) and at.text.endswith((" 1", "−1"))
    if any(node.kind == NUMBER for node in inner) or is_legendre:
        return True
    is_rewritten = working.kind == LIST and not is_plain(result)
    are_cycles = working.kind == "beside" and all(part.kind == LIST for part in working.parts)
    return (is_rewritten or are_cycles) and ";" not in at.text


def _holds_otherwise(context: str, working: Tree, result: Tree) -> bool:
    numbers = [node for tree in (working, result) for node in tree.walk() if node.kind == NUMBER]
    if any(node.step for node in numbers):
        return False
    for found in _BASE.finditer(context):
        with suppress(ValueError, Unworkable):
            base = _BASES.get(found[1] or found[2]) or int(found[2])
            moved = {node: Fraction(int(str(node.value), base)) for node in numbers}
            if str(evaluate(working, Convention(), moved)) == str(
                evaluate(result, Convention(), moved)
            ):
                return True
    a, b = (evaluate(tree, Convention()) for tree in (working, result))
    moduli = [int(found[1]) for found in _MODULUS.finditer(context)]
    largest = max((node.value for node in numbers), default=0)
    for word, implied in _IMPLIED_MODULI.items():
        moduli += [n for n in implied if largest <= n and word in context]
    differences = list(entries(a - b))
    if not all(isinstance(each, Fraction) for each in differences):
        return False
    reduced = min(largest, *(max(map(abs, entries(side))) for side in (a, b)))
    if any(
        n > reduced and n > 1 and all(each.numerator % n == 0 for each in differences)
        for n in moduli
    ):
        return True
    if _BOOLEAN.search(context) and all(node.value < 2 for node in numbers):
        return True
    return bool(_DIVISION.search(context)) and all(abs(each) < 1 for each in differences)


def _unit_ratios(after: str, working: Tree, result: Tree) -> Iterator[int]:
    """By what the sides may differ if one leaves out a unit, a % or a word such as million."""
    for unit, ratios in _UNITS.items():
        yield from ratios * bool(re.match(rf" ?(?:{unit})s?\b", after))
    left, right = ({node.kind for node in tree.walk()} for tree in (working, result))
    yield from (SCALES[word] for word in (left ^ right) & set(SCALES))
    if "%" in left ^ right and "/" not in left and not is_plain(working):
        yield 100


def _is_scaled(item: Item, ratio: int) -> bool:
    if not item.digits:
        return False
    slack = max((item.digits.step or 1) / 2, item.digits.value / 500)
    return any(abs(abs(item.value) * r - item.digits.value) <= slack for r in (ratio, 1 / ratio))
