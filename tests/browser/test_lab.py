"""Every part of the lab, as a reader uses it. `test_tasks.py` has the reader's own head."""

import re

import pytest
from playwright.sync_api import expect

from companion.core.settings import settings
from tests.support.hands import Finger, middle
from tests.support.layout import LANDMARKS, TEXT_FAULTS
from tests.support.reader import (
    PHONE,
    WIDE,
    assert_parts_agree_with_native,
    move_to,
    shown_state,
    wait_for_python,
)

STORY = ["p4_order", "p1_carry", "p3_sixty", "p5_learn", "p2_computation", "p6_task"]
TERMS = "token holonomy icosahedr rotation frame triple cancel ideal head recorded yours training"
SMALL_PHONE = {"width": 375, "height": 553}
# Notes each value that a slider takes, without slowing the page by asking.
WATCH = """slider => {
    window.values = [];
    slider.addEventListener("input", () => values.push(slider.valueAsNumber));
}"""
SCROLL_TO_FIGURE = """scene => scrollBy(0,
    scene.querySelector(".reading").getBoundingClientRect().top
    - scene.querySelector(".main").offsetHeight)"""
# All that is in view, in order, and which of it is emphasised. Titles are the book's own.
READ = """() => {
    const texts = [], walker = document.createTreeWalker(document.querySelector("main"), 4);
    while (walker.nextNode()) {
        const { data, parentElement: at } = walker.currentNode;
        const aside = at.closest("nav, h1, h2.title, .unseen, .beyond");
        if (!aside && at.checkVisibility()) texts.push([data, at.tagName === "EM"]);
    }
    return texts;
}"""


@pytest.fixture
def lab(turn_to):
    return turn_to("labs/holonomy/")


def test_without_javascript_it_is_a_whole_story_that_explains_its_words(browser, address):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{address}labs/holonomy/")
        whole = page.locator(".slide:has(.main .orbit):has(.readouts dd)")
        assert [part.get_attribute("id") for part in whole.all()] == STORY
        expect(page.locator('.slide:has([name="source"]:visible)')).to_have_id("p3_sixty")
        texts = page.evaluate(READ)
    for term in [*TERMS.split(), "selection", "scans", "stride"]:
        uses = [(text, defines) for text, defines in texts if re.search(rf"(?i)\b{term}", text)]
        assert uses[0][1] or (uses[0][0].endswith("?") and uses[1][1]), uses[0]
    (group,) = [text for text, _ in texts if "group" in text]
    assert "another of the sixty" in group


def test_choosing_in_the_figures_and_dealing(lab, parts):
    carry, computation = lab.locator("#p1_carry"), lab.locator("#p2_computation")
    carry.locator('.button-in-figure[data-value="6"]').first.click()
    carry.get_by_role("checkbox", name="2").press("Space")
    expect(carry.locator(".result")).to_contain_text("tokens 1, 2 and 4")
    expect(lab).to_have_url(re.compile(r"&picks=1,2,4&"))
    carry.get_by_role("button", name="Deal a new row").click()
    computation.locator('.button-in-figure[data-value="8"]').click()
    computation.get_by_role("radio", name="4").check()
    expect(computation.locator(".result")).to_contain_text("Token 8 is in 35 selections of 4")
    dot = lab.locator("#p3_sixty .button-in-figure").last
    element = dot.get_attribute("data-value")
    dot.click()
    expect(lab.locator(f'[name="element"][value="{element}"]')).to_be_checked()
    lab.get_by_role("button", name="Deal a new long row").click()
    lab.locator('#p6_task .button-in-figure[data-value="11"]').click()
    expect(lab.locator("#p6_task .result")).to_contain_text("token 11")
    lab.get_by_label("Rotation B").select_option("02")
    expect(lab.locator("#p4_order .result")).to_contain_text("These two commute")
    assert_parts_agree_with_native(lab, parts)

    carry.get_by_label("Row number").fill("-3")
    expect(carry.locator(".waiting")).to_contain_text("whole number from 0 to 9999")
    assert shown_state(lab, "#p2_computation")["deal"] == "1"
    expect(lab).to_have_url(re.compile("&deal=1&"))


def test_a_link_of_the_last_release_opens_as_it_did(turn_to, parts):
    query = (
        "picks=2,8&walk=8&deal=5&source=overlay&token=2&size=4&element=16&yaw=5&pitch=-9&a=3&b=7"
        "&moves=0.5&pair_yaw=1&pair_pitch=2&seed=9&ball_yaw=3&ball_pitch=4&sequence=6"
    )
    page = turn_to(f"labs/holonomy/?{query}#p2_computation")
    expect(page.locator("#link-notice")).to_be_hidden()
    expect(page.locator("#p2_computation h2")).to_be_in_viewport()
    shown = {f"{k}={v}" for name in STORY for k, v in shown_state(page, f"#{name}").items()}
    assert shown >= set(query.split("&"))
    assert_parts_agree_with_native(page, parts)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_flight_plays_and_a_key_moves_one_token(lab, parts, motion):
    lab.emulate_media(reduced_motion=motion)
    carry = lab.locator("#p1_carry")
    walk, play = carry.locator('[name="walk"]'), carry.get_by_role("button", name="Play")
    expect(walk).to_have_value("0")
    walk.evaluate(WATCH)
    walk.press("ArrowRight")
    expect(carry.locator(".announcer")).to_contain_text("Token 1 turns the upper plane by 120°")
    expect(walk).to_have_value("1")
    assert any(value % 1 for value in lab.evaluate("values")) == (motion != "reduce")
    walk.press("End")
    carry.get_by_role("button", name="Step back").click()
    expect(walk).to_have_value("7")
    play.click()
    expect(walk).to_have_value("8")
    expect(play).to_have_attribute("aria-pressed", "false")
    play.click(click_count=2)
    assert float(walk.input_value()) < 8
    assert_parts_agree_with_native(lab, parts)


def test_every_figure_orbits_and_a_drag_chooses_nothing(lab, parts):
    for name in STORY:
        figure, start = lab.locator(f"#{name} .main"), shown_state(lab, f"#{name}")
        figure.hover()
        x, y = middle(figure)
        lab.mouse.down()
        lab.mouse.move(x + 100, y + 50, steps=2)
        lab.mouse.up()
        lab.keyboard.press("ArrowUp")
        now = shown_state(lab, f"#{name}")
        assert [int(now[k]) - int(start[k]) for k in now if now[k] != start[k]] == [60, 15], name
    lab.get_by_role("radio", name="recorded").check()
    expect(lab.locator(".caption", has_text="the recorded head")).to_have_count(4)
    assert_parts_agree_with_native(lab, parts)


def test_a_small_phone_without_python(browser, faulty):
    address, faults = faulty
    faults["core.bin"] = "held"
    with browser.new_context(**Finger.device | {"viewport": SMALL_PHONE}) as context:
        page = context.new_page()
        page.emulate_media(reduced_motion="reduce")
        page.goto(f"{address}labs/holonomy/")
        expect(page.locator(".slide[data-precomputed]")).to_have_count(6)
        page.get_by_role("link", name="Carry a frame").tap()
        assert 0 <= page.locator("#p1_carry h2").bounding_box()["y"] < 40
        for part, button, words in (
            ("p1_carry", "forward", "Token 1 turns"),
            ("p4_order", "back", "first move"),
        ):
            page.locator(f"#{part} .{button}").tap()
            expect(page.locator(f"#{part} .result")).to_contain_text(words)
            expect(page.locator(f"#{part}")).not_to_have_attribute("data-stale", "")

        for name in STORY:
            part, before = page.locator(f"#{name}"), shown_state(page, f"#{name}")
            part.locator(".scene").evaluate(SCROLL_TO_FIGURE)
            for seen in (".main", ".result"):
                expect(part.locator(seen)).to_be_in_viewport(ratio=0.98)
            expect(part.locator(".control").first).to_be_in_viewport(ratio=0.4)
            (x, y), top = middle(part.locator(".main")), page.evaluate("scrollY")
            Finger(page).drag([(x + k, y + 60 - 30 * k) for k in range(6)])
            assert page.evaluate("scrollY") > top + 60
            assert shown_state(page, f"#{name}") == before
            expect(part.locator(".main")).to_be_in_viewport(ratio=0.98)
        sizes = "all => all.map(each => Math.min(each.offsetWidth, each.offsetHeight))"
        assert min(page.locator('[name="element"]').evaluate_all(sizes)) >= 44

        faults["core.bin"] = "missing"
        wait_for_python(page, "failed")
        page.get_by_role("radio", name="recorded").tap()
        expect(page.locator("#p1_carry .waiting")).to_have_text("This setting needs Python.")
        page.locator("#p1_carry .forward").scroll_into_view_if_needed()
        expect(page.locator("#p1_carry .waiting")).to_be_in_viewport(ratio=1)
        page.locator(
            "#p1_carry .forward"
        ).tap()  # which takes the part to a setting that it can show
        expect(page.locator("#p1_carry .result")).to_contain_text("Token 2 is not chosen")
        expect(page.locator('[name="source"][value="ideal"]:checked')).to_have_count(4)
        expect(page.locator("[data-stale]")).to_have_count(0)


def test_nothing_overlaps_clips_or_jumps(lab, parts):
    for viewport in (WIDE, PHONE):
        lab.set_viewport_size(viewport)
        lab.evaluate("document.fonts.ready")
        at_rest = lab.evaluate(LANDMARKS)
        samples = [
            settings(part.illustration.controls, part.illustration.defaults, 6)[-5:]
            for part in parts.values()
        ]
        for states in zip(*samples, strict=True):
            state = {name: value for each in states for name, value in each.items()}
            move_to(lab, dict(sorted(state.items(), key=lambda item: item[0] == "run")))
            assert lab.evaluate(LANDMARKS) == at_rest, (viewport, state)
            assert lab.evaluate(TEXT_FAULTS) == [], (viewport, state)
