"""The key of a word or a sign, which is the same however it was typeset."""

import re
import unicodedata
from functools import lru_cache

from companion.core.reading.numerals import DASHES

NUMBER = "#"
PARAGRAPH = "¶"
HYPHEN = "‐"
OVER = "⁄"  # the bar of a built-up fraction, which binds tighter than a slash
ILLEGIBLE = "\ufffd"  # stands for what a manuscript shows but its reader could not turn into text
OPENING, CLOSING = ("(", "[", "{", "⟨"), (")", "]", "}", "⟩")
CURRENCIES = ("$", "€", "£", "¥", "₹")
# Scripts that put no space between words: Thai and Lao, kana, and Chinese characters.
UNSPACED = "\u0e01-\u0e4e\u0e81-\u0ecd\u3005\u3041-\u30fa\u30fc\u3400-\u9fff\U00020000-\U000323af"

KEYS = {
    **dict.fromkeys(DASHES, "-"),
    **dict.fromkeys("*·⋅∙∗✕", "×"),
    **dict.fromkeys(("°", "º", "˚", "deg"), "degree"),
    "percent": "%",
    "...": "…",
    "⋯": "…",
    "**": "^",
    "∕": "/",
    "∣": "|",
    "√": "sqrt",
    "≃": "≈",
    "’": "'",
    "‘": "'",
    "“": '"',
    "”": '"',
    **dict.fromkeys("。｡", "."),
    **dict.fromkeys("、，", ","),
    **dict.fromkeys("「」『』《》", '"'),
    **dict(zip("【】〔〕・〜", "[]()•~", strict=True)),
    NUMBER: "♯",
    PARAGRAPH: "§",
}
_SUBSCRIPT_MARKS = str.maketrans("−", "-", "_(){} ")
_UNSPACED = re.compile(f"[{UNSPACED}]")


@lru_cache(maxsize=65536)
def word_key(word: str) -> str:
    """Without case, ligatures, subscript marks or a plural's s."""
    key = unicodedata.normalize("NFKC", word).casefold().translate(_SUBSCRIPT_MARKS)
    key = key[:-1] if len(key) > 3 and key[-1] == "s" and key[-2] not in "sui" else key
    return KEYS.get(key, key)


def is_unspaced(key: str) -> bool:
    return bool(_UNSPACED.match(key))


def is_letter(key: str) -> bool:
    """One that could be a variable."""
    return len(key) == 1 and key.isalpha() and not is_unspaced(key)
