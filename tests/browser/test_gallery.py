"""The gallery, made by an installed wheel outside the checkout, and read in a browser.

It is one test, since each of two workers would otherwise install and build.
"""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from companion.book.load import load_book
from tests.support.audit import audit
from tests.support.faults import FaultyHost
from tests.support.hands import middle, on_screen
from tests.support.hosting import hosted
from tests.support.reader import (
    ROOT,
    WIDE,
    move_to,
    regions_unlike,
    wait_for_frames,
    wait_until_current,
)

GALLERY = ROOT / "docs/gallery"
RUN = """import sys, companion
assert "installed" in companion.__file__
from companion.commands.cli import main
small = ["build", sys.argv[1], "--out=small"]
sys.exit(main(["build", "gallery"]) or main(["check", "gallery"]) or main(small))"""


def test_each_illustration_is_short():
    lengths = [len(path.read_bytes().splitlines()) for path in GALLERY.rglob("*.py")]
    assert len(lengths) == 5 and max(lengths) <= 40


def test_an_installed_copy_builds_checks_and_serves_it(book, tmp_path, browser):
    install = ["pip", "install", "-q", "--no-deps", "--target", tmp_path / "installed", ROOT]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    shutil.copytree(GALLERY, tmp_path / "gallery")
    installed = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    done = subprocess.run(
        [sys.executable, "-c", RUN, book.root],
        cwd=tmp_path,
        env=installed,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0 and "warning" not in done.stderr, done.stderr + done.stdout
    assert "S1-02: 11 settings" in done.stdout and "All that was checked agrees" in done.stdout
    book.build()
    page = "one/sum/index.html"
    assert (tmp_path / "small" / page).read_bytes() == (book.out / page).read_bytes()

    slides, faults = {e.document.id: e.open() for e in load_book(GALLERY).entries}, {}
    host = type("Host", (FaultyHost,), {"faults": faults})
    with hosted(tmp_path / "site", host) as address, browser.new_context(viewport=WIDE) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        for part in (
            a_missing_piece,
            offline,
            dragging,
            the_other_slides,
            the_chapters_text,
            search,
        ):
            part(page, f"{address}ch01/", slides, faults)
        assert errors == [] and page.workers == []


def assert_at(page, slide, part=".slide", **state):
    wait_until_current(page)
    assert regions_unlike(page, slide.render(slide.illustration.defaults | state), part) == []


def a_missing_piece(page, chapter, slides, faults):
    faults["0.bin"] = "truncated"
    page.goto(f"{chapter}1-tails/?t=0.1&df=29&normal=FALSE")
    expect(page.locator(".fault")).to_contain_text("could not be downloaded")
    expect(page.locator(".slide")).to_have_attribute("data-veiled", "")
    faults.clear()
    page.get_by_role("button", name="Try again").click()
    assert_at(page, slides["S1-01"], t=0.1, df=29, normal=False)


def offline(page, chapter, slides, faults):
    page.wait_for_selector('html[data-offline="ready"]', state="attached")
    faults["*"] = "unreachable"
    page.goto(f"{chapter}1-tails/?t=3.9&df=2")
    page.get_by_label("Compare with the normal curve").uncheck()
    assert_at(page, slides["S1-01"], t=3.9, df=2, normal=False)
    assert "normal=false" in page.evaluate(
        "new Promise(done => setTimeout(() => done(location.search), 200))"
    )
    faults.clear()


def dragging(page, chapter, slides, _):
    page.goto(f"{chapter}3-line/")
    wait_for_frames(page)
    handle, panel = page.locator('.handle[data-sets="b"]'), page.locator(".main .panel")
    left, _bottom, _right, top = map(float, handle.get_attribute("data-track").split())
    page.mouse.move(*middle(handle))
    page.mouse.down()
    page.mouse.move(*on_screen(panel, left - 9, top - 9), steps=3)
    page.mouse.up()
    for key in ("ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    assert_at(page, slides["S1-03"], b=(8, 13))
    expect(page).to_have_url(f"{chapter}3-line/?a=2,9&b=8,13")
    assert audit(page) == []


def the_other_slides(page, chapter, slides, _):
    page.get_by_role("link", name="Previous: A bell").click()
    slider = page.get_by_role("slider", name="Waits in each sample")
    slider.press("End")
    assert_at(page, slides["S1-02"], n=100)
    expect(slider).to_have_attribute("aria-valuetext", "100")
    page.goto(f"{chapter}4-intervals/?seed=24")
    page.get_by_role("button", name="Run forty").click()
    assert_at(page, slides["S1-04"], seed=0)
    page.get_by_role("link", name="Next: Does").click()
    expect(page.get_by_role("cell", name="38")).to_be_visible()
    move_to(page, {"soaked": 20})
    assert_at(page, slides["S1-05"], soaked=20)
    assert audit(page) == []


def the_chapters_text(page, chapter, slides, _):
    page.get_by_role("link", name="Next: What a Small").click()
    page.get_by_role("radio", name="9", exact=True).check()
    assert_at(page, slides["S1-01"], ".slide >> nth=0", df=9)
    assert page.url == chapter


def search(page, chapter, _slides, faults):
    faults["search.bin"] = "missing"
    page.get_by_role("button", name="Search the book").click()
    expect(page.locator(".search")).to_contain_text("could not be loaded")
    faults.clear()
    page.get_by_role("searchbox").fill("SKÉWNESS bus")
    expect(page.locator(".search li")).to_have_count(1)
    expect(page.locator(".search mark")).to_have_text("skewness")
    assert audit(page) == []
    page.keyboard.press("Enter")
    expect(page).to_have_url(f"{chapter}2-means/")
