import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from companion.book.load import load_book
from companion.core.settings import every_setting
from tests.support.figures import clipped_marks, label_faults


def contents(folder):
    return {p.relative_to(folder): p.is_file() and p.read_bytes() for p in folder.rglob("*")}


@pytest.fixture
def starter(book, tmp_path):
    book.root = tmp_path / "mes livres" / "été"
    assert book.run("new", book.root)[0] == 0
    return book


def add(book, *arguments):
    return book.run("add", *arguments, "--book", book.root)


def test_the_starter_checks_with_every_number_claimed(starter):
    status, said, _ = starter.run("check", starter.root)
    assert status == 0
    assert ", 0 unclaimed," in said
    assert "Not checked" not in said


def test_the_starters_figures_are_tidy_at_every_setting(starter):
    add(starter, "illustration", "More")
    for slide in (entry.open() for entry in load_book(starter.root).entries):
        for state in every_setting(slide.illustration.controls):
            for drawing in (panel.lay_out() for panel in slide.view(state).panels):
                assert label_faults(drawing) + clipped_marks(drawing) == [], state


def test_what_the_workflow_installs_is_a_whole_generator(starter, tmp_path):
    workflow = (starter.root / ".github/workflows/book.yml").read_text()
    assert workflow.count("pip install") == workflow.count("pip install -r requirements.txt") == 1
    install = ["install", "-r", "requirements.txt", "--no-index", "--no-deps", "--no-compile"]
    command = [sys.executable, "-m", "pip", *install, "--target", tmp_path / "installed"]
    subprocess.run(command, cwd=starter.root, check=True, capture_output=True)
    script = "import companion as c; assert 'installed' in c.__file__; import companion.__main__"
    subprocess.run(
        [sys.executable, "-c", script, "new", "second"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "installed")},
        check=True,
    )
    assert contents(tmp_path / "second") == contents(starter.root)


@pytest.mark.parametrize("name", ["manuscript/book.md", ".gitignore", "chapters", "vendor"])
def test_new_overwrites_nothing(book, name):
    book.root = book.root / "other"
    book.write(name, "mine")
    before = contents(book.root)
    status, _, complaint = book.run("new", book.root)
    assert (status, contents(book.root)) == (2, before)
    assert f"{Path(name)} already exists" in complaint


def test_new_goes_beside_other_files_and_leaves_nothing_if_the_disk_fills(book, monkeypatch):
    book.root = book.root / "other"
    book.write("README.md", "mine")
    real_open = Path.open

    def full(path, mode="r", *arguments, **options):
        if mode == "xb" and path.suffix == ".whl":
            raise OSError(28, "No space left on device")
        return real_open(path, mode, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full)
        assert book.run("new", book.root) == (2, "", "error: No space left on device\n")
    assert contents(book.root) == {Path("README.md"): b"mine"}
    assert book.run("new", book.root)[0] == 0


def test_any_title_arrives_as_typed_and_the_book_still_checks(starter):
    title = r'“Été” costs $5 or $ID: *a* _b_ `c` [d](e) <f> &amp; {{ g }} \ "h" 😀 #'
    assert add(starter, "chapter", title)[0] == 0
    assert add(starter, "illustration", title)[0] == 0
    assert add(starter, "illustration", "Third", "--chapter", "1")[0] == 0
    chapters = load_book(starter.root).chapters
    assert chapters[1].config.title == title
    assert chapters[1].entries[1].document.title == title.replace('"h"', "“h”")
    assert [[entry.document.id for entry in chapter.entries] for chapter in chapters] == [
        ["C01-D01", "C01-D02", "C01-D03"],
        ["C02-D01", "C02-D02"],
    ]
    assert starter.run("check", starter.root)[0] == 0
    shown = starter.run("show", "C02-D02", "x=2", "--format=json", "--book", starter.root)[1]
    assert json.loads(shown)["values"] == {"y": 4}


def test_add_steps_round_a_folder_or_an_id_that_is_taken(book):
    book.write("chapters/one/d02/notes.txt", "mine")
    book.edit("slide.md", "S-1", "c01-d03")
    assert "C01-D04" in add(book, "illustration", "Next")[1]
    assert contents(book.root / "chapters/one/d02") == {Path("notes.txt"): b"mine"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["illustration", " "], "is not a title"),
        (["chapter", "a\x1bb"], "is not a title"),
        (["illustration", "A", "--chapter=7"], "there is no chapter 7\n  Choose from: 1."),
        (["chapter", "A", "--chapter=1"], "chapter 1 already exists"),
        (["chapter", "A", "--chapter=-1"], "there can be no chapter -1"),
        (["chapter", "A", "--chapter=3"], "chapters/ch03 already exists"),
        (["chapter", "A"], "book.toml: a chapter cannot be added"),
    ],
)
def test_a_refused_addition_changes_nothing(book, arguments, message):
    book.write("chapters/book.toml", 'title = "A"\nchapters = {one = {number = 1, title = "B"}}')
    book.write("chapters/ch03/notes.txt", "mine")
    before = contents(book.root)
    status, _, complaint = add(book, *arguments)
    assert (status, contents(book.root)) == (2, before)
    assert message in complaint
