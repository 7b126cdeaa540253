"""Plants slips in a real book's source. It finds their places by itself, without the checker."""

import re
from fractions import Fraction
from math import comb, log
from typing import NamedTuple

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_NOT_SEEN = {
    "tex": r"(?<!\\)%[^\n]*|\A.*?\\begin\{document\}|\\iffalse.*?\\fi\b"
    r"|\\begin\{(verbatim|comment|lstlisting|minted|tikzpicture|code)\}.*?\\end\{\1\}"
    rf"|\\(?:re)?new(?:command|environment)\*?(?:{_GROUP}|\\\w+)(?:\[[^]]*\])*(?:\s*{_GROUP})+"
    rf"|\\(?:index|label|url|href)\w*{_GROUP}|\\verb(.).*?\2"
    rf"|\\[a-zA-Z]+\s*\[(?:[^][{{}}]|{_GROUP})*\]|(?<=\\begin\{{tabular\}})\s*{_GROUP}",
    "md": r"\A---\n.*?\n---|<!--.*?-->|^ *(```+)[^\n]*\n.*?^ *\1|`[^`\n]+`|\]\([^)]*\)",
}
_MATHS = (
    r"(?<!\\)\$\$.*?\$\$|(?<!\\)\$(?:[^$\\]|\\.)*\$|(?<!\\)\\\[.*?\\\]"
    r"|\\begin\{(equation|align|eqnarray|gather|multline)(\*?)\}.*?\\end\{\1\2\}"
)
_REGIONS = {
    "footnotes": rf"\\footnote(?:text)?{_GROUP}|^\[\^\w+\]:[^\n]*",
    "captions": rf"\\caption(?:of\{{\w+\}})?{_GROUP}|^!\[[^]]*\]",
    "tables": r"\\begin\{tabular\}.*?\\end\{tabular\}|^\|[^\n]*\|$",
    "solutions": rf"\\\w*(?:sol|answer)\w*{_GROUP}"
    rf"|\\begin\{{(\w*(?:sol|answer)\w*)\}}.*?\\end\{{\1\}}",
}
_BETWEEN_WORDS = re.compile(r"(?<![\\\w{-])[A-Za-z]{2,}[,.]?( )(?=[a-z]{2,}\b(?![}_]))")
_NUMBER = r"\d+(?:\.\d+)?"
_OWN_SUM = re.compile(
    rf"(?:[$=]|\s\s)\s*(?:\\frac\{{{_NUMBER}\}}\{{{_NUMBER}\}}"
    rf"|{_NUMBER}(?:\s*(?:[-+/]|\\times|\\cdot)\s*{_NUMBER})+)\s*&?=\s*[0.]*([1-9])[\d.]*(?=\s*[$\n])"
)


class Slip(NamedTuple):
    """`text` replaces `source[start:end]`."""

    kind: str
    start: int
    end: int
    text: str


def _blanked(pattern, source):
    flags = re.DOTALL | re.MULTILINE
    return re.sub(pattern, lambda found: re.sub(r"[^\n]", "\0", found[0]), source, flags=flags)


def places(source, language):
    """Every gap between two words of the book's text, as a slip that has no text yet."""
    seen = _blanked(_MATHS, _blanked(_NOT_SEEN[language], source))
    kinds = ["running text"] * len(seen)
    for kind, pattern in _REGIONS.items():
        for found in re.finditer(pattern, seen, re.DOTALL | re.MULTILINE):
            kinds[found.start() : found.end()] = [kind] * len(found[0])
    gaps = (found.end(1) for found in _BETWEEN_WORDS.finditer(seen))
    return [Slip(kinds[at], at, at, "") for at in gaps]


def own_sums(source, language, dice):
    """The book's own plain sums, each with the first significant digit of its result changed."""
    found = _OWN_SUM.finditer(_blanked(_NOT_SEEN[language], source))
    others = {
        digit: [d for d in "123456789" if abs(int(d) - int(digit)) > 1] for digit in "123456789"
    }
    return [Slip("its own sums", *each.span(1), dice.choice(others[each[1]])) for each in found]


def false_sum(dice):
    a, b, c = dice.randrange(12, 99), dice.randrange(12, 99), dice.randrange(3, 9)
    form, value, places = dice.choice(
        [
            (f"{a} + {b} = ", a + b, 0),
            (rf"${a} \times {b} = ", a * b, 0),
            (f"${a + b + c} - {b} = ", a + c, 0),
            (rf"$\frac{{{a}}}{{{a + b}}} = ", Fraction(a, a + b), 3),
            (f"$0.{a}^2 = ", Fraction(a, 100) ** 2, 4),
            (rf"$\sqrt{{{a * b}}} \approx ", (a * b) ** 0.5, 2),
            (rf"$\ln({a}) = ", log(a), 2),
            (rf"$\binom{{{c + 6}}}{{{c}}} = ", comb(c + 6, c), 0),
        ]
    )
    wrong = float(value) * dice.choice([0.1, 0.8, 0.9, 1.1, 1.2, 10])
    return f"{form}{wrong:.{places}f}{'$' * ('$' in form)} "


def planted(source, slips):
    """The new source, and the line of each slip."""
    lines = [source.count("\n", 0, slip.start) + 1 for slip in slips]
    for slip in sorted(slips, key=lambda slip: -slip.start):
        source = source[: slip.start] + slip.text + source[slip.end :]
    return source, lines
