import json
import re
from xml.etree import ElementTree

import pytest

from companion.book.markup import plain_text
from tests.support.published import holding

TEXT = "Triangular numbers\n\nTerms: 4\n\nWith 7 <b>&co, they add up to 11 (100%).\n"


def configure(book, manuscripts):
    book.edit("book.toml", "[chapters.one]", f"[manuscripts]\n{manuscripts}\n[chapters.one]")
    book.write("chapters/one/sum/claims.txt", "add up to {total}")


def test_the_terminal_marks_the_number_and_gives_the_fix(proofreader):
    status, output, _ = proofreader.run(TEXT)
    assert status == 1
    assert (
        "book.txt:5: wrong: printed 11, recomputed 10 [S-1]\n"
        "    With 7 <b>&co, they add up to 11 (100%).\n"
        "                                  ^^\n"
        "  Claim: add up to {total}  (chapters/one/sum/claims.txt:1)\n"
        "  Change 11 to 10.\n"
    ) in output
    assert "line 5: 7  100%" in output
    assert "line 5: 7" not in proofreader.run(TEXT, "add up to {total}", "--quiet")[1]


def test_junit(proofreader):
    root = ElementTree.fromstring(proofreader.run(TEXT, "add up to {total}", "--format=junit")[1])
    assert (root.get("tests"), root.get("failures")) == ("3", "1")
    [case] = root.findall(".//testcase[failure]")
    assert (case.get("classname"), case.get("line")) == ("S-1", "5")
    assert "<b>&co, they add up to [11]" in case.find("failure").text


def test_an_annotation_is_one_line_at_a_path_from_the_working_folder(proofreader, monkeypatch):
    monkeypatch.chdir(proofreader.book.root.parent)
    lines = proofreader.run(TEXT, "add up to {total}", "--format=github", name="a,b.txt")[1]
    *_, notice, error, outcome = lines.splitlines()
    assert error.startswith("::error file=my book/a%2Cb.txt,line=5,title=S-1 wrong::printed 11")
    assert "(100%25).%0AClaim" in error
    assert (notice[:9], outcome) == ("::notice ", "Failed: 1 problem.")


def test_the_proof_sheet_marks_each_numeral_and_keeps_text_as_text(proofreader):
    sheet = proofreader.run(TEXT, "add up to {total}", "--format=html")[1]
    galley = sheet.partition('<div class="galley">')[2].partition("</div>")[0]
    marks = re.findall(r'<mark class="(\w+)"[^>]*>(.*?)</mark>(?:<ins>(.*?)</ins>)?', galley)
    assert marks[1:] == [("unclaimed", "7", ""), ("wrong", "11", "10"), ("unclaimed", "100", "")]
    assert "With 7 <b>&co" in plain_text(galley) and "<b>&" not in sheet


def test_each_edition_in_book_toml_is_checked(book):
    configure(book, '“v1 EPUB” = “a.txt”\n"v2 print" = ["b.txt", "c.txt"]')
    for name, text in {"a": TEXT, "b": "S-1\nTerms: 4", "c": "S-1: they add up to 10"}.items():
        book.write(f"{name}.txt", text)
    status, output, _ = book.run("check", book.root, "--format", "json")
    counts = [
        (e["name"], e["numbers"]["ok"], e["numbers"]["wrong"])
        for e in json.loads(output)["editions"]
    ]
    assert (status, counts) == (1, [("v1 EPUB", 0, 1), ("v2 print", 1, 0)])


@pytest.mark.parametrize(
    ("manuscripts", "cause"),
    [
        ("", "no manuscript is named"),
        ("first = 5", ":4: 'first' is not text"),
        ('a = "b.md"', "no such"),
    ],
)
def test_mistakes_in_book_toml(book, manuscripts, cause):
    configure(book, manuscripts)
    status, _, complaint = book.run("check", book.root)
    assert (status, cause in complaint) == (2, True)


def test_the_site_lists_errata_and_quotes_little(book):
    configure(book, '"First <ed>" = "private/a.txt"\nSecond = "absent.txt"')
    book.write("chapters/one/sum/claims.txt", "add up to {total}\nthe sum of them is {total}")
    secrets = "The sum of walruses, oddly, never shows.\n\nEmbargoed: 2 + 2 = 5 in confidence."
    book.write("private/a.txt", f"{TEXT}\n{secrets}")
    status, complaint = book.build()
    assert status == 0
    assert "First <ed> has 3 problems" in complaint

    first = (book.out / "checked/first-ed/index.html").read_text("utf-8")
    counts = (
        "1 number only repeats an input, 2 numbers are wrong, 4 were not checked, 1 was not found."
    )
    assert counts in plain_text(first)
    assert "For 11, read 10." in plain_text(first)
    assert "comes to 4, not 5" in plain_text(first)
    assert not any(word in first for word in ("private", "a.txt", "line 5", "<b>&", "<ed>"))
    for word in ("walruses", "Embargoed", "in confidence"):
        assert holding(book, word) == [], word
    assert 'id="S-1"' in first
    assert "Nothing was checked" in (book.out / "checked/second/index.html").read_text("utf-8")

    slide = (book.out / "one/sum/index.html").read_text("utf-8")
    assert 'checked/first-ed/#S-1">Compared with First &lt;ed&gt;</a>: ' in slide
    assert f": {counts}" in plain_text(slide)
    assert "Not compared with Second</a>." in slide

    index = (book.out / "checked/index.html").read_text("utf-8")
    assert 'checked/first-ed/">Compared with First &lt;ed&gt;</a>' in index
    assert 'checked/second/">Not compared with Second</a>' in index


def test_the_pages_say_which_text_was_checked_and_list_what_was_not(book):
    book.write("text.md", "# Sums\n\nS-1\n\nTotal: 10\n\nSome 8,675 \\<okapis> ate 309 figs.")
    described = 'files = "text.md"\ntitle = "a <draft>"\nabout = "Not the book."\n'
    book.edit("book.toml", "\n\n", f'\nedition = "Ninth"\n[manuscripts.first]\n{described}\n')
    assert book.build()[0] == 0
    page, index = (book.out / f"checked/{each}index.html" for each in ("first/", ""))
    for html in (page.read_text("utf-8"), index.read_text("utf-8")):
        assert "Ninth" not in html and "<draft>" not in html
        assert "Compared with a <draft> Not the book." in plain_text(html)
        assert "1 number agrees, 2 were not checked" in plain_text(html)
    assert "2 numbers in S-1, not quoted here" in page.read_text("utf-8")
    assert holding(book, "8,675") == holding(book, "okapis") == []

    book.edit("book.toml", "about =", "public = true\nabout =")
    assert book.build()[0] == 0
    assert "Some 8,675 <okapis> ate 309 figs." in plain_text(page.read_text("utf-8"))


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ('[manuscripts.a]\ntitle = "A"', "book.toml:2: 'files' is missing"),
        ('[manuscripts.a]\nfiles = "a"\npublic = "no"', "book.toml:4: 'public' has the wrong type"),
        ('[manuscripts.a]\nfiles = "a"\nabuot = "A"', "Did you mean 'about'?"),
        ('[manuscripts]\nv1.2 = "a"', "Put a name with a dot in quotes"),
    ],
)
def test_a_mistake_in_describing_a_manuscript(book, table, complaint):
    book.edit("book.toml", "\n\n", f"\n{table}\n")
    assert complaint in book.show()[2]


def test_a_book_without_a_manuscript_builds_and_claims_nothing(book):
    assert book.build()[0] == 0
    pages = [data for path, data in book.site_files().items() if path.suffix == ".html"]
    assert pages and not any(
        b"Numbers checked" in page or b"ompared with" in page for page in pages
    )
