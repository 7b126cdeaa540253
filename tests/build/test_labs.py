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
    "text",
    [
        "# Sums\n\nFirst.\n\n![](p2)\n\nBetween.\n",
        "\ufeff# Sums\r\nFirst.\r\n\r\n\r\n ![The second](l-2) \r\n\r\nBetween.\r\n\r\n![](./P1/)",
    ],
)
def test_a_labs_text_places_its_parts_and_the_rest_follow(lab, text):
    lab.path("slide.md").parents[2].joinpath("labs/sums/lab.md").write_bytes(text.encode())
    (loaded,) = load_book(lab.root).labs
    assert [entry.document.id for entry in loaded.entries] == ["L-2", "L-1"]
    assert (loaded.essay.opening, loaded.essay.after["labs/sums/p2"]) == (
        "<p>First.</p>",
        "<p>Between.</p>",
    )


@pytest.mark.parametrize(
    ("path", "text", "complaint"),
    [
        (f"p2/{PY}", PYTHON.replace("1, 10", "1, 9"), f"p2/{PY}:6: the control 'n' has other"),
        (f"p2/{PY}", PYTHON.replace("int = 4", "int = 5"), "another default"),
        ("lab.md", "# Sums\n\nA\n{{ n }}", "lab.md:4: a placeholder cannot be used"),
        ("lab.md", "# Sums\n\n![](p3)", "lab.md:3: there is no illustration 'p3' here"),
        ("lab.md", "# Sums\n\nSee\n![](p1)", "lab.md:4: an illustration stands inside text"),
        ("lab.md", "# Sums\n\n- ![](p1)", "lab.md:3: an illustration stands inside text"),
        ("lab.md", "# Sums\n\n![](p1)\n\n![](L-1)", "lab.md:5: this illustration is placed twice"),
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
    slices = [tasks.advance(slide, "run", {"n": 3}, run) for run in (1, 1, 2, 2, 2, 2)]
    assert [json.loads(each["report"])["k"] for each in slices[:5]] == [0, 1, 0, 1, 2]
    assert slices[5] == {"position": 3, "report": None, "done": True}


@pytest.mark.parametrize(("place", "total"), [("2", 1), ("end", 6), ("99", 6), ("None", -1)])
def test_a_command_names_a_report_by_its_place(book, place, total):
    book.path(PY).write_text(COUNTING)
    assert json.loads(book.show("n=7", f"run={place}", "--format", "json")[1])["values"] == {
        "total": total
    }


def test_an_empty_value_is_called_empty(book):
    assert "n cannot be empty" in book.show("n=")[2]


TAPPED = """\
from companion import Faces, Picks, View, illustration, plot


@illustration(n=Picks("Terms", 2))
def tapped(n=(1,)):
    faces = Faces("n", [plot.panel(plot.dots(k, len(n)), size=(80, 80)) for k in (1, 2)])
    return View(plot.panel(plot.buttons("n", [1, 2], 0, [1, 2])), faces, total=sum(n))
"""


def test_picks_can_have_faces_and_buttons_in_the_figure(book):
    book.path(PY).write_text(TAPPED)
    assert book.build()[0] == 0
    page = (book.out / "one/sum/index.html").read_text("utf-8")
    assert 'data-live="face-n-2"><svg' in page and 'data-name="n" data-value="2"' in page


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('buttons("n"', 'buttons("m"', "has a button for 'm', which is no control"),
        ("0, [1, 2])", "0, [1, 3])", "n cannot be 3"),
        ("0, [1, 2])", "0, [1])", f"{PY}:7: there are 2 buttons, and values for 1"),
    ],
)
def test_a_mistake_in_a_button(book, old, new, complaint):
    book.path(PY).write_text(TAPPED.replace(old, new))
    assert complaint in book.show()[2]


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
