import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.book.load import load_book
from companion.build.pipeline import build
from tests.benchmark import authoring, frames, gallery, lab, network, peer, startup
from tests.benchmark.host import CountingHost, add_stock_pyodide
from tests.support import chromium
from tests.support.hosting import hosted
from tests.support.reader import ROOT

PARTS = {
    "startup": startup.run,
    "frames": frames.run,
    "heap": frames.heap,
    "lab": lab.run,
    "network": network.run,
    "phone": network.slow_phone,
}
# These take minutes, or install a peer.
WHEN_NAMED = {
    "marimo": peer.run,
    "authoring": authoring.run,
    "growth": authoring.growth,
    "gallery": gallery.run,
}


def main(wanted):
    if not set(wanted) <= {*PARTS, *WHEN_NAMED}:
        return f"The parts are: {', '.join(PARTS)} and, only when named, {', '.join(WHEN_NAMED)}"
    missed = False
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, book = Path(scratch), load_book(ROOT)
        build(ROOT, site)
        add_stock_pyodide(site)
        browser = chromium.launch(playwright)
        print(f"Chromium {browser.version}")
        with hosted(site, CountingHost) as address:
            for part in wanted or PARTS:
                run, subject = (
                    (PARTS | WHEN_NAMED)[part],
                    site if part in ("marimo", "gallery") else book,
                )
                for line, met in run(browser, address, subject):
                    print("met   " if met else "MISSED", line, flush=True)
                    missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
