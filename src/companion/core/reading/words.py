"""Numbers spelled in English."""

import re

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth"

CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), start=2)
}
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
ORDINALS = {word: value for value, word in enumerate(_ORDINALS.split(), start=1)}
ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
PARTS = {word: value for word, value in ORDINALS.items() if value > 2}
PARTS |= {"half": 2, "halve": 2, "quarter": 4, "tenth": 10, "hundredth": 100, "thousandth": 1000}

_GAP = r"(?:-\n?|[^\S\n]+\n?|\n)[^\S\n]*"
_DIGIT = "|".join(_SMALL.split()[1:10])
_TO_99 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:{_GAP}(?:{_DIGIT})\b)?|{'|'.join(_SMALL.split())})\b"
_TO_999 = rf"{_TO_99}(?:{_GAP}hundred\b(?:{_GAP}(?:and{_GAP})?{_TO_99})?)?"
_SPELLED = re.compile(
    rf"{_TO_999}(?:{_GAP}(?:{'|'.join(SCALES)})\b(?:{_GAP}(?:and{_GAP})?{_TO_999})?){{0,4}}",
    re.IGNORECASE,
)


def spelled(text: str, start: int) -> tuple[int, int] | None:
    """The number spelled from `start` on, and where it ends."""
    found = _SPELLED.match(text, start)
    if not found:
        return None
    total = group = 0
    for word in re.findall(r"\w+", found[0].casefold()):
        if word in SCALES:
            total, group = total + group * SCALES[word], 0
        else:
            group = group * 100 if word == "hundred" else group + CARDINALS.get(word, 0)
    return total + group, found.end()
