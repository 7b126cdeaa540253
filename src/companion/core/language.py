"""The book's language, which is current while a slide runs or a page is written."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypedDict

_PLACE = re.compile(r"\{(\w+)\}")
_DECIMAL_COMMA = re.compile(r"\d,\d")


class Locale(TypedDict):
    """A language as JSON. `pair` joins two items, and `phrases` are those that the core says."""

    decimal: str
    group: str
    pair: str
    phrases: dict[str, str]


class Language:
    """It is hashed by identity, which is quick. A cache of printed text must have it in its key."""

    def __init__(self, locale: Locale) -> None:
        self.decimal, self.group = locale["decimal"], locale["group"]
        self.decimal_comma = self.decimal == ","
        self.separator = "; " if self.decimal_comma else ", "  # between numbers
        self._pair, self._phrases = locale["pair"], locale["phrases"]
        self._signs = str.maketrans({".": self.decimal, ",": self.group})
        self._is_plain = (self.decimal, self.group) == (".", ",")

    def signed(self, number: str) -> str:
        """1,234.5 with this language's signs."""
        return number if self._is_plain else number.translate(self._signs)

    def listed(self, items: Sequence[str]) -> str:
        """With commas, unless they could be taken for the items' own."""
        misleading = self.decimal_comma and any(map(_DECIMAL_COMMA.search, items))
        return ("; " if misleading else ", ").join(items)

    def series(self, items: Sequence[str]) -> str:
        """1, 2 and 3"""
        if len(items) < 2:
            return "".join(items)
        return self._pair.format(self.listed(items[:-1]), items[-1])

    @property
    def conjunction(self) -> str:
        """With its spaces."""
        return self._pair.format("", "")

    def say(self, key: str, /, **values: object) -> str:
        """As text, not markup."""
        return _PLACE.sub(lambda place: str(values[place[1]]), self._phrases[key])


# For the command line and for files that programs read.
PLAIN: Locale = {
    "decimal": ".",
    "group": ",",
    "pair": "{0} and {1}",
    "phrases": {"value.yes": "yes", "value.no": "no"},
}
NO_LANGUAGE = Language(PLAIN)
current_language = ContextVar("current_language", default=NO_LANGUAGE)


def say(key: str, /, **values: object) -> str:
    return current_language.get().say(key, **values)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = current_language.set(language)
    try:
        yield
    finally:
        current_language.reset(token)
