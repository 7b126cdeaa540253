"""Splits text into words, numerals and signs, each under one key however it was typeset."""

import re
import unicodedata
from collections.abc import Container
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from companion.core.reading import numerals, words
from companion.core.reading.dots import TWO_MEANINGS, raised_points
from companion.core.reading.keys import (
    CLOSING,
    HYPHEN,
    ILLEGIBLE,
    KEYS,
    NUMBER,
    OPENING,
    OVER,
    PARAGRAPH,
    UNSPACED,
    is_letter,
    is_unspaced,
    word_key,
)
from companion.core.reading.numerals import Numeral, numeral, unreadable

__all__ = [
    "CLOSING",
    "HYPHEN",
    "ILLEGIBLE",
    "NUMBER",
    "OPENING",
    "OVER",
    "PARAGRAPH",
    "Token",
    "Tokens",
]

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_VULGAR = "¼-¾⅐-⅞"
_LETTER = rf"[^\W\d_{_RAISED}{_VULGAR}º{UNSPACED}]"
_SUBSCRIPT = r"_(?:\d++(?:\.\d++)?|[({][-−+\w.,/ ]{1,24}+[)}])"
_TOKEN = re.compile(
    r" ?+(?:(?P<plain>[A-Za-z]++)(?=[ .,\n])|"
    # x1, C_4 and Z_(97.5) are names, but 3x3 is a product.
    r"(?P<word>(?<=\d)x(?=\d)"
    rf"|[A-Za-zα-ωΑ-Ω]++(?:{_SUBSCRIPT}|\d|_?{_LETTER}|(?<=[₀-₉])\.(?=[₀-₉]))*+"
    rf"|[{UNSPACED}]|{_LETTER}++)"
    rf"|(?P<digits>{numerals.PATTERN})"
    r"|(?P<paragraph>\n[^\S\n]*+\n\s*+)"
    rf"|(?P<raised>[⁻⁺]?[{_RAISED}]++)"
    rf"|(?P<vulgar>[{_VULGAR}])"
    rf"|(?P<subscript>(?<=[^\s(\[]){_SUBSCRIPT})"
    r"|(?P<sign>\.\.\.|\*\*|[=!<>:]=|\S))"
)
_REST_OF_WORD = re.compile(rf"[-‐]\r?\n\s*({_LETTER}+)")


class Token(NamedTuple):
    key: str
    start: int
    end: int
    numeral: Numeral | None = None


class Tokens(list[Token]):
    """The tokens of `text[start:end]`, then a paragraph's end.

    A word that is hyphenated at the end of a line is joined if `vocabulary` holds its key.
    """

    def __init__(
        self,
        text: str,
        decimal_comma: bool = False,
        start: int = 0,
        end: int | None = None,
        vocabulary: Container[str] = (),
    ) -> None:
        self.text, self.decimal_comma = text, decimal_comma
        end = len(text) if end is None else end
        points, doubtful = ([], set[int]()) if decimal_comma else raised_points(text, start, end)
        edges = pairwise([-1, *points, len(text)])
        pointed = ".".join(text[left + 1 : right] for left, right in edges)
        done, append, new, cardinals = start, self.append, tuple.__new__, words.CARDINALS
        for found in _TOKEN.finditer(pointed, start, end):
            kind = found.lastgroup or ""
            (left, right), typed = found.span(kind), found[kind]
            if left < done:
                continue
            if kind == "plain" and (key := word_key(typed)) not in cardinals:
                # Most of a book comes this way, and Token() would take twice as long.
                append(new(Token, (key, left, right, None)))
            elif kind in ("plain", "word"):
                done = self._long_word(word_key(typed), left, right, vocabulary)
            elif kind == "sign":
                self._sign(typed, left, right)
            elif kind == "digits":
                if doubtful and not doubtful.isdisjoint(range(left, right)):
                    self._number(unreadable(TWO_MEANINGS), left, right)
                else:
                    self._digits(typed, left, right)
            elif kind == "subscript":
                append(Token("_", left, right))
            elif kind == "paragraph":
                self.append(Token(PARAGRAPH, left, right))
            else:
                self._built_up(typed, left, right, raised=kind == "raised")
        self.append(Token(PARAGRAPH, end, end))

    def key(self, index: int) -> str:
        return self[index].key if 0 <= index < len(self) else PARAGRAPH

    def gap(self, index: int) -> str:
        """The white space before a token."""
        inside = 0 < index < len(self) and PARAGRAPH not in (self[index - 1].key, self[index].key)
        return self.text[self[index - 1].end : self[index].start] if inside else "\n"

    def _long_word(self, key: str, start: int, end: int, vocabulary: Container[str]) -> int:
        if rest := _REST_OF_WORD.match(self.text, end):
            joined = word_key(self.text[start:end] + rest[1])
            if joined in words.CARDINALS:
                value = Numeral(Fraction(words.CARDINALS[joined]), spelled=True)
                self.append(Token(NUMBER, start, rest.end(), value))
                return rest.end()
            if joined in vocabulary:
                self.append(Token(joined, start, rest.end()))
                return rest.end()
        if key in words.CARDINALS and (number := words.spelled(self.text, start)):
            self.append(Token(NUMBER, start, number[1], Numeral(Fraction(number[0]), spelled=True)))
            return number[1]
        self.append(Token(key, start, end))
        return end

    def _sign(self, sign: str, start: int, end: int) -> None:
        key = KEYS.get(sign, sign)
        before, after = self.text[start - 1 : start], self.text[end : end + 1]
        if sign in "-‐‑" and before.isalnum() and (before.isalpha() or after.isalpha()):
            key = "-" if is_unspaced(before) and after.isdigit() else HYPHEN
        elif sign == "—" and before.isspace() and after.isdigit():
            key = "-"
        elif sign[0] == "*" and not (before.isspace() and after.isspace()):
            operands = (before.isalnum() or before == ")") and (after.isalnum() or after in "(-−")
            key = key if operands and after else '"'  # emphasis, typed into plain text
        self.append(Token(key, start, end))

    def _digits(self, digits: str, start: int, end: int) -> None:
        value = numeral(digits, self.decimal_comma)
        if value.doubt and "," in digits and not self.decimal_comma:
            items = digits.split(",")
            if len(items) > 2 or self.key(len(self) - 1 - self._signed(start)) in (*OPENING, ","):
                for item in items[:-1]:  # (1,2,4), as an equation sets it
                    self._number(numeral(item, False), start, start + len(item))
                    start += len(item) + 1
                    self.append(Token(",", start - 1, start))
                value = numeral(items[-1], False)
        if ILLEGIBLE in (self.text[start - 1 : start], self.text[end : end + 1]):
            value = unreadable("it touches something that could not be turned into text")
        self._number(value, start, end)

    def _number(self, value: Numeral, start: int, end: int) -> None:
        if self._signed(start):
            sign = self.pop()
            start = sign.start
            if sign.key == "-":
                value = value._replace(value=-value.value)
        self.append(Token(NUMBER, start, end, value))

    def _signed(self, start: int) -> bool:
        """Is the last token the sign of a number at `start`, and not an operator or a dash?"""
        last = len(self) - 1
        if self.key(last) not in ("-", "+") or self.text[self[last].start] == "—":
            return False
        before, sign = self.key(last - 1), self.text[self[last].start]
        after_operand = before in (NUMBER, *CLOSING, "%", "degree", "!") or is_letter(before)
        if self[last].end < start:
            wrapped = self.text[self[last].end : start] == "\n"
            return (sign == "−" or wrapped) and before in (*OPENING, ",", ";", ":", "=")
        if (sign == "−" and not after_operand) or is_unspaced(before):
            return True
        return bool(self.gap(last)) or not (after_operand or before.isalnum() or before == "-")

    def _built_up(self, sign: str, start: int, end: int, raised: bool) -> None:
        """² becomes ^ 2, and ½ becomes 1 ⁄ 2. NFKC alone would make 10² into 102."""
        plain = unicodedata.normalize("NFKC", sign)
        if not raised:
            above, _, below = plain.partition(OVER)
            self._number(numeral(above, False), start, end)
            self.append(Token(OVER, end, end))
            self.append(Token(NUMBER, end, end, numeral(below, False)))
            return
        value = numeral(plain.lstrip("+−"), False)
        self.append(Token("^", start, start))
        sign_of = -1 if plain[0] == "−" else 1
        self.append(Token(NUMBER, start, end, value._replace(value=sign_of * value.value)))
