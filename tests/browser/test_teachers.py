"""Present mode in front of a class, and a slide inside a course page."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.hosting import PlainHost, hosted
from tests.support.reader import button, fold

PATIENCE = 60_000
OVERFLOW = """() => {
    const figure = [...document.querySelectorAll(".panels")].find(each => each.offsetHeight);
    const room = figure.getBoundingClientRect();
    const plates = [...figure.querySelectorAll(".plate")].filter(each => each.offsetHeight);
    const { scrollHeight, scrollWidth } = document.documentElement;
    return Math.max(
        scrollHeight - innerHeight, scrollWidth - innerWidth, 220 - plates[0].offsetHeight,
        ...plates.map(plate => plate.getBoundingClientRect().bottom - room.bottom),
    );
}"""


def test_the_clickers_keys_work_whatever_was_clicked(turn_to):
    page = turn_to("ch05/d08/")
    result, root, press = page.locator(".result > div"), page.locator("html"), page.keyboard.press
    button(page, "Present").click()
    expect(button(page, "Reveal")).to_be_visible()
    angle = page.locator(".slider").first
    targets = [angle.locator("[type=range]"), page.get_by_role("radio", name="raw")]
    for target in (*targets, page.locator(".main .handle").first, angle.locator(".reset")):
        for key in ("Space", "ArrowRight"):
            target.click()
            setting = page.evaluate("[...new FormData(document.forms[0])].join()")
            press("b")
            expect(root).to_have_attribute("data-blank", "")
            press(key)  # only brings the slide back
            expect(root).not_to_have_attribute("data-blank", "")
            expect(result).to_be_hidden()
            press(key)
            expect(result).to_be_visible()
            assert page.evaluate("[...new FormData(document.forms[0])].join()") == setting
            press("ArrowLeft")
        targets[0].click()

    angle.locator(".typed").click()
    angle.locator(".typed").fill("90")
    press("Enter")
    press("ArrowRight")
    expect(result).to_be_visible()
    press("Space")
    expect(page.get_by_text("The end of Chapter 5")).to_be_visible()
    press("Space")
    press("ArrowLeft")
    expect(page.get_by_text("The end of Chapter 5")).to_be_hidden()
    expect(root).to_have_attribute("data-present", "")

    while not targets[0].evaluate("input => input === document.activeElement"):
        press("Shift+Tab")
    press("ArrowRight")  # one who came by Tab can still move it
    expect(angle.locator(".typed")).to_have_value("91")
    press("Escape")


def test_present_marks_a_guess_only_at_its_setting_and_back_hides_it_again(turn_to):
    page = turn_to("ch05/d08/")
    guesses, raw = page.locator(".guesses"), page.get_by_role("radio", name="raw")
    button(page, "Present").click()
    button(page, "Reveal").click()
    expect(guesses).to_have_attribute("data-asked", "")
    expect(raw).to_be_checked()
    button(page, "Back").click()
    expect(raw).not_to_be_checked()
    expect(guesses).not_to_have_attribute("data-asked", "")

    page.locator(".readouts dd").last.hover(force=True)
    page.keyboard.press("PageUp")
    expect(page.locator(".position")).to_have_text("07 / 08")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator(".position")).to_have_text("08 / 08")
    page.keyboard.press("PageDown")
    expect(guesses).to_have_attribute("data-asked", "")
    assert not page.locator(".slide").get_attribute("data-lit")  # by a mouse that has not moved
    page.keyboard.press("Escape")


def test_a_class_sees_the_books_result_whatever_was_edited(turn_to):
    page = turn_to("ch05/d02/#d02-own")
    code, result = page.get_by_label("Python", exact=True), page.locator(".result > div")
    edited = code.input_value().replace("x[..., 0] ** 4 + 2 * x[..., 1] ** 2", "x[..., 0] > 0")
    code.fill(edited)
    button(page, "Run").click()
    outcome = page.locator(".editor .remark")
    expect(outcome).to_have_text("Ran. Fails: Matches the closed form.", timeout=PATIENCE)
    expect(result).to_be_hidden()
    button(page, "Present").click()
    button(page, "Reveal").click()
    expect(result).to_be_visible()
    page.keyboard.press("Escape")

    code.fill(edited.replace("@four_turns.law", ""))
    button(page, "Run").click()
    expect(outcome).to_contain_text("Not tested: Repeats every quarter turn; Matches")


def test_an_embed_fits_its_frame(page, address):
    for number in range(1, 9):
        page.goto(f"{address}ch05/d0{number}/embed.html")
        page.evaluate("document.fonts.ready")
        for width, height in ((360, 700), (640, 700), (1100, 700), (900, 520), (640, 480)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(OVERFLOW) <= 1, (number, width)


def test_an_embed_takes_numbers_and_hands_its_setting_on(page, address):
    page.set_viewport_size({"width": 640, "height": 700})
    page.goto(f"{address}ch05/d04/embed.html?your-items=3,5,8&order=reversed")
    expect(page.locator(".as-printed")).to_be_hidden()
    expect(page.locator(".workbench dd").first).to_have_text("16", timeout=PATIENCE)
    assert page.evaluate(OVERFLOW) <= 1
    page.get_by_role("radio", name="cycled").click()
    page.locator("[data-field]").fill("3,5")
    whole = page.get_by_role("link", name="The whole slide")
    expect(whole).to_have_js_property("search", "?order=cycled&copies=0&your-items=3,5")
    assert page.evaluate("localStorage.length") == 0

    page.goto(whole.evaluate("link => link.href"))
    fold(page, "For teachers").click()
    expect(page.locator(".to-embed")).to_have_js_property(
        "search", page.evaluate("location.search")
    )


class OpenHost(PlainHost):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()


@pytest.mark.parametrize("host", [OpenHost, PlainHost])
def test_a_sandboxed_embed_answers_or_says_what_to_allow(page, site, host):
    with hosted(site, host) as address:
        page.goto(f"{address}licences.txt")
        source = f"{address}ch05/d04/embed.html"
        page.set_content(f'<iframe sandbox="allow-scripts" src="{source}" width=640 height=700>')
        embed = page.frame_locator("iframe")
        if host is OpenHost:
            embed.get_by_role("radio", name="reversed").click()
            expect(embed.locator(".result")).to_contain_text("Listed as (4, 2, 1)")
        expect(embed.locator(".fault").first).to_contain_text("allow-same-origin")


def test_the_handout_has_a_qr_code_if_the_book_has_an_address(book, page):
    book.edit("book.toml", "\n", '\nurl = "https://example.org/sums"\n')
    assert book.build()[0] == 0
    page.emulate_media(color_scheme="dark")
    with hosted(book.out) as address:
        page.goto(f"{address}one/handout/")
        (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    assert code.text == "https://example.org/sums/one/sum/"
