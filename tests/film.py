"""`python -m tests.film` records the README's moving picture from the built site."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.hands import round_the_middle
from tests.support.hosting import hosted
from tests.support.reader import ROOT, wait_for_python, wait_until_current

WINDOW, SIZE = {"width": 1280, "height": 700}, (880, 466)
ABOVE_THE_CAPTION = {"x": 0, "y": 0, "width": 1280, "height": 678}
FRAME_MS, PAUSE_MS, COLOURS = 110, 1100, 96


def record(page):
    """Drags the handle round and back, a frame for each step."""
    way = round_the_middle(page.locator(".main .panel"), 130)
    page.mouse.move(*way[0])
    page.mouse.down()
    for point in way:
        page.mouse.move(*point)
        page.wait_for_timeout(FRAME_MS)
        wait_until_current(page)
        picture = Image.open(io.BytesIO(page.screenshot(clip=ABOVE_THE_CAPTION)))
        yield picture.convert("RGB").resize(SIZE, Image.LANCZOS)


def main():
    with sync_playwright() as playwright, hosted(ROOT / "site") as address:
        page = chromium.launch(playwright).new_page(
            viewport=WINDOW, device_scale_factor=2, service_workers="block"
        )
        page.goto(f"{address}ch05/d01/?angle=10")
        wait_for_python(page)
        there = list(record(page))
    palette = there[-1].quantize(COLOURS, Image.Quantize.FASTOCTREE)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in there]
    times = [PAUSE_MS, *[FRAME_MS] * (len(frames) - 2)] * 2
    first, *rest = *frames, *frames[-2:0:-1]
    first.save(ROOT / "docs/slide.gif", save_all=True, append_images=rest, duration=times, loop=0)


if __name__ == "__main__":
    main()
