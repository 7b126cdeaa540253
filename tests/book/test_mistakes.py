"""Each mistake gets one message, with its file, line and cause."""

import pytest

from tests.support.books import FILES

MD, PY, TOML = "slide.md", "illustration.py", "book.toml"
MISTAKES = [
    (MD, "to {{ total }}", "to {{ totl }}", 12, "Did you mean 'total'?"),
    (MD, "to {{ total }}", "{% if n > 99 %}{{ totl }}{% endif %}", 12, "no value 'totl'"),
    (MD, "to {{ total }}", "to {{ total", 12, "never closed"),
    (MD, "to {{ total }}", "to {{ total + }}", 12, "in a placeholder"),
    (MD, "to {{ total }}", "to {{ total | kep }}", 12, "Did you mean 'kept'?"),
    (MD, "to {{ total }}", "to {{ at(m=2).total }}", 12, "no control 'm'"),
    (MD, "to {{ total }}", "to {{ at(n=20).total }}", 12, "n cannot be 20"),
    (MD, "to {{ total }}", "to {{ n / 0 }}", 12, "ZeroDivisionError"),
    (MD, "to {{ total }}", "to {% if n %}", 12, "endif"),
    (MD, "to {{ total }}", "to $x + 1", 12, "no partner"),
    (MD, r"\frac", r"\farc", 20, "farc"),
    (MD, "{2}$$", "{2$$", 20, "in an equation"),
    (MD, "## Result", "## Reslut", 9, "Did you mean 'Result'?"),
    (MD, "- Total: ", "- Total ", 16, "no colon"),
    (MD, "- ID: S-1", "- IDD: S-1", 3, "Did you mean 'ID'?"),
    (MD, "# Triangular numbers\n", "", 1, "no title"),
    (PY, "n=Slider", "m=Slider", 6, "no parameter 'm'"),
    (PY, "Slider(", "Slidr(", 6, "Slidr"),
    (PY, "1, 10))", "10, 1))", 6, "cannot run from 10 to 1"),
    (PY, "int = 4", "int = 40", 6, "defaults to n=40"),
    (PY, "terms.sum()", "terms.sum(", 9, "never closed"),
    (PY, "terms.sum()", "terms[99]", 9, "IndexError"),
    (PY, "terms.sum()", "exit()", 9, "SystemExit"),
    (PY, "terms.sum()", "np.sqrt(-1.0)", 10, "'total' is NaN"),
    (PY, "import numpy as np", "import scipyy", 1, "Install that package"),
    (PY, "def gauss(n", "def gauss(m", 13, "not a control"),
    (TOML, "number", "nubmer", 4, "Did you mean 'number'?"),
    (TOML, "number = 1", 'number = "1"', 4, "a whole number"),
    (TOML, '"Counting"', "Counting", 5, "Invalid value"),
    (TOML, "chapters.one", "chapters.onee", 3, "Did you mean 'one'?"),
]


@pytest.mark.parametrize(("name", "old", "new", "line", "cause"), MISTAKES)
def test_mistake(book, name, old, new, line, cause):
    book.edit(name, old, new)
    status, printed, complaint = book.show()
    assert (status, printed) == (2, "")
    assert complaint.startswith(f"error: {FILES[name][0]}:{line}: ")
    assert cause in complaint
    assert len(complaint.splitlines()) <= 3


def test_an_error_in_a_shared_module_names_that_module(book):
    book.write("chapters/one/shared.py", "def total(n):\n    return 1 // (n - 5)\n")
    book.edit(PY, "total = terms.sum()", "from ..shared import total; total = total(n)")
    assert book.show()[0] == 0
    assert book.show("n=5")[2].startswith("error: chapters/one/shared.py:2: ZeroDivisionError")


def test_two_illustrations_cannot_share_an_id(book):
    for name in (MD, PY):
        book.write(f"chapters/one/twin/{name}", FILES[name][1])
    assert "twin/slide.md:3: S-1 is also the ID of chapters/one/sum" in book.show()[2]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: f"\n\n{text}\n\n".encode(),
        lambda text: text.rstrip().encode(),
    ],
    ids=["bom", "crlf", "blank lines", "no last newline"],
)
def test_a_file_as_editors_save_it(book, name, save):
    clean = book.show()
    book.path(name).write_bytes(save(FILES[name][1]))
    assert book.show() == clean


def test_letter_case_hard_spaces_and_curly_quotes(book):
    clean = book.show()
    book.edit(MD, "## Result", "##\xa0RESULT:")
    book.edit(MD, "- ID", "* id")
    book.edit(TOML, 'title = "Sums"', "Title\xa0=\xa0“Sums”")
    assert book.show() == clean


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# Café".encode("cp1252"), "slide.md:1: this is not UTF-8"),
        (b"x" * 500_001, "over 500,000"),
    ],
    ids=["encoding", "size"],
)
def test_an_unreadable_file(book, content, cause):
    book.path(MD).write_bytes(content)
    assert cause in book.show()[2]
