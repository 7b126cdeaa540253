"""Labs, tasks and data files, in a book that knows nothing of holonomy."""

import json

import pytest

from companion.book.load import load_book
from companion.core import tasks
from tests.support.books import MARKDOWN, PYTHON

PY = "illustration.py"
COUNTING = """\
from companion import Slider, Task, View, illustration, plot


def count(n=3):
    for k in range(n):
        yield {"k": k}


@illustration(n=Slider("Terms", 1, 10), run=Task("Count", count))
def counter(n=3, run=None):
    return View(plot.panel(plot.dots(n, 1)), total=run["k"] if run else -1)
"""


@pytest.fixture
def lab(book):
    book.write("chapters/labs/sums/lab.md", "# Sums\n\nTwo parts.")
    for number in (1, 2):
        book.write(f"chapters/labs/sums/p{number}/{PY}", PYTHON)
        book.write(f"chapters/labs/sums/p{number}/slide.md", MARKDOWN.replace("S-1", f"L-{number}"))
    return book


def test_a_lab_is_one_page(lab):
    assert lab.build()[0] == 0
    assert (lab.out / "labs/sums/index.html").read_text("utf-8").count("<article") == 2
    assert 'href="labs/sums/"' in (lab.out / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("path", "text", "complaint"),
    [
        (f"p2/{PY}", PYTHON.replace("1, 10", "1, 9"), f"p2/{PY}:6: the control 'n' has other"),
        (f"p2/{PY}", PYTHON.replace("int = 4", "int = 5"), "another default"),
        ("lab.md", "# Sums\n\nA\n{{ n }}", "lab.md:4: an opening has no values"),
        ("lab.md", "Sums", "lab.md:1: there is no title"),
    ],
)
def test_a_mistake_in_a_lab(lab, path, text, complaint):
    lab.write(f"chapters/labs/sums/{path}", text)
    status, said = lab.build()
    assert status == 2
    assert complaint in said


def test_a_task_in_slices_resumes_and_replays(book, monkeypatch):
    book.path(PY).write_text(COUNTING)
    slide = load_book(book.root).find("S-1").open()
    monkeypatch.setattr(tasks, "SLICE_SECONDS", -1)
    slices = [tasks.advance(slide, "run", {"n": 3}, position) for position in (0, 1, 0, 2, 3)]
    assert [json.loads(each["report"])["k"] for each in slices[:4]] == [0, 1, 0, 2]
    assert slices[4] == {"position": 3, "report": None, "done": True}


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"k": k}', '"k": 1 / (k - 1)}', f"{PY}:6: ZeroDivisionError"),
        ('run["k"]', 'run["j"]', f"{PY}:11: KeyError"),
        ("yield", "return", "a function that yields"),
        ("count(n=3)", "count(m=3)", "has a task that takes 'm'"),
        (
            "    for k",
            "    __import__('pytest')\n    for k",
            f"{PY}:5: in the browser's Python only",
        ),
    ],
)
def test_the_build_runs_a_task(book, old, new, complaint):
    book.path(PY).write_text(COUNTING.replace(old, new))
    status, said = book.build()
    assert status == 2
    assert complaint in said


def reads(book, name):
    book.edit(PY, "import Choice,", "import data_file, Choice,")
    book.edit(PY, "terms.sum()", f'int(data_file("{name}").read())')


def test_only_the_data_that_is_named_is_published(book):
    book.write("chapters/one/total.txt", "77")
    book.write("chapters/one/private.txt", "secret")
    reads(book, "../total.txt")
    assert book.build()[0] == 0
    assert list(load_book(book.root).find("S-1").bundle["data"]) == ["chapters/one/total.txt"]
    assert "add up to 77" in book.show()[1]


@pytest.mark.parametrize("name", ["missing.txt", ".hidden", "../../../outside.txt"])
def test_data_that_cannot_be_published(book, name):
    book.write("chapters/one/sum/.hidden", "1")
    book.write("outside.txt", "1")
    reads(book, name)
    assert f"{PY}:9: there is no data file '{name}'" in book.show()[2]
