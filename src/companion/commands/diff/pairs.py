"""Which illustration of the earlier book each of today's is."""

from collections.abc import Callable
from typing import NamedTuple

from companion.book.entry import Entry
from companion.book.load import Book


class Pair(NamedTuple):
    """One that was added has no `old`, and one that was removed no `new`."""

    old: Entry | None
    new: Entry | None


# The surest signs come first. Renumbering gives an ID or a folder to another illustration.
_SIGNS: tuple[Callable[[Entry], object], ...] = (
    lambda entry: (entry.document.id.lower(), entry.document.title),
    lambda entry: (entry.document.title, entry.bundle["sources"][entry.bundle["python"]]),
    lambda entry: entry.document.title,
    lambda entry: entry.document.id.lower(),
    lambda entry: entry.bundle["sources"][entry.bundle["python"]],
)


def pair_up(old: Book, new: Book) -> list[Pair]:
    unmatched = {entry.path: entry for entry in old.entries}
    earlier: dict[str, Entry] = {}
    for sign in _SIGNS:
        paths = {sign(entry): path for path, entry in reversed(unmatched.items())}
        for entry in new.entries:
            if entry.path not in earlier and sign(entry) in paths:
                earlier[entry.path] = unmatched.pop(paths.pop(sign(entry)))
    pairs = [Pair(earlier.get(entry.path), entry) for entry in new.entries]
    return pairs + [Pair(entry, None) for entry in unmatched.values()]
