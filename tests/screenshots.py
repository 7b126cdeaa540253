"""`python -m tests.screenshots [d03 ...]` puts pictures of the built site in screenshots/,
and redraws the gallery's."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from companion.book.load import load_book
from companion.build.pipeline import build
from tests.support import chromium
from tests.support.hosting import hosted
from tests.support.reader import PHONE, ROOT, WIDE, move_to, wait_for_python

OUT = ROOT / "screenshots"


def capture(page, name, part=None):
    page.emulate_media(reduced_motion="reduce")
    for size, viewport in {"wide": WIDE, "phone": PHONE}.items():
        page.set_viewport_size(viewport)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            page.evaluate("document.fonts.ready")
            path = OUT / f"{name}-{size}-{scheme}.png"
            if part:
                page.locator(part).screenshot(path=path)
            else:
                page.screenshot(path=path, full_page=True)


def draw_the_gallerys(page):
    with TemporaryDirectory() as folder:
        build(ROOT / "docs/gallery", Path(folder))
        with hosted(folder) as address:
            page.goto(f"{address}ch01/1-tails/", wait_until="networkidle")
            page.screenshot(path=ROOT / "docs/gallery/screenshot.png")


def main(wanted):
    with sync_playwright() as playwright, hosted(ROOT / "site") as address:
        page = chromium.launch(playwright).new_page()
        page.set_viewport_size(WIDE)
        draw_the_gallerys(page)
        book = load_book(ROOT)
        chapters = [chapter.config.folder for chapter in book.chapters]
        for folder in ("", *chapters, *(lab.path for lab in book.labs)):
            page.goto(address + folder)
            capture(page, folder.replace("/", "-") or "home")
        for entry in book.entries:
            if wanted and not any(word in entry.path for word in wanted):
                continue
            name, controls = entry.path.replace("/", "-"), entry.open().illustration.controls
            path, mark, anchor = entry.address.partition("#")
            page.goto(address + path)
            wait_for_python(page)
            capture(page, f"{name}-default", mark + anchor)
            page.evaluate(
                "for (const fold of document.querySelectorAll('details')) fold.open = true"
            )
            for end, index in {"low": 0, "high": -1}.items():
                move_to(page, {key: control[index] for key, control in controls.items()})
                capture(page, f"{name}-{end}", mark + anchor)


if __name__ == "__main__":
    main(sys.argv[1:])
