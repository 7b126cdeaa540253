"""Misprints that the author has acknowledged, and how readers are told of them."""

import json
import re

import pytest

from companion.book.load import load_book
from companion.book.markup import plain_text
from companion.build.check import check_editions
from companion.check.reports.typeset import typeset

TEXT = """\
# 3 Counting

## Triangular numbers

They add up to 11.

Total: 12

## Shares

Privately, $\\frac{0.3}{2^2} = 0.75$.
"""


@pytest.fixture
def printed(book):
    book.edit("book.toml", "\n\n", '\n[manuscripts]\nFirst = "book.md"\n')
    book.write("chapters/one/sum/claims.txt", "add up to {total}")
    book.write("book.md", TEXT)
    return book


def check(book, *options):
    return book.run("check", book.root, *options)


def append(book, text):
    book.write("chapters/book.toml", f"{book.path('book.toml').read_text('utf-8')}\n{text}\n")


def acknowledge_all(book):
    entries = re.findall(r" +\[\[errata\]\]\n(?: +\w+ = .*\n)+", check(book)[1])
    append(book, "".join(entries))
    return len(entries)


def test_pasted_entries_make_claims_labels_and_sums_known_wherever_they_move(printed):
    assert acknowledge_all(printed) == 3
    printed.write("book.md", f"A new preface.\n\n{TEXT.replace('They', 'Now they')}")
    status, said, _ = check(printed, "--quiet")
    assert (status, said.splitlines()[-1]) == (0, "Passed, with 3 known errata.")
    assert "book.md:7: known: printed 11, recomputed 10" in said
    for format in ("junit", "github", "html"):
        status, said, _ = check(printed, "--format", format)
        assert status == 0 and "3 known to be wrong" in said and "11, recomputed 10" in said


@pytest.mark.parametrize(
    ("old", "new", "unmatched"),
    [
        ("to 11", "to 13", 1),
        ("0.3", "0.4", 1),
        ("Total: 12", "Total: 12\n\nTotal: 12", 0),
        ("Privately", "And 1 + 1 = 3", 0),
    ],
)
def test_another_misprint_still_fails(printed, old, new, unmatched):
    acknowledge_all(printed)
    printed.write("book.md", TEXT.replace(old, new))
    status, said, _ = check(printed)
    assert (status, "Failed: 1 problem." in said) == (1, True)
    assert said.count("matches no misprint") == unmatched


def test_an_entry_does_not_hide_a_change_in_the_python(printed):
    acknowledge_all(printed)
    printed.edit("illustration.py", "terms.sum()", "terms.sum() - 1")
    assert "Failed: 2 problems." in check(printed)[1]


def test_a_misprint_that_a_claim_and_a_sum_both_catch_needs_one_entry(printed):
    printed.write("chapters/one/sum/claims.txt", "we get 6 + 4 = {total}")
    printed.write("book.md", "# Triangular numbers\n\nTotal: 10\n\nSo we get 6 + 4 = 11.")
    assert "Failed: 2 problems" in check(printed)[1]
    assert (acknowledge_all(printed), check(printed)[0]) == (1, 0)


def test_an_entry_that_matches_nothing_is_reported_and_does_not_fail(printed):
    acknowledge_all(printed)
    printed.write("book.md", TEXT.replace("to 11", "to 10"))
    status, said, _ = check(printed, "--format=json")
    [stale] = json.loads(said)["unmatched_errata"]
    assert (status, stale["printed"], stale["line"]) == (0, "11", 8)
    [page] = check_editions(printed.root, load_book(printed.root))
    [warning] = page.warnings
    assert warning.startswith("chapters/book.toml:8: this erratum matches no misprint")


def test_an_editions_entries_apply_to_its_own_files_alone(printed):
    acknowledge_all(printed)
    printed.write("second.md", TEXT)
    assert check(printed, "--text", printed.root / "book.md")[0] == 0
    status, said, _ = check(printed, "--text", printed.root / "second.md")
    assert (status, "matches no misprint" in said) == (1, False)
    printed.edit("book.toml", '"book.md"\n', '"book.md"\nSecond = "second.md"\n')
    assert "Failed: 3 problems" in check(printed)[1]


def test_an_entry_may_be_typed_loosely(printed):
    printed.write("book.md", "# Triangular numbers\n\nThey add up to 10, and 2 × 3 − 1 = 4.")
    append(printed, "[[Errata]]\nEdition = “first”\nwhere = “2*3-1=4”\nprinted='4'\ncorrect='5'")
    assert check(printed)[0] == 0


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ('[[errata]]\nwhere = "a"\nprinted = "1"', ":12: 'correct' is missing"),
        ('[[errata]]\nwhere = "a"\nprinted = 1.50\ncorrect = "2"', ":14: 'printed' has the wrong"),
        (
            '[[errata]]\nwhere="a"\nprinted="1"\ncorrect="2"\nedition="Frist"',
            ":16: there is no edi",
        ),
    ],
)
def test_a_mistake_in_an_entry_is_shown_at_its_line(printed, entry, complaint):
    append(printed, f'[[errata]]\nwhere = "b"\nprinted = "3"\ncorrect = "4"\n{entry}')
    status, _, said = check(printed)
    assert (status, f"book.toml{complaint}" in said) == (2, True), said


def test_readers_are_given_headings_and_mathematics(printed):
    entry = '[[errata]]\nwhere = "Total"\nprinted = "12"\ncorrect = "10"\nnote = "Sorry."'
    append(printed, entry)
    [page] = check_editions(printed.root, load_book(printed.root))
    claim, label, fraction = page.errata
    assert (claim.headings, claim.illustration[0]) == (["3 Counting"], "Triangular numbers")
    assert (claim.known, label.known, label.note) == (False, True, "Sorry.")
    assert (fraction.headings, fraction.illustration) == (["3 Counting", "Shares"], None)
    assert 'class="fraction"' in fraction.quotation and "<sup>2</sup>" in fraction.quotation
    assert "book.md" not in repr(page) and "Privately" not in repr(page)
    assert page.warnings == ["First has 2 problems. Run 'companion check'."]


@pytest.mark.parametrize(
    ("linear", "seen"),
    [
        ("(1 + 2)⁄3", "<fraction><>1 + 2</><>3</></>"),
        ("10^−3 + 2^(n + 1)", "10<sup>−3</sup> + 2<sup>n + 1</sup>"),
        ("1⁄sqrt(2)", "<fraction><>1</><><root><sup></sup><>2</></></></>"),
        ("(5 choose 2)", "<binomial><>5 </><> 2</></>"),
        ("[1; 2]", "<matrix><><>1</></><><> 2</></></>"),
        ("(so; 2)", "(so; 2)"),
        ("(1 + 2)/3 <b", "(1 + 2)/3 &lt;b"),
        ("^ ) (⁄", "^ ) (/"),
    ],
)
def test_linear_mathematics_is_typeset(linear, seen):
    html = re.sub('<span class="unseen">.*?</span>', "", str(typeset([(linear, "")])))
    assert re.sub(r'span(?: class="(\w+)")?', r"\1", html) == seen


def test_deep_brackets_lose_nothing():
    deep = "(" * 3000 + "1" + ")" * 3000
    assert plain_text(typeset([(deep, "")])) == deep
