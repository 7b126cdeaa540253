"""What a build says when it is done."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from companion.book.load import Book
    from companion.site.checked import CheckedEdition
    from companion.site.rendered import Rendered
    from companion.verify.comparison import Comparison


class Summary(NamedTuple):
    """`compared` says how much was compared with the browser's Python."""

    illustrations: int
    compared: list[str]
    warnings: list[str]


def summarise(
    book: "Book",
    rendered: Mapping[str, "Rendered"],
    compared: Mapping[str, "Comparison"],
    editions: Sequence["CheckedEdition"],
) -> Summary:
    warnings = list(book.config.warnings)
    warnings += [w for e in book.entries if e.path in rendered for w in rendered[e.path].warnings]
    warnings += [warning for edition in editions for warning in edition.warnings]
    return Summary(len(book.entries), list(_extents(book, compared)), warnings)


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
    yield "Compared with the browser's Python:"
    yield from (f"  {line}" for line in lines)
