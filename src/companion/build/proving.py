"""Proves and renders, on all cores, the illustrations that the cache has not seen as they are."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue

from companion.book.entry import Entry
from companion.book.load import Book
from companion.build.frames import LAB_PART_BYTES, SLIDE_BYTES
from companion.build.previews import Preview, previews_by_entry
from companion.cache import cache_root, cached, digest, forget_unused, holds
from companion.core.problems import Problem
from companion.progress import announce, counting
from companion.resources import generator_key
from companion.runtime.pack import Runtime
from companion.site.rendered import Rendered, render_entry
from companion.verify.agreement import BrowserPython
from companion.verify.native import Expected, evident_packs, try_natively
from companion.workers import cores, process_pool, time_limit

FEW = 2  # so many are done sooner than other processes could start
MOST_WORKERS = 8  # each takes about 250 MB, with its share of a Node

Native = Callable[[Entry, list[Preview]], tuple[Rendered, Expected]]


class Proofs:
    """Only successes are cached, under everything that could change the outcome."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._context = digest(runtime.key, generator_key())

    def _name(self, entry: Entry) -> str:
        return f"proofs/{digest(self._context, entry.key)}"

    def has(self, entry: Entry) -> bool:
        return holds(self._name(entry))

    def rendered(self, entry: Entry) -> Rendered:
        found: Rendered = pickle.loads((cache_root() / self._name(entry) / "seen").read_bytes())
        return found

    def prove(self, book: Book) -> None:
        entries = [entry for entry in book.entries if not self.has(entry)]
        if not entries:
            return
        for kind in ("proofs", "previews"):  # every save adds to these
            forget_unused(kind)
        for entry in entries:
            evident_packs(entry, self._runtime.packages)
        total = len(book.entries)
        announce(f"Comparing {len(entries)} of {total} illustrations with the browser's Python")
        workers = 1 if len(entries) <= FEW else min(cores(), len(entries), MOST_WORKERS)
        browsers = [BrowserPython(self._runtime) for _ in range((workers + 1) // 2)]
        try:
            self._prove(entries, previews_by_entry(book), browsers, workers)
        finally:
            for browser in browsers:
                browser.node.close()

    def _prove(
        self,
        entries: Sequence[Entry],
        previews: dict[str, list[Preview]],
        browsers: list[BrowserPython],
        workers: int,
    ) -> None:
        idle = SimpleQueue[BrowserPython]()
        for browser in browsers:
            idle.put(browser)

        def prove_one(entry: Entry, natively: Native) -> Path:
            rendered, expected = natively(entry, previews[entry.path])
            browser = idle.get()
            try:
                rendered.packs = browser.confirm(entry, expected)
            finally:
                idle.put(browser)
            data = pickle.dumps(rendered)
            return cached(self._name(entry), lambda folder: (folder / "seen").write_bytes(data))

        with counting(len(entries)) as tick, ExitStack() as stack:
            if workers == 1:
                done: Iterator[Path] = (prove_one(entry, _natively) for entry in entries)
            else:
                # A thread sees one slide through, so the workers cannot run far ahead of Node.
                threads = ThreadPoolExecutor(3 * workers)
                stack.callback(threads.shutdown, cancel_futures=True)
                for browser in browsers:
                    stack.callback(browser.abandon)
                natively = stack.enter_context(_elsewhere(workers))
                done = threads.map(lambda entry: prove_one(entry, natively), entries)
            for _ in done:
                tick()


@contextmanager
def _elsewhere(workers: int) -> Iterator[Native]:
    def natively(entry: Entry, previews: list[Preview]) -> tuple[Rendered, Expected]:
        try:
            return pool.submit(_natively, entry, previews).result()
        except BrokenExecutor:
            cause = "Python crashed or ran out of memory, here or in an illustration near it"
            remedy = f"Try 'companion show {entry.document.id}', and the same for the next few."
            raise Problem(cause, remedy, file=entry.bundle["python"]) from None

    with process_pool(workers) as pool:
        yield natively


def _natively(entry: Entry, previews: list[Preview]) -> tuple[Rendered, Expected]:
    with time_limit():
        slide = entry.open()
        expected = try_natively(slide)
        seen = [frame for request, frame in expected.answers if request.get("laws")]
        budget = LAB_PART_BYTES if entry.is_lab_part else SLIDE_BYTES
        rendered = render_entry(entry, slide, seen, budget)
    slide.importer.unload()
    for preview in previews:  # now, while all cores are at work
        preview.picture(rendered.drawings)
    return rendered, expected
