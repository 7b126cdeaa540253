"""A book's language, without the book."""

from companion.book.language import locale_of, read_words
from companion.core.language import Language, speaking
from companion.resources import PACKAGE


def spoken(tag):
    return speaking(Language(locale_of(tag, read_words(PACKAGE, tag).phrases)))
