"""Where a manuscript names an illustration: by its ID, or by its title at the start of a line."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from companion.check.claims.cue import PUNCTUATION
from companion.check.claims.expected import Expected
from companion.check.claims.sections import heading_like
from companion.check.concordance import SAME, Concordance
from companion.core.reading import Tokens
from companion.core.reading.numerals import DASHES
from companion.core.reading.tokens import HYPHEN, NUMBER, PARAGRAPH

MAX_PREFIX = 6  # tokens before a title, as in "Figure 5.2:"
_DASH = str.maketrans(dict.fromkeys(DASHES, "-") | {"\n": ""})
_NAME = re.compile(rf"\w+(?:(?:[{DASHES}]\n?|\.)\w+){{0,8}}")
_PAGE_NUMBER = re.compile(r"[?!.… \t]+\d+ *(?:\n|\Z)")
_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_CAPTIONS = ("figure", "fig", "illustration", "example", "section", "slide", "demo", "part", "§")
_ANSWERS = frozenset(("answer", "solution"))


class Mention(NamedTuple):
    """Tokens `first` up to `stop`. Several illustrations may share a title.

    A title is `run-in` if its paragraph goes on after it, and `partial` in a heading that says
    more, which may be another title altogether. A name in a `list` has others beside it.
    """

    first: int
    stop: int
    kind: Literal["id", "title"]
    owners: list[Expected]
    setting: Literal["apart", "run-in", "partial", "sentence", "list"] = "apart"


def find_mentions(text: Concordance, expected: Sequence[Expected]) -> list[Mention]:
    ids = list(_ids(text, expected))
    inside_ids = {index for mention in ids for index in range(mention.first, mention.stop)}
    mentions = [*ids, *_titles(text, expected, inside_ids)]
    mentions.sort(key=lambda mention: mention.first)
    named = {index for mention in mentions for index in range(mention.first, mention.stop)}
    listed = {m.first for m in mentions if m.setting != "partial" and _has_a_page_number(text, m)}
    for kind in ("id", "title"):
        for one, other in pairwise(
            m for m in mentions if m.kind == kind and m.setting not in ("run-in", "partial")
        ):
            between = range(one.stop, other.first)
            if not any(text.keys[at].isalpha() and at not in named for at in between):
                listed |= {one.first, other.first} if one.owners != other.owners else set()
    return [m._replace(setting="list") if m.first in listed else m for m in mentions]


def _has_a_page_number(text: Concordance, mention: Mention) -> bool:
    return bool(_PAGE_NUMBER.match(text.manuscript.text, text.tokens[mention.stop - 1].end))


def _ids(text: Concordance, expected: Sequence[Expected]) -> Iterator[Mention]:
    owners = {each.entry.document.id.casefold(): each for each in expected}
    source, everywhere = text.manuscript.text, range(len(text.keys))
    openings = {Tokens(name)[0].key for name in owners}
    for first in (at for key in openings for at in text.positions(SAME.get(key, key), everywhere)):
        found = _NAME.match(source, text.tokens[first].start)
        owner = found and owners.get(found[0].translate(_DASH).casefold())
        if found and owner and (text.tokens.gap(first) or text.keys[first - 1] != HYPHEN):
            # An ID that is a plain word or number would turn up in any sentence.
            plain = found[0].isalpha() or not any(map(str.isalpha, found[0]))
            before = text.tokens.key(first - 1)
            apart = text.starts_line(first) or before in _CAPTIONS
            if apart or not plain:
                opening = first - (before in _CAPTIONS and not text.starts_line(first))
                before = PARAGRAPH if text.starts_line(opening) else text.keys[opening - 1]
                mention = Mention(first, text.index_at(found.end()), "id", [owner])
                in_a_sentence = before.isalpha() or before == "("
                yield mention._replace(setting="sentence") if in_a_sentence else mention


@lru_cache(maxsize=65536)
def _squashed(title: str) -> str:
    return _NOT_ALPHANUMERIC.sub("", title.casefold())


def _titles(text: Concordance, expected: Sequence[Expected], ids: set[int]) -> Iterator[Mention]:
    owners: dict[str, list[Expected]] = defaultdict(list)
    for each in expected:
        for title in {_squashed(title) for title in each.titles} - {""}:
            owners[title].append(each)
    beginnings = {title[:length] for title in owners for length in range(1, len(title) + 1)}
    tokens, source, last = text.tokens, text.manuscript.text, len(text.keys) - 1
    headings = {at for line in heading_like(text) for at in line}

    def is_trimming(at: int) -> bool:
        key = text.keys[at]
        return at in ids or key in (NUMBER, "♯", "-", "×", "/", "=") or key in PUNCTUATION

    def ends_line(at: int) -> bool:
        while at < last and is_trimming(at) and not text.starts_line(at):
            at += 1
        return text.starts_line(at)

    def breaks_off(at: int) -> bool:
        """No sentence goes on here."""
        if text.keys[at].isalpha():
            return bool(tokens.gap(at)) and not source[tokens[at].start].islower()
        return text.keys[at] not in (HYPHEN, "'", "=")

    def title_from(first: int, opens: bool) -> Mention | None:
        seen, mention = "", None
        labelled = not _ANSWERS.isdisjoint(text.keys[max(first - 2, 0) : first])
        for at in range(first, last):
            seen += _squashed(source[tokens[at].start : tokens[at].end])
            if seen not in beginnings:
                break
            if seen in owners and text.keys[at] not in PUNCTUATION:
                if opens and ends_line(at + 1):
                    mention = Mention(first, at + 1, "title", owners[seen])
                elif first in headings:
                    mention = Mention(first, at + 1, "title", owners[seen], "partial")
                elif breaks_off(at + 1) and (labelled or not text.keys[first - 1].isalpha()):
                    mention = Mention(first, at + 1, "title", owners[seen], "run-in")
        return mention

    done = 0
    for line in re.finditer(r"[\n\t][^\S\n]*+(?=\S)", f"\n{source}"):
        start = text.index_at(line.end() - 1)
        opens = True
        for first in range(max(start, done), last):
            opens = opens and first < start + MAX_PREFIX
            if text.keys[first] == PARAGRAPH or not (opens or first in headings):
                break
            if mention := title_from(first, opens):
                yield mention
                done = mention.stop
                break
            if not opens and text.starts_line(first + 1):
                break
            answers = text.keys[first] in _ANSWERS or (
                text.keys[first - 1] in _ANSWERS and text.keys[first] in ("to", "for", "of")
            )
            opens = opens and (is_trimming(first) or text.keys[first] in _CAPTIONS or answers)
