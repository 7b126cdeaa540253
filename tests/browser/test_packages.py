"""Packages beyond numpy: by name, pure or WebAssembly, and as a local wheel."""

import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from companion.runtime.fetch import first_wasm_wheel
from tests.support.books import MARKDOWN, PYTHON
from tests.support.hosting import hosted
from tests.support.reader import move_to, wait_for_python

USES = {
    "markdown_it": "len(markdown_it.MarkdownIt().render('a' * n))",
    "contourpy": "contourpy.contour_generator(z=[[0, 20], [0, 20]]).lines(n)[0][0, 0]",
    "mine": "mine.double(n)",
}


def listing(book, *packages):
    book.edit("book.toml", "\n\n", f"\npackages = {list(packages)}\n")


@pytest.fixture
def local_wheel(book, monkeypatch):
    path = book.root / "mine-1.0-py3-none-any.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        wheel.writestr(zipfile.ZipInfo("mine/__init__.py"), "def double(n): return 2 * n")
        wheel.writestr(zipfile.ZipInfo("mine-1.0.dist-info/METADATA"), "Name: mine\nVersion: 1.0")
    monkeypatch.syspath_prepend(path)
    return path


def test_only_the_pages_that_import_one_download_it(browser, book, local_wheel):
    listing(book, "markdown-it-py", "contourpy", local_wheel.name)
    for name, use in USES.items():
        python = f"import {name}\n{PYTHON}".replace("terms.sum()", use)
        book.write(f"chapters/one/with-{name}/illustration.py", python)
        book.write(f"chapters/one/with-{name}/slide.md", MARKDOWN.replace("S-1", name))
    status, complaint = book.build()
    assert status == 0, complaint
    assert "\nmdurl " in (book.out / "licences.txt").read_text("utf-8")
    with hosted(book.out) as address, browser.new_context() as context:
        page, requested = context.new_page(), []
        context.on("request", lambda request: requested.append(request.url.rpartition("/")[2]))
        page.goto(f"{address}one/sum/")
        page.wait_for_selector('html[data-offline="ready"]', state="attached")
        fetched = set()
        for slide, names, answer in [
            ("contourpy", ["contourpy"], "0.35"),
            ("markdown_it", ["markdown-it-py", "mdurl"], "15"),
            ("mine", ["mine"], "14"),
        ]:
            assert {name for name in requested if name.startswith("package-")} == fetched
            page.locator('a[rel="next"]').click()
            expect(page.locator(".slide")).to_have_attribute("data-id", slide)
            wait_for_python(page)
            move_to(page, {"n": 7})
            expect(page.locator(".readouts dd")).to_have_text(answer)
            fetched |= {f"package-{name}.bin" for name in names}
        assert {name for name in requested if name.startswith("package-")} == fetched


def test_a_local_webassembly_wheel(book):
    wheel = first_wasm_wheel("contourpy", [""])
    shutil.copy(wheel, book.root)
    listing(book, wheel.name)
    book.edit("illustration.py", "import numpy", "import contourpy, numpy")
    book.edit("illustration.py", "terms.sum()", USES["contourpy"])
    assert book.build()[0] == 0


@pytest.mark.parametrize(
    ("listed", "complaint"),
    [
        ("not-installed", 'pip install "not-installed"'),
        ("two words", "names no package"),
        ("gone.whl", "there is no wheel 'gone.whl'"),
        ("mine-1.0-cp311-cp311-linux_x86_64.whl", "the browser cannot run"),
        ("pytest==0.0.1", "has no wheel for the browser"),
    ],
)
def test_a_package_that_cannot_be_had(book, local_wheel, listed, complaint):
    shutil.copy(local_wheel, book.root / "mine-1.0-cp311-cp311-linux_x86_64.whl")
    listing(book, listed)
    status, message = book.build()
    assert (status, "book.toml:2: " in message, complaint in message) == (2, True, True), message
