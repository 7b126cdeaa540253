"""A rebuild does only what an edit calls for, and gives what a clean build gives."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from companion import workers
from companion.build import pipeline as build
from companion.build import unchanged
from companion.cache import cache_root
from tests.support.books import MARKDOWN, PYTHON

SHARED = "from companion import data_file\nEXTRA = int(data_file('extra.txt').read())\n"


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """Gives the way to start over with nothing cached but the runtime."""
    usual = cache_root()

    def start_over(name):
        (tmp_path / name).mkdir()
        for kept in ("downloads", "runtimes", "fonts"):
            (tmp_path / name / kept).symlink_to(usual / kept)
        monkeypatch.setenv("COMPANION_CACHE", str(tmp_path / name))

    return start_over


def add_slides(book, *names, python=PYTHON):
    for name in names:
        book.write(f"chapters/one/{name}/illustration.py", python)
        book.write(f"chapters/one/{name}/slide.md", MARKDOWN.replace("S-1", name))


def test_after_any_edits_it_equals_a_clean_build(book, tmp_path, own_cache):
    book.build()
    own_cache("first")
    add_slides(book, "a", "b")
    add_slides(
        book, "c", python=PYTHON.replace("terms.sum()", "np.random.default_rng(n).integers(9)")
    )
    book.write("chapters/one/shared.py", SHARED)
    book.write("chapters/one/extra.txt", "100")
    book.write("text.md", "S-1\n\nTotal: 110")
    book.edit("book.toml", "\n\n", '\n[manuscripts]\nfirst = "text.md"\n')
    book.edit("illustration.py", "terms.sum()", "terms.sum() + EXTRA")
    book.edit("illustration.py", "\n\n\n@", "\nfrom ..shared import EXTRA\n\n@")
    assert "Comparing 4 of 4" in book.build()[1]
    assert "Comparing" not in book.build()[1]

    book.write("chapters/one/extra.txt", "200")
    said = book.build()[1]
    assert "Comparing 1 of 4" in said
    assert "1 wrong" in (book.out / "one/sum/index.html").read_text("utf-8")
    (book.root / "chapters/one/a").rename(book.root / "chapters/one/z")
    shutil.rmtree(book.root / "chapters/one/b")
    book.write("text.md", "S-1\n\nTotal: 210")
    (book.out / "one/c/index.html").write_text("damaged")
    assert "Comparing 1 of 3" in book.build()[1]
    rebuilt = {path.relative_to(book.out): data for path, data in book.site_files().items()}

    own_cache("second")
    book.root, book.out = shutil.copytree(book.root, tmp_path / "elsewhere"), tmp_path / "clean"
    assert "Comparing 3 of 3" in book.build()[1]
    clean = {path.relative_to(book.out): data for path, data in book.site_files().items()}
    assert [path for path in clean | rebuilt if clean.get(path) != rebuilt.get(path)] == []


def test_the_cache_drops_old_versions_and_keeps_what_is_in_use(book, own_cache):
    book.build()
    own_cache("own")
    add_slides(book, "a")
    book.build()
    book.edit("illustration.py", "terms.sum()", "terms.sum() + 0")
    book.build()
    proofs = cache_root() / "proofs"
    (proofs / "notes").mkdir()
    for folder in proofs.iterdir():
        os.utime(folder, (0, 0))
    before = set(proofs.iterdir())
    book.edit("illustration.py", "+ 0", "- 0")
    assert "Comparing 1 of 2" in book.build()[1]
    after = set(proofs.iterdir())
    assert (len(before - after), len(after - before)) == (2, 1)
    assert proofs / "notes" in after


@pytest.mark.parametrize("command", ["build", "show"])
def test_a_hanging_illustration(book, monkeypatch, command):
    book.build()
    good = book.site_files()
    monkeypatch.setattr(workers, "TIMEOUT_SECONDS", 0.5)
    book.edit("illustration.py", "    total =", "    while n == 7: pass\n    total =")
    status, *_, message = book.build() if command == "build" else book.show("n=7")
    assert status == 2
    assert "illustration.py:9: this was still running" in message and "n=7" in message
    assert book.site_files() == good


def test_a_mistake_met_in_another_process(book, tmp_path):
    add_slides(book, "a", "b", python=f"{PYTHON}# {tmp_path}")
    add_slides(book, "c", python=PYTHON.replace("// 2", "// 3"))
    status, message = book.build()
    assert (status, message.count("error:")) == (1, 1)
    assert "one/c/illustration.py:13: the law gauss fails" in message


def test_ctrl_c_mid_build(book):
    book.build()
    good = book.site_files()
    add_slides(book, "a", "b", "c", python=f"{PYTHON}print('begun', flush=True)\nwhile True: pass")
    script = "from signal import *; signal(SIGINT, default_int_handler); import companion.__main__"
    command = [sys.executable, "-c", script, "build", book.root, "--out", book.out]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        said = process.communicate(timeout=15)[1].decode()  # ends only once its workers have too
    assert (process.returncode, said.splitlines()[1:]) == (130, ["Interrupted."])
    assert book.site_files() == good


def test_a_build_is_skipped_only_while_nothing_is_touched(book, monkeypatch):
    monkeypatch.setattr(unchanged, "COARSEST_CLOCK_NS", -1e9)
    book.write("text.md", "S-1\n\nTotal: 11")
    book.edit("book.toml", "\n\n", '\n[manuscripts]\nfirst = "text.md"\n')
    builds, real = [], build.build
    monkeypatch.setattr(build, "build", lambda *given: builds.append(1) or real(*given))
    book.build()
    assert ("first has 1 problem" in book.build()[1], len(builds)) == (True, 1)
    book.write("text.md", "S-1\n\nTotal: 10")
    assert (book.build(), len(builds)) == ((0, ""), 2)
    (book.out / "index.html").unlink()
    book.build()
    assert (book.out / "index.html").exists()
