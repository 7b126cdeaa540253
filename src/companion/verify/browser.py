"""The browser's Python, packed as readers get it, under Node."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from queue import LifoQueue
from typing import Any, TypeVar

from companion.cache import digest
from companion.core.slide import Bundle
from companion.resources import STATIC
from companion.runtime.node import Node, Silence
from companion.runtime.pack import STARTING_PACKS, Runtime

TIMEOUT_SECONDS = 60
STARTING_SECONDS = 120
STARTER = STATIC / "js/python/interpreter.js"
SLIDES_A_START = 40  # its memory never shrinks

Result = TypeVar("Result")


class BrowserPython:
    """Starts on first use. `packs` are the late ones that it has loaded."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._node: Node | None = None
        self._ended = False
        self._known: set[str] = set()
        self.packs: set[str] = set()

    def answers(self, bundle: Bundle, allowed: set[str], requests: Iterable[Any]) -> Generator[Any]:
        """It starts with only packs that are `allowed`, so that any other is seen to be needed."""
        key = digest(bundle)
        is_full = key not in self._known and len(self._known) >= SLIDES_A_START
        if not self._node or is_full or not self.packs <= allowed:
            self._start()
        assert self._node
        messages = [request | {"slide": key} for request in requests]
        if messages and key not in self._known:
            messages[0]["bundle"] = bundle
            self._known.add(key)
        unanswered = len(messages)
        try:
            self._node.tell(messages)
            while unanswered:
                unanswered -= 1
                yield self._hear(self._node)
        finally:
            if unanswered:  # their answers would be taken for those of the next requests
                self.close()

    def _hear(self, node: Node) -> Any:
        try:
            answer = node.hear(TIMEOUT_SECONDS)
        except Silence as silence:
            self.close()
            return {"kind": "problem", "problem": {"cause": silence.reason}}
        self.packs = set(answer["packs"]) - set(STARTING_PACKS)
        return answer

    def _start(self) -> None:
        self.close()
        job = {name: getattr(self._runtime, name) for name in ("pyodide", "packs", "packages")}
        self._node = node = Node("render.mjs", job | {"starter": STARTER})
        if self._ended:
            node.kill()
        node.hear(STARTING_SECONDS)

    def end(self) -> None:
        """From another thread: cuts short whatever it is being asked, and will be."""
        self._ended = True
        if node := self._node:
            node.kill()

    def close(self) -> None:
        node, self._node, self._known, self.packs = self._node, None, set(), set()
        if node:
            node.close()


@dataclass(frozen=True)
class BrowserPool:
    """`submit` runs a function on the next free `BrowserPython`, in a thread of its own."""

    runtime: Runtime
    submit: Callable[[Callable[[BrowserPython], Any]], Future[Any]] = field(compare=False)


@contextmanager
def browser_pool(runtime: Runtime, size: int) -> Iterator[BrowserPool]:
    browsers, threads = [BrowserPython(runtime) for _ in range(size)], ThreadPoolExecutor(size)
    idle = LifoQueue[BrowserPython]()  # so that a second starts only while the first is busy
    for browser in browsers:
        idle.put(browser)

    def run(work: Callable[[BrowserPython], Result]) -> Result:
        browser = idle.get()
        try:
            return work(browser)
        finally:
            idle.put(browser)

    try:
        yield BrowserPool(runtime, lambda work: threads.submit(run, work))
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
        for browser in browsers:
            browser.end()
        threads.shutdown()
        for browser in browsers:
            browser.close()
