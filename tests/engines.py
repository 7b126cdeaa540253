"""Slides, activities and the lab in Firefox and WebKit: `xvfb-run python -m tests.engines`.

It needs firefox-esr, geckodriver and WebKitWebDriver on PATH, and a built site/.
"""

import os
import shutil
import sys
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import WebDriverWait

from companion.book.load import load_book
from companion.book.markup import readouts
from tests.support.hosting import hosted
from tests.support.reader import ROOT
from tests.support.touchscreen import Touchscreen

PATIENCE = 90


def program(name):
    return shutil.which(name) or sys.exit(f"error: {name} is not on PATH; see docs/contributing.md")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


def wait(browser, script):
    WebDriverWait(browser, PATIENCE).until(lambda _: browser.execute_script(f"return {script}"))


def edit_and_run(browser):
    """Which starts a second Python."""
    for fold in (".own", ".editor"):
        wait(browser, f"document.querySelector('{fold}')")
        browser.find_element("css selector", f"{fold} > summary").click()
    browser.find_element("css selector", ".code textarea").send_keys("\nprint(6 * 7)\n")
    browser.find_element("css selector", ".run").click()
    wait(browser, "document.querySelector('.printed').textContent.includes('42')")
    wait(browser, "document.querySelector('.verdicts .holds')")


def move_and_compare(browser, slide, name, state):
    wait(browser, f"document.querySelector('[data-python=ready] [name={name}]')")
    browser.find_element("name", name).send_keys(Keys.ARROW_RIGHT)
    wait(browser, f"location.search.includes('{name}=') && !document.querySelector('[data-stale]')")
    shown = [dd.text for dd in browser.find_elements("css selector", ".readouts dd")]
    expected = [value for _, value in readouts(slide.render(state)["readouts"])]
    assert shown == expected, (shown, expected)


def practise_and_reload(browser, address):
    browser.get(f"{address}ch05/d05/")
    wait(browser, "document.querySelector('.another:enabled')")
    browser.find_element("css selector", ".another").click()
    wait(browser, "document.querySelector('.attempt')")
    browser.find_element("css selector", ".attempt").send_keys("(1-i)/7", Keys.ENTER)
    browser.refresh()
    wait(browser, "document.querySelector('.practice .remark')?.textContent.includes('0.142857')")


def present_and_embed(browser, address):
    browser.get(f"{address}ch05/d04/")
    wait(browser, "document.querySelector('.present:enabled')")
    browser.find_element("css selector", ".present").click()
    wait(browser, "'present' in document.documentElement.dataset")
    time.sleep(1)  # for the window to fill the screen
    browser.find_element("css selector", "[value=reversed]").click()
    browser.switch_to.active_element.send_keys(Keys.ARROW_RIGHT)
    wait(browser, "document.querySelector('[data-revealed] [value=reversed]:checked')")
    browser.find_element("css selector", ".leave").click()

    browser.get(f"{address}ch05/d04/embed.html?your-items=3,5,8")
    wait(browser, "document.querySelector('.workbench dd')?.textContent === '16'")
    assert browser.execute_script("return document.documentElement.scrollHeight <= innerHeight")
    browser.save_screenshot(ROOT / f"screenshots/{browser.name}-embed.png")


def train_and_reload(browser, address):
    """Returns the head, which a link must make again in any browser."""
    report = "document.querySelector('#p5_learn [name=run]').value"
    settled = (
        "document.querySelector('[data-python=ready]') && !document.querySelector('[data-stale]')"
    )
    browser.get(f"{address}labs/holonomy/?seed=0&source=yours#p5_learn")
    wait(browser, settled)
    button = browser.find_element("css selector", "button.start")
    button.click()
    wait(browser, f"{report}.includes('curves')")
    button.click()
    wait(browser, "document.querySelector('.task .note').textContent.includes('Stopped')")
    button.click()
    wait(browser, f"location.search.includes('run=end') && {settled}")
    assert "turns by 144°" in browser.find_element("css selector", "#p5_learn .result").text
    browser.save_screenshot(ROOT / f"screenshots/{browser.name}-lab.png")
    head = browser.execute_script(f"return {report}")
    browser.refresh()
    wait(browser, settled)
    assert browser.execute_script(f"return {report}") == head
    return head


def scroll_by_touch(address):
    screen, end = Touchscreen(f"{address}labs/holonomy/", 390, 760), time.monotonic() + PATIENCE
    while screen.evaluate("document.documentElement.dataset.python") != "ready":
        assert time.monotonic() < end
    figures = screen.evaluate("document.querySelectorAll('.main').length")
    for number in range(figures):
        figure = f"document.querySelectorAll('.main')[{number}]"
        top = screen.evaluate(f"scrollBy(0, {figure}.getBoundingClientRect().top - 200); scrollY")
        screen.wait(0.2)
        screen.drag([(150 + k, 380 - 15 * k) for k in range(10)])
        assert screen.evaluate("scrollY") > top + 100
        assert screen.evaluate("location.search") == ""  # any move would have been written there
    dot = "document.querySelector('#p3_sixty .button-in-figure:last-child')"
    screen.evaluate(f"{dot}.scrollIntoView({{ block: 'center' }})")
    screen.wait(0.2)
    box, element = screen.evaluate(f"[{dot}.getBoundingClientRect().toJSON(), {dot}.dataset.value]")
    screen.drag([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])
    assert f"&element={element}&" in screen.evaluate("location.search")
    print(f"webkit scrolls over {figures} figures by touch and moves none; a tap chooses")


def main():
    os.environ["SE_OFFLINE"] = "true"
    book, heads = load_book(ROOT), set()
    with hosted(ROOT / "site") as address:
        for launch in (firefox, webkit):
            with launch() as browser:
                browser.set_window_size(1366, 900)
                browser.get(f"{address}ch05/d02/")
                # One degree is on no grid of frames, so only Python can have answered.
                state = {"angle": 1, "radius": 1.0}
                move_and_compare(browser, book.find("C05-D02").open(), "angle", state)
                (ROOT / "screenshots").mkdir(exist_ok=True)
                browser.save_screenshot(ROOT / f"screenshots/{launch.__name__}.png")
                browser.find_element("css selector", "a[rel=next]").click()
                state = {"shift": 5, "filter": "smooth"}
                move_and_compare(browser, book.find("C05-D03").open(), "shift", state)
                edit_and_run(browser)
                practise_and_reload(browser, address)
                present_and_embed(browser, address)
                heads.add(train_and_reload(browser, address))
                print(launch.__name__, browser.capabilities["browserVersion"], "agrees with native")
        assert len(heads) == 1
        print("both train the same head")
        scroll_by_touch(address)


if __name__ == "__main__":
    main()
