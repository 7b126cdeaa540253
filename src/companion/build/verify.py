"""The third stage: the browser's Python must show what native Python does."""

from collections.abc import Container
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from contextvars import copy_context

from companion.book.entry import Entry
from companion.build.load import Inputs
from companion.cache import memo, recall
from companion.core.problems import Problem
from companion.progress import announce, counting
from companion.verify.browser import BrowserPool, browser_pool
from companion.verify.comparison import Comparison, Mismatch, compare
from companion.verify.packs import evident_packs
from companion.verify.survey import Extent
from companion.workers import cores

MOST_BROWSERS = 3  # each takes about 220 MB


def verify(inputs: Inputs) -> dict[str, Comparison]:
    """By folder. Wording is left out of what is compared, so rewording a slide costs nothing."""
    entries = [entry for entry in inputs.book.entries if not entry.precomputed]
    runtime, size = inputs.runtime, min(cores(), MOST_BROWSERS)
    if not runtime:
        return {}
    with ExitStack() as stack:
        threads = stack.enter_context(ThreadPoolExecutor(size))
        pool = stack.enter_context(browser_pool(runtime, size))
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)
        stored = {entry.path: recall(compare, entry.without_words(), pool) for entry in entries}
        found = {path: each.result for path, each in stored.items() if each}
        missing = [entry for entry in entries if entry.path not in found]
        if missing:
            share = f"{len(missing)} of {len(entries)}"
            announce(f"Comparing {share} illustrations with the browser's Python")
        # A pack cannot be unloaded, so slides that need fewer go first.
        missing.sort(key=lambda entry: len(evident_packs(entry, runtime.packages)))
        with counting(len(missing)) as tick:
            # In our context, so that the build depends on the files that the threads read.
            futures = [threads.submit(copy_context().run, _compare, e, pool) for e in missing]
            for entry, future in zip(missing, futures, strict=True):
                found[entry.path] = future.result()
                tick()
    return {entry.path: found[entry.path] for entry in entries}


def _compare(entry: Entry, pool: BrowserPool) -> Comparison:
    try:
        return memo(compare, entry.without_words(), pool)
    except Problem as problem:
        if not isinstance(problem, Mismatch) and problem.file != entry.bundle["markdown"]:
            raise
        return memo(compare, entry, pool)  # to say it with the slide's own words and lines


def unverified(inputs: Inputs, folders: Container[str]) -> dict[str, Comparison]:
    entries = [e for e in inputs.book.entries if e.path in folders and not e.precomputed]
    packs = {e.path: evident_packs(e, inputs.common.python.packages) for e in entries}
    return {path: Comparison(sorted(each), Extent(0, 0, {})) for path, each in packs.items()}
