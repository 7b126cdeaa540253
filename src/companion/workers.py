"""Where an author's code runs: the process pool, and the time limit."""

import ctypes
import inspect
import os
import signal
import sys
import threading
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import cache
from types import FrameType
from typing import TYPE_CHECKING

from companion.core.problems import Problem

if TYPE_CHECKING:
    from concurrent.futures import Executor

TIMEOUT_SECONDS = 20
TASK_TIMEOUT_SECONDS = 300  # a task is one call, however many reports it makes
TICK_SECONDS = 0.5


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def process_pool(workers: int) -> Iterator["Executor"]:
    """Leaving it ends the workers, whatever they are doing."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    others = set(active_children())
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _follow_parent)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in set(active_children()) - others:
            worker.kill()


def _follow_parent() -> None:
    """Ctrl-C is for the parent to handle, and a parent that is killed leaves no worker behind."""
    from multiprocessing import parent_process

    def exit_with_parent() -> None:
        parent = parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


class Timeout(Problem):
    """Whoever runs the author's code adds the file, the line and the setting."""

    def __init__(self, *_: object) -> None:
        remedy = "Look for a loop that never ends. A long computation belongs in a Task."
        super().__init__("this was still running after a long wait, and was stopped", remedy)


@contextmanager
def time_limit() -> Iterator[None]:
    """Stops a call into the book that does not end. It watches from the side, at no cost to it."""
    watched, done = threading.get_ident(), threading.Event()

    def watch() -> None:
        last, waited = None, 0.0
        while not done.wait(TICK_SECONDS):
            call = _authors_call(sys._current_frames().get(watched))
            last, waited = call, waited + TICK_SECONDS if call is last else 0
            is_task = call and call.f_code.co_flags & inspect.CO_GENERATOR
            if call and waited >= (TASK_TIMEOUT_SECONDS if is_task else TIMEOUT_SECONDS):
                # Unlike a signal, this reaches any thread, on any system.
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(watched), ctypes.py_object(Timeout))

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


@contextmanager
def on_reaching_out(known: Container[str], action: Callable[[], None]) -> Iterator[None]:
    """Calls `action` if an author's code opens a file, or imports a package that is not `known`."""
    listeners = _listeners()
    listeners.append((known, action))
    try:
        yield
    finally:
        listeners.pop()


@cache  # a hook cannot be taken away again, so there is only one
def _listeners() -> list[tuple[Container[str], Callable[[], None]]]:
    listeners: list[tuple[Container[str], Callable[[], None]]] = []

    def hook(event: str, arguments: tuple[str, ...]) -> None:
        if not listeners or event not in ("open", "import"):
            return
        known, action = listeners[-1]
        package = arguments[0].partition(".")[0] if event == "import" else ""
        if package in known or package.startswith("companion_book_"):  # the book's own modules
            return
        frame: FrameType | None = sys._getframe(1)
        while frame and "importlib" not in frame.f_code.co_filename:
            if frame.f_code.co_filename.startswith("chapters/"):
                action()
                return
            frame = frame.f_back

    sys.addaudithook(hook)
    return listeners


def _authors_call(frame: FrameType | None) -> FrameType | None:
    """The outermost frame that the author wrote."""
    found = None
    while frame:
        found = frame if frame.f_code.co_filename.startswith("chapters/") else found
        frame = frame.f_back
    return found
