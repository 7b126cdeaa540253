"""Packages beyond numpy: from the index, from Pyodide's distribution, and as a local wheel."""

import shutil
from pathlib import Path

from playwright.sync_api import expect

from companion.runtime import distribution, packages
from companion.runtime.attempts import Attempts
from companion.runtime.index import index_wheel
from tests.support.books import MARKDOWN, PYTHON
from tests.support.hosting import hosted
from tests.support.packages import shared_library, use_lock, write_wheel, write_zip
from tests.support.reader import move_to, wait_for_python

USES = {
    "markdown_it": "len(markdown_it.MarkdownIt().render('a' * n))",
    "contourpy": "contourpy.contour_generator(z=[[0, 20], [0, 20]]).lines(n)[0][0, 0]",
    "mine": "mine.double(n)",
}
MINE = """import ctypes, sys
def double(n):
    if sys.platform != "emscripten": return 2 * n
    return ctypes.CDLL(__path__[0] + "/front.so").front(n)
"""


def write_mine(folder):
    """Its library calls one that the wheel bundles, which calls one from the distribution."""
    more = {
        "mine/front.so": shared_library("front", "near", "libnear.so", "$ORIGIN/../mine.libs"),
        "mine.libs/libnear.so": shared_library("near", "far", "libfar.so"),
        "mine/template.py": "{% not Python %}",
    }
    return write_wheel(folder, "mine", "1", ["libfar"], MINE, more)


def stock(shelf, monkeypatch):
    """contourpy's real wheel moves from the index to the stand-in."""
    far = write_zip(shelf / "libfar-1.zip", {"libfar.so": shared_library("far")})
    contourpy = Path(shutil.copy(index_wheel("contourpy", "", "", Attempts()), shelf))
    use_lock(monkeypatch, {contourpy: ["numpy"], far: []})
    others = lambda name, *rest: None if name == "contourpy" else index_wheel(name, *rest)  # noqa: E731
    monkeypatch.setattr(packages, "index_wheel", others)


def test_only_the_pages_that_import_one_download_it(browser, book, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(mine := write_mine(book.root))
    book.edit("book.toml", "\n\n", f'\npackages = ["{mine.name}"]\n')
    for name, use in USES.items():
        python = f"import {name}\n{PYTHON}".replace("terms.sum()", use)
        book.write(f"chapters/one/with-{name}/illustration.py", python)
        book.write(f"chapters/one/with-{name}/slide.md", MARKDOWN.replace("S-1", name))
    stock(tmp_path / "shelf", monkeypatch)
    with hosted(tmp_path / "shelf") as address:
        monkeypatch.setenv(distribution.VARIABLE, address)
        status, complaint = book.build()
    assert status == 0, complaint
    licences = (book.out / "licences.txt").read_text("utf-8")
    assert [name for name in ("mdurl", "contourpy", "libfar") if f"\n{name} " not in licences] == []
    with hosted(book.out) as address, browser.new_context() as context:
        page, requested = context.new_page(), []
        context.on("request", lambda request: requested.append(request.url.rpartition("/")[2]))
        page.goto(f"{address}one/sum/")
        page.wait_for_selector('html[data-offline="ready"]', state="attached")
        fetched = set()
        for slide, names, answer in [
            ("contourpy", ["contourpy"], "0.35"),
            ("markdown_it", ["markdown-it-py", "mdurl"], "15"),
            ("mine", ["mine", "libfar"], "14"),
        ]:
            assert {name for name in requested if name.startswith("package-")} == fetched
            page.locator('a[rel="next"]').click()
            expect(page.locator(".slide")).to_have_attribute("data-id", slide)
            wait_for_python(page)
            move_to(page, {"n": 7})
            expect(page.locator(".readouts dd")).to_have_text(answer)
            fetched |= {f"package-{name}.bin" for name in names}
        assert {name for name in requested if name.startswith("package-")} == fetched
