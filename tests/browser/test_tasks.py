"""A long computation in the page: the lab's head is trained, stopped, linked to and used."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.layout import LANDMARKS
from tests.support.reader import (
    assert_parts_agree_with_native,
    shown_state,
    wait_for_python,
    wait_until_current,
)

TIMEOUT = 120_000
STOP_AT_STEP = """(part, step) => new Promise(done => {
    const [button, report] = [part.querySelector("button.start"), part.querySelector("[name=run]")];
    report.addEventListener("input", function look() {
        if (!report.value || JSON.parse(report.value).step < step) return;
        report.removeEventListener("input", look);
        setTimeout(() => done(button.click()));
    });
    button.click();
})"""


def head(page):
    wait_until_current(page)
    return json.loads(shown_state(page, "#p5_learn")["run"] or "null")


def test_a_stopped_run_says_so_survives_a_reload_and_back_and_goes_on(page, address, parts):
    page.goto(f"{address}labs/holonomy/?source=yours")
    learn, captions = page.locator("#p5_learn"), page.locator(".caption")
    expect(captions.filter(has_text="no head yet")).to_have_count(4, timeout=TIMEOUT)
    learn.evaluate(STOP_AT_STEP, 50)
    expect(learn.locator(".task .note")).to_have_text("Stopped part of the way.")
    expect(captions.filter(has_text="your unfinished head")).to_have_count(4)
    stopped = head(page)
    assert 50 <= stopped["step"] < 900
    assert_parts_agree_with_native(page, parts)

    page.locator(".running-head a").click()
    expect(learn).to_have_count(0)
    page.go_back()
    expect(learn.get_by_role("button", name="Go on")).to_be_visible()
    assert head(page) == stopped
    page.reload()
    expect(learn).to_have_attribute("data-veiled", "")  # and so not an untrained head
    wait_for_python(page)
    assert head(page) == stopped

    learn.locator('[name="run"]').evaluate("""report => {
        window.steps = [];
        report.addEventListener("input", () => steps.push(JSON.parse(report.value).step));
    }""")
    learn.get_by_role("button", name="Go on").click()
    expect(learn.locator(".result")).to_contain_text("216,000 triples right", timeout=TIMEOUT)
    assert min(page.evaluate("steps")) > stopped["step"]
    expect(page).to_have_url(re.compile("&run=end&"))
    expect(learn.locator(".task button:visible")).to_have_text("Start again")
    expect(captions.filter(has_text="These are your head")).to_have_count(4)


def test_a_link_replays_the_second_solution_and_a_new_seed_clears_it(turn_to, parts):
    page = turn_to("labs/holonomy/?seed=0&run=end")
    learn = page.locator("#p5_learn")
    expect(learn.locator(".result")).to_contain_text("at attempt 2")
    expect(learn.locator(".result")).to_contain_text("rotation 34 turns by 144°")
    at_rest = page.evaluate(LANDMARKS)
    page.evaluate("window.notReloaded = true")
    learn.get_by_role("link", name="See your head").click()
    expect(page.locator("#p3_sixty .main")).to_be_in_viewport(ratio=0.98)
    expect(page.locator("#p3_sixty .result")).to_contain_text("rotation 34 a turn of 144°")
    assert (page.evaluate("notReloaded"), urlsplit(page.url).fragment) == (True, "p3_sixty")
    assert_parts_agree_with_native(page, parts)

    learn.get_by_label("Seed").fill("")
    learn.get_by_role("button", name="Start again").click()
    expect(learn.locator(".waiting")).to_have_text("Type a whole number from 0 to 9999.")
    expect(learn.locator(".task:not([data-running]) .note")).to_be_empty()
    expect(page).to_have_url(re.compile("&seed=0&"))
    learn.get_by_label("Seed").fill("1")
    expect(learn.locator(".result")).to_contain_text("the random start that seed 1 picks")
    expect(page.locator(".caption", has_text="no head yet")).to_have_count(4)
    expect(page).not_to_have_url(re.compile("run="))
    assert page.evaluate(LANDMARKS) == at_rest


def test_back_undoes_a_link_in_the_text_that_cleared_the_head(turn_to):
    page = turn_to("labs/holonomy/?run=20")
    before = head(page)
    page.get_by_role("link", name="Try seed 0").click()
    assert head(page) is None
    page.go_back()
    expect(page.locator("#p5_learn .result")).to_contain_text("seed 4 is right")
    assert head(page) == before
    page.go_forward()
    expect(page.locator("#p5_learn .result")).to_contain_text("that seed 0 picks")


def test_a_link_cannot_bring_a_report_of_its_own(turn_to):
    page = turn_to('labs/holonomy/?run={"seed":1}')
    expect(page.locator("#link-notice")).to_contain_text("not on offer; showing none")
    assert head(page) is None


def test_other_parts_answer_during_training_and_a_new_seed_ends_it(turn_to):
    page = turn_to("labs/holonomy/?seed=0&walk=7.98")  # on no grid, so only Python can answer
    learn = page.locator("#p5_learn")
    learn.get_by_role("button", name="Train a head").dblclick()
    expect(learn.locator(".result")).to_contain_text("At step", timeout=TIMEOUT)
    page.evaluate("""() => new Promise(done => {
        const part = document.querySelector("#p1_carry");
        part.querySelector('[name="picks"][value="8"]').click();
        new MutationObserver(() => {
            window.wasTraining ??= Boolean(document.querySelector("[data-running]"));
            done(document.querySelector("#p5_learn .next-seed").click());
        }).observe(part, { attributeFilter: ["data-stale"] });
    })""")
    assert page.evaluate("wasTraining")
    expect(page.locator("#p1_carry .result")).to_contain_text("Token 8 turns each plane")
    expect(learn.locator(".task button:visible")).to_have_text("Train a head")
    assert head(page) is None


def test_with_reduced_motion_training_does_not_animate(turn_to):
    page = turn_to("labs/holonomy/")
    page.emulate_media(reduced_motion="reduce")
    frames, seconds = page.evaluate("""() => new Promise(done => {
        const part = document.querySelector("#p5_learn"), began = performance.now();
        let frames = 0;
        new MutationObserver(() => {
            frames += !part.hasAttribute("data-stale");
            const seconds = (performance.now() - began) / 1000;
            if (part.innerText.includes("A football")) done([frames, seconds]);
        }).observe(part, { attributeFilter: ["data-stale"] });
        part.querySelector(".task button").click();
    })""")
    assert frames <= 2 + seconds / 2
