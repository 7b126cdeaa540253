"""Fractions, in digits or in words, and the ordinals that look like them."""

from companion.core.reading.atoms import ONE, SIGNS, ZERO, Reading, atom, in_words, joined, joins
from companion.core.reading.keys import HYPHEN, OVER
from companion.core.reading.tokens import Tokens
from companion.core.reading.words import ORDINAL_ENDINGS, ORDINALS, PARTS


def _negative(tokens: Tokens, number: Reading) -> bool:
    return number.real < 0 or tokens.text.startswith(SIGNS[1:], number.start)


def ordinal(tokens: Tokens, first: Reading, stop: str) -> Reading | None:
    """A rank is whole, so the 36th percentile is any that rounds to 36."""
    at, value = first.next, first.real
    if tokens.key(at) == HYPHEN and in_words(tokens, at - 1) and value >= 20 and not value % 10:
        if tokens.key(at + 1) not in ORDINALS or tokens.text[tokens[at + 1].end - 1] in "sS":
            return None
        at, value = at + 1, value + ORDINALS[tokens.key(at + 1)]
    elif tokens.key(at) not in ORDINAL_ENDINGS or tokens.gap(at):
        return None
    return first._replace(end=tokens[at].end, next=at + 1, real=value, step=first.step or ONE)


def fraction(tokens: Tokens, first: Reading, stop: str) -> Reading | None:
    at = first.next
    if stop == "/" or not joins(tokens, at):
        return None
    if tokens.key(at) in ("/", OVER) and (below := atom(tokens, at + 1)):
        if not below.real:
            return joined(first, below, ZERO)._replace(doubt="it divides by zero")
        return joined(first, below, first.real / below.real)
    if first.step:
        return None
    if tokens.key(at + 1) in ("/", OVER) and "\n" not in tokens.gap(at):
        above, below = atom(tokens, at), atom(tokens, at + 2)
        if above and below and 0 < above.real < below.real and not above.step + below.step:
            part = above.real / below.real
            return joined(first, below, first.real + (-part if _negative(tokens, first) else part))
    at += tokens.key(at) == HYPHEN
    return (
        parts(tokens, first, at) if in_words(tokens, first.next - 1) and stop not in PARTS else None
    )


def parts(tokens: Tokens, count: Reading, at: int) -> Reading | None:
    """Two thirds; but "three quarter turns" is 3."""
    if tokens.key(at) not in PARTS:
        return None
    following, plural = tokens.key(at + 1), tokens.text[tokens[at].end - 1] in "sS"
    if (
        not plural
        and following not in ("of", "the")
        and (following.isalpha() or following == HYPHEN)
    ):
        return None
    return count._replace(end=tokens[at].end, next=at + 1, real=count.real / PARTS[tokens.key(at)])
