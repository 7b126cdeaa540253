"""A rebuild does only what an edit calls for, and gives what a clean build gives."""

import os
import random
import shutil
import signal
import subprocess
import sys

import pytest

from companion import workers
from companion.build import pipeline, render
from companion.cache import STAGES, cache_root, salt
from tests.support.books import MARKDOWN, PYTHON
from tests.support.edits import EDITS, furnish
from tests.support.packages import write_wheel


def add_slides(book, *names, python=PYTHON):
    for name in names:
        book.write(f"chapters/one/{name}/illustration.py", python)
        book.write(f"chapters/one/{name}/slide.md", MARKDOWN.replace("S-1", name))


def built(book, out):
    status, said = book.run("build", book.root, "--out", out)[::2]
    assert status == 0, said
    return {path.relative_to(out): path.read_bytes() for path in out.rglob("*") if path.is_file()}


@pytest.mark.parametrize("seed", range(2))
def test_after_each_of_a_random_sequence_of_edits_it_equals_a_clean_build(
    book, tmp_path, own_cache, monkeypatch, seed
):
    """Between them, the seeds make every kind of edit."""
    furnish(book)
    own_cache("kept")
    before = built(book, book.out)
    for step, edit in enumerate(random.Random(0).sample(EDITS, len(EDITS))[seed::2]):
        edit(book, step + 2)
        own_cache("kept")
        rebuilt = built(book, book.out)
        own_cache(f"clean-{step}")
        # A comparison only passes or fails, and would take half of this test's time.
        others = lambda _, names: [n for n in names if not n.startswith("compare-")]  # noqa: E731
        shutil.copytree(tmp_path / "kept" / STAGES, cache_root() / STAGES, ignore=others)
        with monkeypatch.context() as patch:
            patch.setattr(render, "cores", lambda: 1)  # workers take longer to start than to work
            clean = built(book, tmp_path / f"site-{step}")
        differing = [path for path in clean | rebuilt if clean.get(path) != rebuilt.get(path)]
        assert differing == [], edit.__name__
        assert (rebuilt != before) == (edit.__name__ != "damage_the_site"), edit.__name__
        before = rebuilt


def install(folder, name, version, code):
    shutil.rmtree(folder, ignore_errors=True)
    (folder / f"{name}-{version}.dist-info").mkdir(parents=True)
    (folder / f"{name}-{version}.dist-info/METADATA").write_text(
        f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    )
    (folder / f"{name}.py").write_text(code)


def build_with(book, libraries):
    command = [sys.executable, "-Bm", "companion", "build", book.root, "--out", book.out]
    path = filter(None, [str(libraries), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(path)}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_a_new_version_of_one_of_our_libraries(book, tmp_path, own_cache):
    code = """class LatexError(Exception): ...
class LatexToMathML:
    def __init__(self, **_): ...
    def convert_with_local_state(self, tex, **_): return "<math>version {}</math>"
"""
    own_cache("own")
    for version in (1, 2):
        install(tmp_path / "libraries", "math_core", version, code.format(version))
        assert build_with(book, tmp_path / "libraries").returncode == 0
        assert f"version {version}<" in (book.out / "one/sum/index.html").read_text("utf-8")


def test_a_change_in_the_native_copy_of_a_books_package(book, tmp_path, monkeypatch, request):
    def build_afresh(version, code):
        """Forgets what a new process would not know."""
        install(tmp_path / "libraries", "tally", version, code)
        monkeypatch.syspath_prepend(tmp_path / "libraries")
        sys.modules.pop("tally", None)
        salt.cache_clear()
        return book.run("build", book.root, "--out", book.out)

    request.addfinalizer(salt.cache_clear)
    wheel = write_wheel(book.root, "tally", 1, code="EXTRA = 100")
    book.edit("book.toml", "\n\n", f'\npackages = ["{wheel.name}"]\n')
    book.edit("illustration.py", "import numpy", "import tally, numpy")
    book.edit("illustration.py", "terms.sum()", "terms.sum() + tally.EXTRA")
    assert build_afresh(1, "EXTRA = 100")[0] == 0
    for version, extra in ((2, 2000), (1, 3000)):  # the browser's copy differs, so it is dropped
        assert (
            "as the browser would differ in the readouts at n=4"
            in build_afresh(version, f"EXTRA = {extra}")[1]
        )
        page = (book.out / "one/sum/index.html").read_text("utf-8")
        assert f"{extra + 10:,}" in page and "data-python" not in page


def test_the_cache_drops_old_versions_and_keeps_what_is_in_use(book, own_cache):
    own_cache("own")
    add_slides(book, "a")
    book.build()
    book.edit("illustration.py", "terms.sum()", "terms.sum() + 0")
    book.build()
    stages = cache_root() / STAGES
    (stages / "notes").write_text("mine")
    for path in stages.iterdir():
        os.utime(path, (0, 0))
    before = set(stages.glob("compare-*"))
    book.edit("illustration.py", "+ 0", "- 0")
    assert "Comparing 1 of 2" in book.build()[1]
    after = set(stages.glob("compare-*"))
    assert (len(before - after), len(after - before)) == (2, 1)
    assert (stages / "notes").exists()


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
    book.write("text.md", "S-1\n\nTotal: 11")
    book.edit("book.toml", "\n\n", '\n[manuscripts]\nfirst = "text.md"\n')
    builds, real = [], pipeline.build
    monkeypatch.setattr(pipeline, "build", lambda *given: builds.append(1) or real(*given))
    book.build()
    assert ("first has 1 problem" in book.build()[1], len(builds)) == (True, 1)
    book.write("text.md", "S-1\n\nTotal: 10")
    assert (book.build(), len(builds)) == ((0, ""), 2)
    (book.out / "index.html").unlink()
    book.build()
    assert (book.out / "index.html").exists()
