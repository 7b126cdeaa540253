"""The fourth stage: the printed editions, against the recomputed numbers.

A misprint does not stop the build, which is how it gets published as an erratum.
"""

from pathlib import Path

from companion.book.entry import Entry
from companion.book.load import Book
from companion.build.load import Inputs
from companion.cache import memo
from companion.core.problems import Problem
from companion.site.checked import CheckedEdition, edition_paths


def check(inputs: Inputs) -> list[CheckedEdition]:
    book = inputs.book
    if not book.config.manuscripts:
        return []
    return memo(check_editions, inputs.root, book.with_entries(Entry.without_prose))


def check_editions(root: Path, book: Book) -> list[CheckedEdition]:
    from companion.check.checker import Checker, read_all
    from companion.check.errata import unmatched
    from companion.check.reports import wording
    from companion.site.checked_content import public_part

    checker, editions, pages = Checker(root, book), [], []
    files = book.config.manuscript_files(root)
    for name, path in edition_paths(book).items():
        described = book.config.manuscripts[name]
        try:
            editions.append(checker.edition(name, read_all(files[name])))
        except Problem as problem:
            pages.append(CheckedEdition(described.title, described.about, path))
            pages[-1].warnings.append(f"{name} is not checked: {problem}")
            continue
        pages.append(public_part(editions[-1], described, path))
        if failures := sum(finding.fails for _, finding in editions[-1].named_findings()):
            problems = wording.counted(failures, "problem")
            pages[-1].warnings.append(f"{name} has {problems}. Run 'companion check'.")
    if len(editions) == len(pages):  # an unreadable text shows nothing about its errata
        pages[-1].warnings.extend(map(wording.unmatched, unmatched(book.config.errata, editions)))
    return pages
