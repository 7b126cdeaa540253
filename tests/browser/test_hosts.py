"""Missing pages and files, in each of the ways that hosts answer for them."""

import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import NARROWEST, audit
from tests.browser.test_offline import STORED, visit
from tests.support.faults import FaultyHost
from tests.support.hosting import PlainHost, hosted
from tests.support.reader import ROOT, move_to, set_controls, wait_for_python

WAYS = {"404": (404, "404.html"), "403": (403, "404.html"), "home page": (200, "index.html")}
CRASH = "JSON.parse = () => { throw new WebAssembly.RuntimeError(); }; 0"


class UncachedHost(FaultyHost):
    """As if the tab had been open for longer than the browser keeps its files."""

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


@contextmanager
def hosting(folder, when_missing):
    host = type("Host", (UncachedHost,), {"faults": {}, "when_missing": when_missing})
    with hosted(folder, host) as address:
        yield address, host.faults


@pytest.fixture(params=["403", "home page"])
def deployed(request, book):
    """The address and the faults of a book of two slides. Every other test's host says 404."""
    shutil.copytree(book.path("slide.md").parent, book.root / "chapters/one/two")
    book.edit("slide.md", "S-1", "S-0")
    assert book.build()[0] == 0
    with hosting(book.out, WAYS[request.param]) as served:
        yield served


def redeploy(book):
    """Gives every script and style a new address."""
    book.write("static/book.css", "h1 { color: inherit }")
    book.edit("illustration.py", "terms.sum()", "2 * terms.sum()")
    assert book.build()[0] == 0


def assert_leads_home(page, root):
    expect(page.locator("h1")).to_have_text("Page not found")
    expect(page.get_by_role("link")).to_have_attribute("href", root)


def test_python_restarts_after_its_scripts_have_gone_and_edited_code_is_kept(page, book, deployed):
    deployed[1]["frames.bin"] = "missing"  # so that a move needs Python
    page.goto(f"{deployed[0]}one/sum/#sum-own")
    expect(page.locator(".verdicts .holds")).to_be_visible(timeout=60_000)
    code = page.get_by_role("textbox", name="Python")
    code.fill(f"{code.input_value()}print(6 * 7)\n")
    redeploy(book)
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".editor .remark")).to_contain_text("Reload the page")

    page.workers[0].evaluate(CRASH)
    set_controls(page, {"n": 5})
    for words in ("has crashed", "may have been updated"):
        expect(page.locator(".status .fault")).to_contain_text(words)
        page.locator(".status").get_by_role("button", name="Try again").click()
    wait_for_python(page)
    move_to(page, {"n": 5})
    expect(page.locator(".readouts dd").first).to_have_text("30")
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".printed")).to_contain_text("42", timeout=60_000)


@pytest.mark.parametrize("file", ["core.bin", "loader.js"])
def test_python_starts_after_its_runtime_and_frames_have_gone(page, book, deployed, file):
    address, faults = deployed
    faults["frames.bin"] = "missing"
    old = book.out / "one/sum/index.html"
    old.write_bytes(old.read_bytes().replace(f"/{file}".encode(), f"/old/{file}".encode()))
    page.goto(f"{address}one/sum/")
    expect(page.locator(".fault")).to_contain_text("may have been updated")
    redeploy(book)
    faults.clear()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".readouts dd")).to_have_text("20")
    wait_for_python(page)


def test_a_late_style_that_has_gone_asks_for_a_reload(page, deployed):
    address, faults = deployed
    faults["present.css"] = "missing"
    page.goto(f"{address}one/sum/")
    page.get_by_role("button", name="Present").click()
    expect(page.locator("#link-notice")).to_contain_text("Reload")
    expect(page.locator(".lectern")).to_be_hidden()


def test_a_page_that_has_gone_is_neither_stored_nor_replaced_by_another(browser, book, deployed):
    address, _ = deployed
    with browser.new_context() as context:
        tab = context.new_page()
        visit(tab, f"{address}one/sum/")
        assert f"{address}one/two/" in set(*tab.evaluate(STORED).values())
        shutil.rmtree(book.out / "one/two")
        visit(tab, f"{address}one/sum/")
        assert f"{address}one/two/" not in set(*tab.evaluate(STORED).values())
        tab.locator('a[rel="next"]').click()
        assert_leads_home(tab, address)


@pytest.mark.parametrize("way", [*WAYS.values(), (200, "404.html")], ids=str)
def test_any_missing_address_leads_to_the_root_of_the_site(browser, site, way):
    with hosting(site, way) as (address, _), browser.new_context() as context:
        page = context.new_page()
        for path in ("nothing", "ch05/d99/?angle=45#top", "ch05/d02/a/b%2Fc//d.html", "404.html"):
            page.goto(address + path, wait_until="commit")
            assert_leads_home(page, address)
        for path in ("", "index.html"):
            page.goto(address + path)
            expect(page.get_by_role("link", name="Start the chapter")).to_be_visible()


def test_python_runs_under_the_header_that_the_docs_give_for_workers(page, site):
    docs = (ROOT / "docs/network.md").read_text("utf-8")
    header = re.search("^(Content-Security-Policy): (.*)", docs, re.MULTILINE).groups()

    class Host(PlainHost):
        def end_headers(self):
            if self.path.endswith(".js"):
                self.send_header(*header)
            super().end_headers()

    with hosted(site, Host) as address:
        page.goto(f"{address}ch05/d04/")
        wait_for_python(page)


def test_a_home_page_whose_script_fails_at_its_own_address_stays(page, faulty):
    address, faults = faulty
    faults["main.js"] = "missing"
    with page.expect_response(f"{address}companion-site.json"):
        page.goto(address)
    expect(page.get_by_role("link", name="Start the chapter")).to_be_visible()


def test_the_page_for_a_missing_address_needs_no_file_and_is_accessible(page, site):
    with hosting(site, WAYS["404"]) as (address, _):
        requested = []
        page.on("request", lambda request: requested.append(request.url.removeprefix(address)))
        page.set_viewport_size(NARROWEST)
        page.goto(f"{address}a/")
        assert_leads_home(page, address)
        assert requested == ["a/", "a/companion-site.json", "companion-site.json"]
        expect(page.locator("html")).to_have_css("background-color", "rgb(253, 252, 249)")
        assert page.evaluate("document.documentElement.scrollWidth") == NARROWEST["width"]
        assert audit(page) == []


@pytest.mark.parametrize("url", ["", "https://example.org/b/"])
def test_the_link_home_with_and_without_javascript(browser, book, url):
    if url:
        book.edit("book.toml", "\n\n", f'\nurl = "{url}"\n')
    assert book.build()[0] == 0
    with hosting(book.out, WAYS["404"]) as (address, _):
        for scripts, root in ((True, address), (False, url or "/")):
            with browser.new_context(java_script_enabled=scripts) as context:
                page = context.new_page()
                page.goto(f"{address}one/gone/")
                assert_leads_home(page, root)
