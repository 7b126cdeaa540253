"""One boot for a whole visit, with real addresses and history."""

import re
import shutil
import subprocess
import sys
from urllib.parse import urldefrag

import pytest
from playwright.sync_api import expect

from tests.support.reader import (
    FOLLOW,
    assert_shows,
    move_to,
    set_controls,
    wait_for_frames,
    wait_for_python,
)


def test_moving_between_pages_keeps_python(page, address, slides):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(f"{address}ch05/d02/")
    wait_for_python(page)
    entries = page.evaluate("history.length")
    for angle in range(1, 38):
        set_controls(page, {"angle": angle})
    page.locator(".pager .forward").click()
    expect(page).to_have_url(f"{address}ch05/d03/")
    expect(page).to_have_title(re.compile("^Slide then filter"))
    expect(page.locator("h1")).to_be_focused()
    assert page.evaluate("[scrollY, history.length]") == [0, entries + 1]
    wait_for_python(page)
    move_to(page, {"shift": 6})
    assert_shows(page, slides["d03"], shift=6)

    page.go_back()
    expect(page.locator(".position")).to_have_text("02 / 08")
    assert_shows(page, slides["d02"], angle=37)
    expect(page.locator(".pager")).to_be_in_viewport()
    page.go_forward()
    expect(page.locator(".position")).to_have_text("03 / 08")

    page.locator(".running-head > a").click()
    expect(page.locator(".contents")).to_have_css("display", "grid")
    page.locator(".running-head > a").click()
    page.get_by_role("link", name="Watch it learn").click()
    expect(page.locator("#p5_learn h2")).to_be_in_viewport()
    wait_for_python(page)
    page.get_by_role("link", name="Carry a frame").click()
    page.go_back()
    page.go_back()
    page.get_by_role("link", name="Start the chapter").click()
    expect(page.locator(".slide")).to_have_css("margin-top", "0px")
    wait_for_python(page)
    assert len(workers) == 1


def test_back_finds_a_scroll_made_in_the_same_frame_as_the_click(page, address):
    # With the next page at hand, no frame comes between the click and the swap.
    with page.expect_request_finished(lambda request: request.url.endswith("ch05/d03/")):
        page.goto(f"{address}ch05/d02/")
    wait_for_python(page)
    page.locator('a[rel="next"]').evaluate("link => { scrollTo(0, 200); link.click(); }")
    expect(page.locator(".position")).to_have_text("03 / 08")
    page.go_back()
    expect(page.locator(".position")).to_have_text("02 / 08")
    assert page.evaluate("scrollY") == 200


def test_leaving_before_python_is_ready(page, faulty, slides):
    address, faults = faulty
    faults["numpy.bin"] = "held"
    page.goto(f"{address}ch05/d01/?angle=37")
    page.locator('a[rel="next"]').click()
    expect(page.locator(".position")).to_have_text("02 / 08")
    faults.clear()
    wait_for_python(page)
    assert_shows(page, slides["d02"])
    expect(page).to_have_url(f"{address}ch05/d02/")


WIDTHS = """text => [
    "20px var(--serif)", "600 20px var(--serif)", "italic 20px var(--serif)",
    "20px var(--sans)", "600 20px var(--sans)",
].map(font => {
    const line = document.body.appendChild(document.createElement("span"));
    line.style.cssText = `position: fixed; white-space: nowrap; font: ${font}`;
    line.textContent = text;
    return line.offsetWidth;
})"""


def test_text_shows_before_the_fonts_and_takes_the_same_room(page, faulty):
    address, faults = faulty
    faults |= {f"{name}.woff2": "held" for name in ("serif", "serif-italic", "sans")}
    page.goto(f"{address}ch05/", wait_until="domcontentloaded")
    assert page.locator("h1").is_visible()
    if not page.evaluate("""document.fonts.load('1em "Times Fallback"').catch(() => null)"""):
        pytest.skip("neither Times New Roman nor Liberation Serif is installed")
    text = re.sub("[^ -~]", "", " ".join(page.locator(".contents p").all_inner_texts()))
    before = page.evaluate(WIDTHS, text)
    faults.clear()
    page.evaluate("document.fonts.ready")
    after = page.evaluate(WIDTHS, text)
    assert before != after and before == pytest.approx(after, rel=0.015)


def test_opened_from_disk_it_is_readable(page, site):
    page.goto((site / "ch05/d02/index.html").as_uri())
    expect(page.locator(".readouts")).to_have_css("display", "grid")
    expect(page.locator(".indicator")).to_contain_text("only when the site is served")
    page.locator('a[rel="next"]').click()
    expect(page.locator("h1")).to_contain_text("Slide then filter")


def test_the_policy_forbids_scripts_in_the_page(page, address):
    page.goto(f"{address}ch05/d02/")
    page.evaluate("""() => document.body.append(
        Object.assign(document.createElement("script"), { textContent: "window.ran = true" }))""")
    assert not page.evaluate("window.ran")


def test_a_crawl_of_plain_http_server(browser, site, tmp_path):
    shutil.copytree(site, tmp_path / "a/b")
    command = [sys.executable, "-um", "http.server", "0", "--bind", "127.0.0.1", "-d", tmp_path]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server,
        browser.new_context() as context,
    ):
        try:
            port = re.search(rb"port (\d+)", server.stdout.readline())[1].decode()
            faults, visited = crawl(context, f"http://127.0.0.1:{port}/a/b/")
        finally:
            server.terminate()
    assert faults == []
    assert len(visited) == len(list(site.rglob("*.html")))  # with the licences, without 404.html


def crawl(context, root):
    faults, anchors, waiting, visited = [], [], [root], set()
    context.on("console", lambda m: m.type == "error" and faults.append(m.text))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: r.url.startswith(root) or faults.append(r.url))
    context.on("response", lambda r: r.status < 400 or faults.append(r.url))
    page, ids = context.new_page(), {}
    while waiting:
        url = waiting.pop(0)
        if url in visited:
            continue
        visited.add(url)
        if not url.endswith(("/", ".html")):
            assert context.request.get(url).ok
            continue
        if page.url.startswith(root) and "embed" not in url + page.url:  # keeps Python running
            page.evaluate(FOLLOW, url)
            page.wait_for_selector("body:not([data-left])", state="attached")
        else:
            page.goto(url)
        if page.locator(".slide").count():
            (wait_for_frames if page.locator("[data-on-demand]").count() else wait_for_python)(page)
        ids[url] = {"", *page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")}
        links = page.eval_on_selector_all("a[href]", "all => all.map(link => link.href)")
        links = [re.sub(r"\?[^#]*", "", link) if "/labs/" in link else link for link in links]
        anchors += map(urldefrag, links)
        waiting += [urldefrag(link).url for link in links if link.startswith(root)]
        waiting.sort(key=lambda each: "embed" in each)
    faults += [(url, name) for url, name in anchors if name not in ids.get(url, {""})]
    return faults, visited


def test_a_page_needs_one_script_and_one_sheet(site):
    for page in ("ch05/index.html", "ch05/d02/index.html", "labs/holonomy/index.html"):
        html = (site / page).read_text("utf-8")
        assert sorted(re.findall(r'(?:src|href)="[^"]*\.(js|css)"', html)) == ["css", "js"]
