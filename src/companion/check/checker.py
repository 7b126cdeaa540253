"""`companion check` and `companion arithmetic`, from files to a report."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from companion.book.config import FILE, LANGUAGE_TAG
from companion.book.language import locale_of
from companion.book.load import Book, load_book
from companion.cache import memo
from companion.check.account import Ledger
from companion.check.arithmetic.sums import check_sums
from companion.check.claims.copies import Copy
from companion.check.claims.coverage import Coverage
from companion.check.claims.expected import Expected, expect
from companion.check.claims.file import Claim, read_claims
from companion.check.claims.labels import ValueLabel
from companion.check.claims.passages import find_copies, strayed, unowned
from companion.check.claims.verify import Verifier
from companion.check.concordance import Concordance, tokens_of
from companion.check.errata import unmatched
from companion.check.findings import Edition, Finding, Passage, Report, Skipped
from companion.check.manuscript import Manuscript, Place, read_manuscript
from companion.check.settling import settle
from companion.core.language import PLAIN, Language, speaking
from companion.core.problems import Problem
from companion.core.reading import Tokens
from companion.reads import note_unknown
from companion.verify.packs import BUILT_IN
from companion.workers import on_reaching_out


def check_book(root: Path, texts: Sequence[Path] = ()) -> Report:
    """`texts` replace the manuscripts that `book.toml` names, and may leave out whole chapters."""
    checker = memo(_checker, root)
    book = checker.book
    named = book.config.manuscript_files(root)
    editions = {", ".join(path.resolve().name for path in texts): texts} if texts else named
    if not editions:
        remedy = 'Add a [manuscripts] table with a line like "First edition" = "book.epub",\n'
        raise Problem("no manuscript is named", f"{remedy}  or pass --text FILE.", file=FILE)
    checked = [
        checker.edition(name, read_all(paths), not texts, _edition_of(texts, named))
        for name, paths in editions.items()
    ]
    # A text that stands in for the editions cannot show that an entry is of no more use.
    stale = [] if texts and named else unmatched(book.config.errata, checked)
    return Report(book.config.title, checked, checker.laws(), stale)


def _checker(root: Path) -> "Checker":
    """It is kept for the next check only if all that the book's Python reads is known."""
    with on_reaching_out(BUILT_IN, note_unknown):
        return Checker(root, load_book(root))


def _edition_of(texts: Sequence[Path], named: dict[str, Sequence[Path]]) -> str:
    """The first that has all of these among its files, or in its folders."""
    for name, paths in named.items():
        if all(any(t.resolve().is_relative_to(p.resolve()) for p in paths) for t in texts):
            return name
    return ""


def check_arithmetic(paths: Sequence[Path], language: str, false_sums: Sequence[str]) -> Report:
    if not re.fullmatch(LANGUAGE_TAG, language):
        raise Problem(f"'{language}' is not a language tag", "Write one like en or de.")
    editions, spoken = [], Language(locale_of(language, PLAIN["phrases"]))
    for path in dict.fromkeys(paths):
        manuscript = read_manuscript(path)
        editions.append(Edition(manuscript.name, [manuscript.name]))
        tokens = tokens_of(manuscript, spoken.decimal_comma)
        with speaking(spoken):
            _add_text(editions[-1], manuscript, tokens, false_sums)
            settle(editions[-1])
    return Report("Arithmetic", editions, parts=len(editions) > 1)


def read_all(paths: Iterable[Path]) -> list[Manuscript]:
    return [read_manuscript(path) for path in dict.fromkeys(paths)]


class Checker:
    """Computes a book's values once, for any number of editions."""

    def __init__(self, root: Path, book: Book) -> None:
        self.book = book
        self.language = Language(book.config.locale)
        self.expected = [
            expect(entry, read_claims(root, f"chapters/{entry.path}")) for entry in book.entries
        ]
        self.vocabulary = set[str]().union(*(each.vocabulary() for each in self.expected))

    def laws(self) -> list[tuple[str, Finding]]:
        return [(e.entry.document.id, law) for e in self.expected for law in e.laws]

    def edition(
        self, name: str, manuscripts: Sequence[Manuscript], whole: bool = True, part_of: str = ""
    ) -> Edition:
        """Unless it is the `whole` book, a chapter of which there is no trace is left out, and
        the known errata are those of the edition that it is `part_of`."""
        with speaking(self.language):  # a correction is written as the book would print it
            return self._edition(name, manuscripts, whole, part_of)

    def _edition(
        self, name: str, manuscripts: Sequence[Manuscript], whole: bool, part_of: str
    ) -> Edition:
        comma = self.language.decimal_comma
        edition = Edition(name, [manuscript.name for manuscript in manuscripts])
        texts = [Concordance(each, comma, self.vocabulary) for each in manuscripts]
        found = find_copies(texts, self.expected)
        chapters = {_chapter(each) for each in found}
        bare = [e for e in self.expected if not any(copy.evidence for copy in found.get(e, []))]
        nameless = {*strayed(bare, self.expected, texts), *unowned(bare, found, texts)}
        for each in self.expected:
            copies = [] if each in nameless and not each.claims else found.get(each, [])
            required = whole or each in nameless or _chapter(each) in chapters
            checks = each.claims or (each.readouts if each in nameless else [])
            edition.passages.append(_passage(each, copies, required, checks))
        for text in texts:
            _add_text(edition, text.manuscript, text.tokens, self.book.config.false_sums)
        if not any(finding.numbers or finding.fails for finding in edition.claimed):
            message = "there is nothing to check: no claim, readout or control was found"
            fix = "Print each illustration's ID or title by its passage, and add a claims.txt."
            origin = Place(manuscripts[0].name)
            edition.general.append(Finding("book", "lost", name, origin, message=message, fix=fix))
        settle(edition, self.book.config.errata, name if whole else part_of)
        return edition


def _chapter(expected: Expected) -> str:
    return expected.entry.path.rpartition("/")[0]


def _passage(
    expected: Expected, copies: list[Copy], required: bool, checks: Sequence[Claim | ValueLabel]
) -> Passage:
    """Without a copy it fails if it has `checks`: claims, or readouts that the text prints."""
    document = expected.entry.document
    passage = Passage(document.id, document.title, expected.entry.address)
    if not copies and not expected.in_the_book:
        passage.note = "the book has no passage for it"
        return passage
    if not copies:
        passage.note = (
            "its passage was not found" if required else "its chapter is not in this text"
        )
        if required and checks:
            message = f"no passage has the ID {document.id} or the heading “{document.title}”"
            fix = (
                "Print one of them by the passage, or add 'heading: Its title' to claims.txt."
                " If the book leaves it out, add 'passage: none'."
            )
            lost = Finding(
                "passage", "lost", document.id, checks[0].origin, message=message, fix=fix
            )
            passage.findings.append(lost)
        return passage
    verifier, coverage = Verifier(expected, copies), Coverage(expected.offers)
    passage.findings = verifier.findings()
    passage.unprinted = verifier.unprinted
    for excerpt in (excerpt for copy in copies for excerpt in copy.excerpts):
        passage.stretches.append(excerpt.text.stretch(excerpt.within.start, excerpt.within.stop))
        passage.unclaimed += coverage.unclaimed(excerpt, passage.findings)
    if not any(finding.numbers or finding.fails for finding in passage.findings):
        passage.note = "no claim or label binds a number in its passage"
    return passage


def _add_text(
    edition: Edition, manuscript: Manuscript, tokens: Tokens, false_sums: Sequence[str]
) -> None:
    edition.ledgers[manuscript] = Ledger(manuscript, tokens)
    results = check_sums(manuscript, tokens, false_sums)
    for result in sorted(results, key=lambda each: each.at.start if each.at else 0):
        if isinstance(result, Skipped):
            edition.skipped.append(result)
        else:
            edition.sums.append(result)
