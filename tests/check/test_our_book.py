"""Our manuscript always, and the published text too where it lies beside the repository."""

import re

import pytest

from companion.book.language import locale_of
from companion.book.load import load_book
from companion.check.checker import Checker
from companion.check.findings import tally
from companion.check.manuscript import read_manuscript
from tests.support import editions, mutants
from tests.support.editions import FORMATS, SOURCES, STYLES, export, text_of
from tests.support.reader import ROOT

each_source = pytest.mark.parametrize("source", SOURCES)
hardest_source = pytest.mark.parametrize("source", list(SOURCES)[-1:])  # for the slow tests
MISPRINTS = {"is 1.5": "is 1.6", "11/4": "11/5", "80^2": "80^3", "(0, -3)": "(0, 3)"}


def checked(checker, *paths):
    return checker.edition("edition", [read_manuscript(path) for path in paths])


def complaints(edition):
    return [(name, f.message) for name, f in edition.named_findings() if f.fails or f.reworded]


def test_the_command_passes_on_the_manuscripts_in_book_toml(book):
    status, output, _ = book.run("check", ROOT)
    assert (status, " hold, 0 broken" in output) == (0, True)


@each_source
def test_every_claim_passes_and_only_fitted_inputs_are_called_fitted(checker, source):
    edition = checked(checker, *SOURCES[source])
    assert complaints(edition) == []
    counts = tally(edition.claimed)
    assert (counts["ok"] > 180, counts["echo"] > 130) == (True, True)
    fitted = {passage.id for passage in edition.passages if tally(passage.findings)["fitted"]}
    assert fitted == {"C05-D06", "C05-D08", "LAB-H1", "LAB-H4"}


@each_source
def test_each_file_passes_by_itself(checker, source):
    for path in SOURCES[source]:
        edition = checker.edition("part", [read_manuscript(path)], whole=False)
        assert complaints(edition) == []
        assert any(finding.fails for finding in checked(checker, path).claimed)


@hardest_source
@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("format", FORMATS)
def test_no_false_alarm_in_any_format(checker, browser, tmp_path, source, style, format):
    plain = checked(checker, *SOURCES[source])
    path = export(STYLES[style](text_of(source)), tmp_path / f"book.{format}", browser)
    edition = checked(checker, path)
    assert complaints(edition) == []
    assert tally(edition.claimed) == tally(plain.claimed)
    assert len(edition.sums) == len(plain.sums)


@each_source
@pytest.mark.parametrize("format", ["txt", "md", *FORMATS])
def test_misprints_are_caught_in_every_format(checker, browser, tmp_path, source, format):
    text = text_of(source)
    for right, wrong in MISPRINTS.items():
        text = text.replace(right, wrong, 1)
    path = export(STYLES["equations"](text), tmp_path / f"book.{format}", browser)
    wrong = [n for f in checked(checker, path).claimed for n in f.numbers if n.verdict == "wrong"]
    found = [(number.at.text, number.recomputed) for number in wrong]
    assert found == [("3", "−3"), ("1.6", "1.5"), ("11/5", "11/4"), ("3", "2")]
    place = wrong[1].at.place
    if format in ("txt", "md", "tex"):
        assert "1.6" in path.read_text("utf-8").split("\n")[place.line - 1]
    else:
        assert place.line or place.page or place.paragraph
        assert place.part.endswith(".xhtml") == (format == "epub")


@each_source
def test_light_rewording_passes_and_is_shown(checker, tmp_path, source):
    edition = checked(checker, export(editions.reworded(text_of(source)), tmp_path / "book.md"))
    assert [finding.message for finding in edition.claimed if finding.fails] == []
    assert sum(finding.reworded for finding in edition.claimed) >= 10


@each_source
def test_decimal_commas_in_a_language_that_has_them(checker, tmp_path, source):
    path = export(editions.with_decimal_commas(text_of(source)), tmp_path / "book.md")
    assert tally(checked(checker, path).claimed)["ambiguous"] > 10
    book = load_book(ROOT)
    german = locale_of("de", book.config.locale["phrases"])
    vars(book.config)["locale"] = german
    for entry in book.entries:
        entry.bundle["locale"] = german
    assert complaints(checked(Checker(ROOT, book), path)) == []


@hardest_source
def test_at_least_98_in_100_misprints_are_caught_at_the_right_line(checker, tmp_path, source):
    """A fifth of them, each in its own passage, for speed. The benchmark runs them all."""
    titles = "|".join(re.escape(each.entry.document.title) for each in checker.expected[:8])
    count, missed = 0, []
    for path in SOURCES[source]:
        for text in re.split(rf"(?m)^(?=(?:## )?(?:{titles})$)", path.read_text("utf-8")):
            chosen = list(mutants.mutants(text))[::5]
            count += len(chosen)
            survivors = mutants.survivors(checker, text, tmp_path / path.name, chosen)
            missed += [mutant.describe(text) for mutant in survivors]
    assert count > 270
    assert len(missed) <= 0.02 * count, missed
