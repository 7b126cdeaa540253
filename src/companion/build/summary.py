"""What a build says when it is done."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from companion.book.load import Book
    from companion.site.checked import CheckedEdition
    from companion.site.rendered import Rendered
    from companion.verify.comparison import Comparison

MOST_UNUSED = 12


class Summary(NamedTuple):
    """`compared` says how much was compared with the browser's Python, and what was not."""

    illustrations: int
    compared: list[str]
    warnings: list[str]


def summarise(
    book: "Book",
    rendered: Mapping[str, "Rendered"],
    compared: Mapping[str, "Comparison"],
    editions: Sequence["CheckedEdition"],
    unused: Sequence[str],
) -> Summary:
    warnings = list(book.config.warnings)
    warnings += [w for e in book.entries if e.path in rendered for w in rendered[e.path].warnings]
    warnings += [warning for edition in editions for warning in edition.warnings]
    warnings += [
        f"{entry.bundle['exercise']}: left out, as a precomputed slide has no Python to run it"
        for entry in book.entries
        if entry.precomputed and entry.bundle["exercise"]
    ]
    warnings += [
        f"{entry.bundle['markdown']}:{line}: this equation shows the name {name}, not its value"
        f"\n  For the value, write {{{{ {name} }}}} with spaces. For the name, use single braces."
        for entry in book.entries
        for line, name in entry.document.tight_placeholders
    ]
    lines = [*_extents(book, compared), *_precomputed(book, rendered), *_unused(unused)]
    return Summary(len(book.entries), lines, warnings)


def _precomputed(book: "Book", rendered: Mapping[str, "Rendered"]) -> Iterator[str]:
    entries = [entry for entry in book.entries if entry.precomputed and entry.path in rendered]
    if entries:
        yield "Precomputed, to be read without Python:"
    for entry in entries:
        made = rendered[entry.path]
        count, size = (
            math.prod(map(len, made.controls.values())),
            sum(map(len, made.pieces.values())),
        )
        amount = f"{count:,} settings in {math.ceil(size / 1000):,} kB"
        yield f"  {entry.document.id}: {amount}, as {entry.precomputed}"


def _unused(names: Sequence[str]) -> Iterator[str]:
    if names:
        yield "Not used by any page (start a name with _ to leave it off this list):"
    yield from (f"  {name}" for name in names[:MOST_UNUSED])
    if len(names) > MOST_UNUSED:
        yield f"  and {len(names) - MOST_UNUSED:,} more"


def _extents(book: "Book", compared: Mapping[str, "Comparison"]) -> Iterator[str]:
    extents = {e.document.id: compared[e.path].extent for e in book.entries if e.path in compared}
    partial = {name: each for name, each in extents.items() if each.compared < each.total}
    lines = []
    if whole := [each.total for name, each in extents.items() if name not in partial]:
        slides = f"{len(whole):,} illustration{'s' * (len(whole) > 1)}"
        lines.append(f"every setting of {slides}: {sum(whole):,} in all")
    for name, (count, total, sampled) in partial.items():
        gaps = ", ".join(f"{control} ({a:,} of {b:,})" for control, (a, b) in sampled.items())
        values = "every value of every control" + f" but {gaps}" * bool(gaps)
        lines.append(f"{name}: {count:,} of {total:,} settings, with {values}")
    if lines:
        yield "Compared with the browser's Python:"
    yield from (f"  {line}" for line in lines)
