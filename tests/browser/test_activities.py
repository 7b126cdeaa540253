"""Each activity as a reader does it: by keyboard alone, and by touch on a phone."""

import json

import pytest
from playwright.sync_api import expect

from companion.core.activities.practice import Question
from companion.core.numbers import printed
from tests.support.hands import Finger, Keys, round_the_middle
from tests.support.reader import assert_shows, button, fold, wait_for_python

PATIENCE = 60_000
RING = "k[(RING[:, None] - RING) % 8]"
PADDED = "np.tril(k[RING[:, None] - RING])"


@pytest.fixture(params=[Keys, Finger])
def hand(request, browser):
    allowed = {"permissions": ["clipboard-read", "clipboard-write"], "service_workers": "block"}
    with browser.new_context(**request.param.device, **allowed) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        yield request.param(page)
        assert errors == []


def copied(hand, target):
    hand.press(target)
    expect(target.locator("xpath=../span")).to_have_text("Copied.")
    return hand.page.evaluate("navigator.clipboard.readText()")


def test_a_student_predicts_explores_and_practises(hand, address, slides):
    page, slide = hand.page, slides["d01"]
    page.goto(f"{address}ch05/d01/")
    held = page.locator("[data-answer]").first
    hand.tick(page.locator(".skip"))
    expect(held).to_be_visible()
    hand.tick(page.locator(".skip", has_text="Predict after all"))
    expect(held).to_be_hidden()
    hand.press(button(page, "The length and x"))
    expect(page.locator(".feedback")).to_contain_text("Not quite. The arrow now leans to the left")
    angle = page.locator(".slider").first
    expect(angle.locator(".typed")).to_have_value("135")
    assert_shows(page, slide, angle=135)
    wait_for_python(page)

    for typed in ("ninety", "999", "12.5"):
        hand.write(angle.locator(".typed"), typed)
        page.keyboard.press("Enter")
        expect(angle.locator(".remark")).to_contain_text("Type 0 to 270, in steps of 1")
        expect(angle.locator(".typed")).to_have_value(typed)
        assert_shows(page, slide, angle=135)
    hand.write(page.locator(".typed").last, "1,25")
    hand.write(angle.locator(".typed"), "250°")
    hand.press(button(angle, "Play"))
    expect(angle.locator(".typed")).to_have_value("270")
    assert copied(hand, button(page, "Copy link")) == f"{address}ch05/d01/?angle=270&scale=1.25"
    for name in ("Reset", "Undo the reset"):
        hand.press(button(angle, name))
        hand.press(page.locator(".tools .copy-link").first)  # or two taps would be a double one
    assert_shows(page, slide, angle=270, scale=1.25)
    hand.press(button(angle, "Reset"))
    assert_shows(page, slide, scale=1.25)
    if isinstance(hand, Finger):
        hand.drag(round_the_middle(page.locator(".main .panel"), 90))
        assert_shows(page, slide, angle=135, scale=1.25)

    hand.press(button(page, "Try another"))
    arrow, length = page.get_by_label("Arrow after the turn"), page.get_by_label("Its length")
    expect(arrow).to_be_visible(timeout=PATIENCE)
    asks = Question(slide, 1).exercise.asks
    hand.write(arrow, printed(asks[0].slips["unturned"]))
    hand.write(length, "NaN")
    hand.press(button(page, "Check"))
    remarks = page.locator(".practice .remark")
    expect(remarks).to_contain_text(["That is the old arrow", "does not read as a number"])
    expect(length).to_have_value("NaN")
    hand.write(arrow, printed(asks[0].answer))
    hand.write(length, printed(asks[1].answer[0]))
    hand.press(button(page, "Check"))
    expect(page.locator(".practice")).to_contain_text("1 solved so far")
    first = page.locator(".posed").inner_text()
    hand.press(button(page, "Try another"))
    expect(page.locator(".posed")).not_to_have_text(first)
    hand.press(fold(page, "Show the solution"))
    expect(page.locator(".solution")).to_be_visible()

    hand.press(page.locator(".running-head > a"))
    expect(page.locator(".progress").first).to_have_text("Predicted · 1 solved")
    page.reload()
    hand.press(button(page, "Clear my progress"))
    expect(page.locator(".progress:not(:empty)")).to_have_count(0)
    assert '"solved":0' in page.evaluate("Object.values(localStorage).join()")
    hand.press(button(page, "Bring my progress back"))
    expect(page.locator(".progress").first).to_have_text("Predicted · 1 solved")


def test_a_student_brings_their_own_numbers_and_code(hand, address, slides):
    page = hand.page
    page.goto(f"{address}ch05/your-question/")
    hand.press(fold(page, "Slide then filter"))
    signal, verdicts = page.get_by_label("Signal"), page.locator(".verdicts")
    hand.write(signal, "1 2 3")
    expect(page.locator(".yours .remark").first).to_contain_text("8 numbers", timeout=PATIENCE)
    expect(signal).to_have_value("1 2 3")
    expect(verdicts).to_be_hidden()
    hand.write(signal, "8, 0, 0, 0, 0, 0, 0, −2")
    expect(page.locator(".workbench dd").last).to_have_text("1")
    expect(verdicts).to_contain_text("Holds")
    link = copied(hand, button(page, "Copy link to this"))
    with page.expect_download() as download:
        hand.press(page.get_by_role("link", name="Download as a notebook"))
    assert json.loads(download.value.path().read_bytes())["nbformat"] == 4

    page.evaluate("localStorage.clear()")
    page.goto(link)
    expect(signal).to_have_value("8, 0, 0, 0, 0, 0, 0, −2")
    hand.press(fold(page, "Read and edit the Python"))
    code, outcome = page.get_by_label("Python", exact=True), page.locator(".editor .remark")
    original = code.input_value()

    def run(source):
        hand.write(code, source)
        hand.press(button(page, "Run"))

    run(original.replace(RING, "k + nothing"))
    line = original[: original.index(RING)].count("\n") + 1
    expect(outcome).to_contain_text(f"illustration.py, line {line}:", timeout=PATIENCE)
    expect(page.locator(".code mark")).to_have_text(str(line))
    run(original + "while True: pass")
    hand.press(button(page, "Stop"))
    expect(outcome).to_have_text("Stopped.")
    wait_for_python(page)

    edited = original.replace(RING, PADDED) + "np.zeros = np.ones; print('<i>hello</i>')"
    hand.write(code, edited)
    page.reload()
    expect(code).to_have_value(edited)
    expect(page.locator(".whose")).to_contain_text("the book’s code", timeout=PATIENCE)
    hand.press(button(page, "Run"))
    expect(verdicts).to_contain_text("Fails", timeout=PATIENCE)
    expect(page.locator(".printed")).to_have_text("<i>hello</i>")
    expect(page.locator(".result > div")).to_be_hidden()
    assert "np.tril" not in copied(hand, button(page, "Copy link to this")) + page.url
    hand.press(button(page.locator(".workbench"), "Play"))
    expect(page.locator(".typed").first).to_have_value("7")
    assert_shows(page, slides["d03"], shift=7)  # their change to numpy has not reached the book

    hand.press(button(page, "Reset this file"))
    expect(code).to_have_value(original)
    expect(verdicts).to_contain_text("Holds, here and")
    expect(page.locator(".result > div")).to_be_visible()


def test_a_teacher_presents_and_embeds(hand, address, slides):
    page = hand.page
    page.goto(f"{address}ch05/d02/")
    result = page.locator(".result > div")

    def click(key, label):
        if isinstance(hand, Keys):
            expect(button(page, label)).to_be_visible()
            page.keyboard.press(key)
        else:
            hand.press(button(page, label))

    hand.press(button(page, "Present"))
    expect(result).to_be_hidden()
    expect(page.locator("html:fullscreen")).to_be_attached()
    click("PageDown", "Reveal")
    expect(result).to_contain_text("At 45 degrees")
    expect(result).to_be_visible()
    click("PageDown", "Next")
    expect(page.locator(".position")).to_have_text("03 / 08")
    expect(result).to_be_hidden()
    click("PageUp", "Back")
    expect(page.locator(".position")).to_have_text("02 / 08")
    click("Escape", "Exit")
    expect(page.locator(".idea > .words")).to_be_visible()

    hand.write(page.locator(".typed").first, "45")
    hand.press(fold(page, "For teachers"))
    snippet = copied(hand, button(page, "Copy the snippet"))
    hand.press(page.get_by_role("link", name="handout for the chapter"))
    expect(page.locator(".answers li")).to_have_count(8)

    requested = []
    course = page.context.new_page()
    course.on("request", lambda request: requested.append(request.url))
    course.goto(f"{address}licences.txt")
    course.set_content(snippet)
    embedded = course.frame_locator("iframe")
    expect(embedded.locator(".result")).to_contain_text("At 45 degrees")
    assert not any("/runtime/" in url for url in requested)
    with course.expect_worker():
        embedded.locator('[name="angle"]').press("ArrowRight")
