import shutil
import subprocess

import pytest

SUM = "chapters/one/sum"
TEXT = "# Triangular numbers\n\nThe terms add up to 10.\nWith seven terms the sum is 28.\n"


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    command = ["git", *identity, "-c", "commit.gpgsign=false", *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def commit(book):
    git(book.root, "add", "--all")
    git(book.root, "commit", "--message", "Edit")


def diff(book, *arguments):
    return book.run("diff", *arguments, "--book", book.root)


@pytest.fixture
def draft(book, monkeypatch, tmp_path):
    """A book with a manuscript, in a subfolder of what will be its repository."""
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    book.root = book.root.rename(tmp_path / "mon livre é")
    book.edit("book.toml", "\n", '\n[manuscripts]\nFirst = "book.md"\n')
    book.write("book.md", TEXT)
    book.write(f"{SUM}/claims.txt", "add up to {total}\nthe sum is {at(n=7).total}\n")
    return book


@pytest.fixture
def tracked(draft):
    git(draft.root.parent, "init")
    commit(draft)
    return draft


def test_nothing_changed(tracked):
    message = "No illustration changed since HEAD. All that was checked agrees.\n"
    assert diff(tracked) == (0, message, "")


def test_a_changed_value_leads_to_the_place_and_the_fix_and_touches_nothing(tracked):
    tracked.edit("illustration.py", "terms.sum()", "terms.sum() + 1")
    git(tracked.root, "add", "--all")
    tracked.edit("illustration.py", "+ 1\n", "+ 2\n    print('noise')\n")

    def files():
        paths = [path for path in tracked.root.parent.rglob("*") if path.is_file()]
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}

    before = files()
    status, said, _ = diff(tracked)
    assert (status, files()) == (1, before)
    assert "at the default:\n    total: 10 → 12\n" in said
    assert "To correct (2):" in said
    assert "book.md:3: wrong: printed 10, recomputed 12 [S-1]" in said
    assert "Change 28 to 30." in said
    assert "figure" not in said
    assert "noise" not in said


def test_a_change_away_from_the_default(tracked):
    tracked.edit("illustration.py", "terms.sum()", "terms.sum() + (n == 7)")
    tracked.edit("illustration.py", "dots(n, 1)", "dots(min(n, 8), 1)")
    said = diff(tracked)[1]
    assert "at the default" not in said
    assert "total: 28 → 29 at n=7  (differs at 1 of 10 settings)" in said
    assert "the figure changed at n=10  (differs at 2 of 10 settings)" in said


def test_shared_modules_and_data_files_even_if_git_would_not_export_them(tracked):
    tracked.write(".gitattributes", "*.txt export-ignore\n")
    tracked.write("chapters/one/offset.txt", "0")
    shared = "from companion import data_file\nOFFSET = int(data_file('offset.txt').read())\n"
    tracked.write("chapters/one/shared.py", shared)
    tracked.edit("illustration.py", "\n\n@", "from ..shared import OFFSET\n\n@")
    tracked.edit("illustration.py", "terms.sum()", "terms.sum() + OFFSET")
    commit(tracked)
    tracked.write("chapters/one/offset.txt", "5")
    said = diff(tracked)[1]
    assert "edited: chapters/one/offset.txt\n" in said
    assert "total: 10 → 15" in said
    tracked.write("chapters/one/shared.py", "OFFSET = 1\n")
    assert "total: 10 → 11" in diff(tracked, "HEAD~1")[1]


def test_a_rearranged_formula_is_no_change(tracked):
    tracked.edit("illustration.py", "terms.sum()", "(terms * 0.1).sum() * 10")
    tracked.edit("illustration.py", "dots(n, 1)", "dots(n * 0.1 * 10, 1)")
    status, said, _ = diff(tracked)
    assert status == 0
    assert "no value or figure differs" in said


def test_each_kind_of_value_and_an_example(tracked):
    example = "@triangle.example\ndef quiz():\n    return {'answer': 3}\n\n@triangle.law"
    tracked.edit("illustration.py", "@triangle.law", example)
    old = "a=np.zeros((3, 3)), b='up', c=1.00001, d=np.ones(9), e=10**30, gone=1"
    tracked.edit("illustration.py", "total=total", f"total=total, {old}")
    commit(tracked)
    new = "a=np.eye(3)[::-1], b='down', c=1.00002, d=np.ones(8), e=10**30 + 1, fresh=1"
    tracked.edit("illustration.py", old, new)
    tracked.edit("illustration.py", "'answer': 3", "'answer': 4")
    assert {line.strip().split("  (")[0] for line in diff(tracked)[1].splitlines()} >= {
        "a[0][2]: 0 → 1, and 2 more of its 9 numbers",
        "b: up → down",
        "c: 1.00001 → 1.00002",
        "d: shape (9,) → (8,)",
        f"e: {10**30:,} → {10**30 + 1:,}",
        "gone: removed",
        "fresh: added",
        "quiz.answer: 3 → 4",
    }


def test_controls_and_prose(tracked):
    tracked.edit("illustration.py", "1, 10))", '1, 12), how=Choice("How", ["a", "b"]))')
    tracked.edit("illustration.py", "n: int = 4", 'n: int = 5, how="a"')
    tracked.edit("slide.md", "One dot", "A dot")
    assert {line.strip() for line in diff(tracked)[1].splitlines()} >= {
        "prose: description",
        "control n, range: 1 to 10 in steps of 1 → 1 to 12 in steps of 1",
        "control n, default: 4 → 5",
        "control how: added",
        "total: 10 → 15",
    }


def test_what_only_a_long_computation_shows(tracked):
    task = "def count():\n    yield {'k': 1}\n\n@illustration(run=Task('Run', count), "
    tracked.edit("illustration.py", "Choice", "Task")
    tracked.edit("illustration.py", "@illustration(", task)
    tracked.edit("illustration.py", "n: int = 4", "n: int = 4, run=None")
    tracked.edit("illustration.py", "total=total", "total=total, last=run and run['k']")
    commit(tracked)
    tracked.edit("illustration.py", "'k': 1", "'k': 2")
    assert "last: 1 → 2 at run=end" in diff(tracked)[1]


def test_moved_added_and_removed(tracked):
    moved = (tracked.root / SUM).rename(tracked.root / "chapters/one/total")
    said = diff(tracked)[1]
    assert "moved: one/sum → one/total" in said
    assert "edited" not in said
    tracked.run("add", "illustration", "Squares", "--book", tracked.root)
    shutil.rmtree(moved)
    said = diff(tracked)[1]
    assert "C01-D02  Squares\n  added, in one/d02" in said
    assert "S-1  Triangular numbers\n  removed" in said
    assert "book.md:1: the passage of a removed illustration is still here [S-1]" in said


def test_a_new_id_is_the_same_illustration(tracked):
    tracked.edit("slide.md", "S-1", "S-2")
    assert "ID: S-1 → S-2\n\n1 illustration changed" in diff(tracked)[1]


def test_an_older_misprint_and_an_unclaimed_number_are_told_apart(tracked):
    tracked.write("book.md", TEXT.replace("10.", "11.") + "Twice that is 56.\n")
    tracked.edit("illustration.py", "terms.sum()", "terms.sum() + (n == 7)")
    doubts, older, newer = (
        diff(tracked)[1].replace("Wrong before", "To correct").split("To correct")
    )
    assert "that no claim covers [S-1]" in doubts
    assert "Change 11 to 10." in older
    assert "Change 28 to 29." in newer


def test_an_edit_that_cures_a_failure_and_one_that_causes_it(tracked):
    tracked.edit("illustration.py", "terms.sum()", "terms.sum() + 0 // (n - 9)")
    status, _, complaint = diff(tracked)
    assert status == 2
    assert "illustration.py:9: ZeroDivisionError" in complaint
    commit(tracked)
    tracked.edit("illustration.py", " + 0 // (n - 9)", "")
    status, said, _ = diff(tracked)
    assert status == 0
    assert "it used to fail (ZeroDivisionError" in said


def test_a_book_without_a_manuscript(tracked):
    tracked.edit("book.toml", '[manuscripts]\nFirst = "book.md"\n', "")
    status, said, _ = diff(tracked)
    assert status == 0
    assert "No passage was checked" in said


def test_each_missing_thing_has_its_message(draft, monkeypatch):
    def complaint(*arguments):
        status, said, message = draft.run("diff", "--book", draft.root, *arguments)
        assert (status, said) == (2, "")
        return message

    assert "is not in a git repository" in complaint()
    git(draft.root.parent, "init")
    assert "has no commit yet" in complaint()
    git(draft.root, "commit", "--allow-empty", "--message", "Begin")
    assert "HEAD has no mon livre é/chapters/book.toml" in complaint()
    for revision in ("nope", "HEAD~5", "HEAD..HEAD", "^HEAD", "--all", "HEAD^{tree}", ""):
        assert f"there is no revision '{revision}'" in complaint("--", revision)
    draft.edit("book.toml", "title", "titel")
    commit(draft)
    draft.edit("book.toml", "titel", "title")
    assert "HEAD:chapters/book.toml:1: unknown key 'titel'" in complaint()
    monkeypatch.setenv("PATH", "")
    assert "needs git on PATH" in complaint()


def test_a_known_erratum_fails_again_only_when_its_correct_value_changes(tracked):
    entry = '[[errata]]\nwhere = "add up to {total}"\nprinted = "11"\ncorrect = "10"\n'
    tracked.write("book.md", TEXT.replace("10", "11"))
    tracked.edit("book.toml", "[chapters.one]", f"{entry}[chapters.one]")
    status, said, _ = diff(tracked)
    assert (status, "Passed, with 1 known erratum." in said) == (0, True)
    tracked.edit("illustration.py", "terms.sum()", "terms.sum() + 2 * (n == 4)")
    status, said, _ = diff(tracked)
    assert (status, "matches no misprint" in said, "Change 11 to 12" in said) == (1, True, True)
