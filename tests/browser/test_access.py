"""WCAG 2.2 AA, as far as a program can tell, and the pages that teachers show and print."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.reader import WIDE, wait_for_frames

OPEN_FOLDS = "for (const fold of document.querySelectorAll('details')) fold.open = true"
SLIDES = [f"ch05/d0{number}/" for number in range(1, 9)]
OTHERS = ["", "ch05/", "ch05/your-question/", "ch05/handout/", "labs/holonomy/"]
# Also what 1280 pixels come to at 400% zoom.
NARROWEST = {"width": 320, "height": 640}


def unfold(page):
    page.evaluate(OPEN_FOLDS)
    for guess in page.locator(".choices button").all()[:1]:
        guess.click()
        page.locator(".another").click()
        page.get_by_role("button", name="Check").click()
        expect(page.locator(".practice .remark").first).not_to_be_empty()
    benches = page.locator(".workbench:not([data-stale]) .verdicts:has(li)")
    expect(benches).to_have_count(page.locator(".own").count(), timeout=60_000)
    page.evaluate(OPEN_FOLDS)
    page.wait_for_selector("main:not(:has([data-stale]))", state="attached")


@pytest.mark.parametrize("path", [*SLIDES, *OTHERS, "checked/concise-text/"])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(turn_to, path):
    page = turn_to(path)
    page.emulate_media(reduced_motion="reduce")
    assert audit(page) == []
    unfold(page)
    page.set_viewport_size(NARROWEST)
    assert page.evaluate("document.documentElement.scrollWidth") == NARROWEST["width"]
    # The slides' folds are of one make, and the closing page has all their workbenches.
    if page.locator("details").count() and path not in SLIDES[1:-1]:
        assert audit(page) == []


def test_axe_finds_nothing_in_an_embedded_slide(page, address):
    page.goto(f"{address}ch05/d08/embed.html")
    wait_for_frames(page)
    assert audit(page) == []
    page.evaluate("document.querySelector('label').remove()")
    assert any(fault.startswith("label") for fault in audit(page))


def test_a_gesture_is_announced_once_and_the_description_follows_it(turn_to):
    page = turn_to("ch05/d02/")
    page.locator(".announcer").evaluate("""announcer => {
        window.heard = [];
        new MutationObserver(() => heard.push(announcer.textContent))
            .observe(announcer, { childList: true });
    }""")
    box = page.locator('[name="angle"]').bounding_box()
    page.mouse.move(box["x"] + 12, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 100, box["y"] + 20, steps=10)
    page.wait_for_timeout(800)  # a pause, with the button still down
    page.mouse.move(box["x"] + box["width"], box["y"] + 20, steps=10)
    page.mouse.up()
    expect(page.locator(".announcer")).to_contain_text("At 180 degrees")
    assert len(page.evaluate("heard")) == 1
    expect(page.locator(".described")).to_contain_text("four copies at 180 degrees")
    expect(page.locator(".main .handle")).to_have_attribute("aria-valuetext", "180")


def test_forced_colours_reach_the_figure(turn_to):
    page = turn_to("ch05/d02/")
    page.emulate_media(forced_colors="active")
    ink = page.evaluate("getComputedStyle(document.body).color")
    expect(page.locator(".panel .line.kept").first).to_have_css("stroke", ink)
    expect(page.locator(".panel .tick").first).to_have_css("fill", ink)


def test_every_slide_fits_the_screen_when_presented_and_is_large(turn_to):
    page = turn_to(SLIDES[0])
    page.emulate_media(reduced_motion="reduce")
    page.get_by_role("button", name="Present").click()
    for number in range(1, 9):
        expect(page.locator(".position")).to_have_text(f"0{number} / 08")
        page.get_by_role("button", name="Reveal").click()
        box = page.locator(".result > div").bounding_box()
        assert box["y"] + box["height"] <= WIDE["height"], number
        assert page.locator(".main .label, .main .strong").first.bounding_box()["height"] > 20
        if number == 1:
            assert audit(page) == []
        page.keyboard.press("PageDown")
    expect(page.locator(".lectern .end")).to_be_visible()
    page.keyboard.press("Escape")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_handouts_items_fit_both_sides_of_a_sheet_and_the_answers_come_last(turn_to, paper):
    page = turn_to("ch05/handout/")
    page.evaluate("document.fonts.ready")
    document = pypdfium2.PdfDocument(page.pdf(format=paper))
    sides = [side.get_textpage().get_text_range() for side in document]
    document.close()
    text = "".join(sides)
    assert "has made a quarter turn" in sides[1]
    assert text.index("has made a quarter turn") < text.index("7 to 11")
    assert "Licences" not in text
    assert "the raw measurement" in text and "average 1.5" in text
