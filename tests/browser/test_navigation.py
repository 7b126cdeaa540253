import re

import pytest
from playwright.sync_api import expect

from tests.support.reader import (
    SET_CONTROL,
    assert_shows,
    move_to,
    regions_unlike,
    shown_state,
    wait_for_python,
)


def test_from_the_home_page_to_a_slide(page, address):
    page.goto(address)
    page.get_by_role("link", name="See its contents").click()
    expect(page.locator(".contents li:has(.thumbnail svg)")).to_have_count(8)
    page.get_by_role("link", name="Average over four quarter turns").click()
    expect(page.locator(".position")).to_have_text("02 / 08")


def test_arrow_keys_turn_the_page_unless_a_slider_has_them(page, address):
    page.goto(f"{address}ch05/d02/")
    page.locator('[name="radius"]').press("ArrowRight")
    expect(page).to_have_url(f"{address}ch05/d02/?angle=0&radius=1.25")
    page.locator("h1").click()
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(f"{address}ch05/d03/")
    expect(page.locator('[name="shift"]')).to_be_enabled()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".position")).to_have_text("02 / 08")


def test_a_link_sets_the_controls_and_the_controls_set_the_link(page, address, slides):
    page.goto(f"{address}ch05/d08/?Angle=45.0&energy=RAW&utm_source=mail")
    wait_for_python(page)
    linked = slides["d08"].illustration.state({"angle": 45, "energy": "raw"})
    assert regions_unlike(page, slides["d08"].render(linked)) == []
    expect(page.locator("#link-notice")).to_be_hidden()
    entries = page.evaluate("history.length")
    move_to(page, {"angle": 200})
    expect(page).to_have_url(re.compile(r"\?angle=200&energy=raw&yaw=-30&pitch=24$"))
    assert page.evaluate("history.length") == entries


@pytest.mark.parametrize(
    ("query", "complaint"),
    [
        ("angle=999", "angle “999”"),
        ("radius=1.1", "radius “1.1”"),
        ("angle=", "angle “”"),
        ("angel=45", "no control “angel”"),
        ("angle=<img src=x>", "“<img src=x>”"),
    ],
)
def test_a_bad_link_falls_back_visibly(turn_to, query, complaint):
    page = turn_to(f"ch05/d02/?{query}")
    expect(page.locator("#link-notice")).to_be_visible()
    expect(page.locator("#link-notice")).to_contain_text(complaint)
    assert shown_state(page) == {"angle": "0", "radius": "1"}


def test_a_bad_links_notice_goes_once_a_control_has_been_moved_and_let_go(turn_to):
    page = turn_to("ch05/d02/?angle=999")
    page.locator('[name="angle"]').hover()
    page.mouse.down()
    expect(page).to_have_url(re.compile(r"angle=\d\d&"))
    expect(page.locator("#link-notice")).to_be_visible()
    page.mouse.up()
    expect(page.locator("#link-notice")).to_be_hidden()


def test_the_address_follows_play(turn_to):
    page = turn_to("ch05/d02/")
    page.get_by_role("button", name="Play").first.click()
    page.evaluate("""async () => {
        const seen = new Set();
        while (seen.size < 4) {
            await new Promise(requestAnimationFrame);
            if (!document.querySelector('.play[aria-pressed="true"]')) throw new Error("it ended");
            seen.add(location.search);
        }
    }""")


def test_moves_made_just_before_back_are_there_after_forward(turn_to, slides):
    turn_to("ch05/d01/")
    page = turn_to("ch05/d02/")
    page.evaluate(f"""() => {{
        for (const angle of ["36", "37"]) ({SET_CONTROL})(document, "angle", angle);
        history.back();
    }}""")
    expect(page.locator(".position")).to_have_text("01 / 08")
    page.go_forward()
    expect(page).to_have_url(re.compile("angle=37"))
    expect(page.locator(".position")).to_have_text("02 / 08")
    assert_shows(page, slides["d02"], angle=37)


def test_going_back_never_pairs_old_controls_with_default_numbers(turn_to, slides):
    page = turn_to("ch05/d02/")
    move_to(page, {"angle": 45})
    page.locator('a[rel="next"]').click()
    expect(page.locator(".position")).to_have_text("03 / 08")
    page.go_back()
    expect(page.locator(".position")).to_have_text("02 / 08")
    wait_for_python(page)
    state = slides["d02"].illustration.state(shown_state(page))
    assert regions_unlike(page, slides["d02"].render(state)) == []


def test_folds_stay_as_the_reader_left_them(turn_to):
    page = turn_to("ch05/d02/")
    page.get_by_text("Show the calculation").click()
    move_to(page, {"angle": 45})
    expect(page.get_by_text("their average is 5 / 4 = 1.25")).to_be_visible()


def test_without_javascript_the_default_state_is_all_there(browser, address):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{address}ch05/d02/")
        expect(page.locator(".readouts dd")).to_have_text(["(1, 0)", "1", "1.5", "1.5"])
        expect(page.locator(".panel")).to_have_count(3)
        expect(page.locator(".equations math")).to_have_count(2)
        expect(page.locator('[name="angle"]')).to_be_disabled()


def test_a_search_leads_to_its_words_even_behind_a_prediction(turn_to):
    for query, found in {"schur survives": "Schur", "peter-weyl": "Peter-Weyl"}.items():
        page = turn_to("ch05/d01/")
        page.get_by_role("button", name="Search the book").click()
        page.get_by_role("searchbox").fill(query)
        page.locator("dialog a").first.click()
        page.wait_for_function("word => String(getSelection()) === word", arg=found)
