import compileall
import os
from functools import cache

# Before numpy loads. Tests already fill the cores, so its threads would only spin.
os.environ.pop("GITHUB_STEP_SUMMARY", None)  # or reports on scratch books would end up there
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A closed port, so that no test or subprocess reaches Pyodide's real distribution.
os.environ["COMPANION_PYODIDE_URL"] = "http://127.0.0.1:1/"

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from companion.book.load import load_book
from companion.build import pages, verify
from companion.build.pipeline import build
from companion.cache import cache_root
from companion.resources import PACKAGE
from tests.support import chromium
from tests.support.books import ScratchBook
from tests.support.pyodide import SharedPyodide
from tests.support.reader import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

licences_once = cache(pages.licences)  # no book can change those of the runtime


def pytest_configure():
    """Where Python is told to write no bytecode, each subprocess would compile all of ours."""
    compileall.compile_dir(PACKAGE, quiet=2)


@pytest.fixture(scope="session")
def slides():
    """Chapter 5, by folder: slides["d02"]."""
    entries = [entry for entry in load_book(ROOT).entries if entry.path.startswith("ch05/")]
    return {entry.path.removeprefix("ch05/"): entry.open() for entry in entries}


@pytest.fixture(scope="session")
def parts():
    """The lab, by folder: parts["p1_carry"]."""
    return {entry.path.split("/")[-1]: entry.open() for entry in load_book(ROOT).labs[0].entries}


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(ROOT, folder)
    return folder


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        # Optimising WebAssembly would take more time than these short visits can win back.
        yield chromium.launch(playwright, "--js-flags=--liftoff-only")


@pytest.fixture(scope="session")
def pyodide():
    with SharedPyodide() as shared:
        yield shared


@pytest.fixture
def book(tmp_path, capsys, monkeypatch, pyodide):
    monkeypatch.setattr(verify, "browser_pool", pyodide.pool)
    return ScratchBook(tmp_path, capsys)


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """Gives the way to switch to a cache, by name, that at first holds only the runtime."""
    usual = cache_root()
    monkeypatch.setattr(pages, "licences", licences_once)

    def switch(name):
        if not (tmp_path / name).exists():
            (tmp_path / name).mkdir()
            for kept in ("downloads", "bytecode", "runtimes", "fonts"):
                (usual / kept).mkdir(parents=True, exist_ok=True)
                (tmp_path / name / kept).symlink_to(usual / kept)
        monkeypatch.setenv("COMPANION_CACHE", str(tmp_path / name))

    return switch
