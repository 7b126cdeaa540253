"""Compares the working tree with a revision, and says what came of it."""

import posixpath
from collections.abc import Callable, Iterator
from pathlib import Path

from companion.book.entry import Entry
from companion.book.load import Book, load_book
from companion.check.reports.wording import counted
from companion.commands.diff.behaviour import Behaviour, compare
from companion.commands.diff.pairs import pair_up
from companion.commands.diff.passages import Passages
from companion.commands.diff.revision import book_at
from companion.core.problems import Problem

MOST_LISTED = 12
UNAFFECTED = "no value or figure differs at the settings tried"
_LIST_SECTIONS = {"guess": "guesses", "feedback": "guesses", "hint": "hints"}  # a part per item


def diff(root: Path, revision: str, say: Callable[[str], object]) -> bool:
    """Says each block as soon as it is known. True if the printed book agrees with today's."""
    new = load_book(root)
    with book_at(root, revision) as old_root:
        old = _load_earlier(old_root, revision)
        changed, removed, touched = [], [], 0
        for before, after in pair_up(old, new):
            if before and after:
                lines = list(_edits(before, after))
                if files := _changed_files(before, after):
                    effects = _effects(before, after)
                    lines += [f"edited: {', '.join(files)}", *(effects or [UNAFFECTED])]
                    changed += [after.document.id] * bool(effects)
            else:
                lines = [f"added, in {after.path}" if after else "removed"]
                changed += [after.document.id] if after else []
                removed += [before.document.id] if before else []
            if lines and (entry := after or before):
                touched += 1
                say("\n  ".join([f"{entry.document.id}  {entry.document.title}", *lines]) + "\n")
        passages = Passages(old_root, old, root, new)

    if doubts := list(passages.doubts(changed, removed)):
        say("\n  ".join(["To read over:", *doubts]) + "\n")
    for block in passages.failures():
        say(block + "\n")
    summary = counted(touched, "illustration") if touched else "No illustration"
    say(f"{summary} changed since {revision}. {passages.verdict()}")
    return passages.now.passes


def _load_earlier(root: Path, revision: str) -> Book:
    try:
        return load_book(root)
    except Problem as problem:
        problem.file = f"{revision}:{problem.file}"
        problem.remedy = "The book was unusable at that revision. Name another."
        raise


def _edits(old: Entry, new: Entry) -> Iterator[str]:
    if old.path != new.path:
        yield f"moved: {old.path} → {new.path}, so links and QR codes to it change"
    if old.document.id != new.document.id:
        yield f"ID: {old.document.id} → {new.document.id}"
    if old.document.title != new.document.title:
        yield f"title: {old.document.title} → {new.document.title}"
    before, after = (
        {name: part["template"] for name, part in (each.parts | each.activities).items()}
        for each in (old.document, new.document)
    )
    if sections := [name for name in after | before if before.get(name) != after.get(name)]:
        named = (_LIST_SECTIONS.get(name.partition(" ")[0], name) for name in sections)
        yield f"prose: {', '.join(dict.fromkeys(named))}"


def _changed_files(old: Entry, new: Entry) -> list[str]:
    """Of those that it runs or reads. They are matched from its folder, which may have moved."""
    before, after = (
        {
            posixpath.relpath(f"/{path}", f"/chapters/{entry.path}"): content
            for path, content in (entry.bundle["sources"] | entry.bundle["data"]).items()
        }
        for entry in (old, new)
    )
    names = [name for name in after | before if before.get(name) != after.get(name)]
    return sorted(posixpath.normpath(f"chapters/{new.path}/{name}") for name in names)


def _effects(old: Entry, new: Entry) -> list[str]:
    slide = new.open()
    try:
        earlier = old.open()
    except Problem as problem:
        return [f"it used to fail ({problem.cause})"]
    return list(_described(compare(earlier, slide)))


def _described(found: Behaviour) -> Iterator[str]:
    def spread(name: str) -> str:
        count = found.counts[name]
        return f"  (differs at {count:,} of {found.tried:,} settings)" * (0 < count < found.tried)

    yield from found.controls
    groups = {
        "at the default:": [change + spread(name) for name, change in found.at_default.items()],
        "only at other settings:": [
            f"{change} at {setting}{spread(name)}"
            for name, (change, setting) in found.elsewhere.items()
        ],
    }
    for heading, lines in groups.items():
        if len(lines) > MOST_LISTED:  # the last is kept, since it may be the figure
            lines[MOST_LISTED - 2 : -1] = [f"and {len(lines) - MOST_LISTED + 1:,} more values"]
        yield from [heading] * bool(lines) + [f"  {line}" for line in lines]
