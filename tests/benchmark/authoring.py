"""The author's waits: builds beside marimo's export, a save until it shows, and large books."""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

from companion.cache import cache_root, cached
from companion.runtime import pins
from companion.runtime.fetch import npm_package
from tests.benchmark import peer
from tests.support.reader import ROOT, WIDE, move_to, wait_for_python
from tests.support.serving import served

RUNS = 3
SAVES = 7
CHAPTER = 10
SLIDE = "chapters/ch05/d02"
NOTE_TEXT = """text => { window.shown = new Promise(done => new MutationObserver(() => {
    const current = !document.querySelector("[data-stale]");
    if (current && document.querySelector("main").textContent.includes(text))
        requestAnimationFrame(() => done(Date.now()));
}).observe(document, { subtree: true, childList: true, attributes: true })); }"""


def timed(*command, python=sys.executable, **options):
    """Seconds, and the most megabytes that it and its children held at one time."""
    began, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([python, "-m", *command], **quiet, **options) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
    assert process.returncode == 0, command
    return time.perf_counter() - began, peak / 1e6


@contextmanager
def only_the_runtime_cached():
    usual = cache_root()
    with tempfile.TemporaryDirectory() as scratch:
        for kept in ("downloads", "runtimes", "fonts"):
            (Path(scratch) / kept).symlink_to(usual / kept)
        os.environ["COMPANION_CACHE"] = scratch
        try:
            yield Path(scratch)
        finally:
            os.environ["COMPANION_CACHE"] = str(usual)


def build(book):
    return timed("companion", "build", book, "--out", book / "site")


def our_book(folder):
    for name in ("chapters", "manuscript"):
        shutil.copytree(ROOT / name, folder / name)
    return folder


def generated_book(folder, size):
    """Chapter 5's slides over and over, each made different so that none is proved for another."""
    settings, originals = 'title = "Long"\n', itertools.cycle(sorted(ROOT.glob("chapters/ch05/d*")))
    for chapter in range(5, 5 + size // CHAPTER):
        settings += f'[chapters.ch{chapter:02}]\nnumber = {chapter}\ntitle = "No. {chapter}"\n'
        for number in range(1, CHAPTER + 1):
            original = ROOT / SLIDE if (chapter, number) == (5, 2) else next(originals)
            slide = shutil.copytree(original, folder / f"chapters/ch{chapter:02}/d{number:02}")
            edit(slide / "slide.md", "ID: ", f"ID: {chapter}-{number}-")
            edit(slide / "slide.md", "# ", f"# {chapter}.{number} ")
        shutil.copy(ROOT / "chapters/ch05/turns.py", slide.parent)
    (folder / "chapters/book.toml").write_text(settings)
    return folder


def edit(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")


def install_marimo(folder):
    """By itself, since it is twice as slow beside our test tools."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    install = ["-m", "pip", "install", "-q", f"marimo=={peer.MARIMO}", "numpy", "uv"]
    subprocess.run([folder / "bin/python", *install], check=True, capture_output=True)
    (folder / "d02.py").write_text(peer.NOTEBOOK)
    shutil.copy(npm_package(pins.PYODIDE) / "pyodide-lock.json", folder)


def marimo_export(out):
    """Without its sandbox, which would add a second or more, and with its lock file at hand."""
    folder = cached(f"benchmarks/marimo-{peer.MARIMO}-alone", install_marimo)
    environment = os.environ | {
        "MARIMO_PYODIDE_LOCK_FILE": str(folder / "pyodide-lock.json"),
        "PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    command = ["marimo", "export", "html-wasm", "--execute", "--no-sandbox", "d02.py", "-o", out]
    return lambda: timed(*command, python=folder / "bin/python", cwd=folder, env=environment)[0]


def saves(browser, book):
    """Median seconds from a save to the right words on a page whose slider has been moved."""
    times = {"prose": [], "Python": []}
    with served(book, book / "site") as (address, _), browser.new_context(viewport=WIDE) as context:
        page = context.new_page()
        page.goto(f"{address}ch05/d02/")
        wait_for_python(page)
        move_to(page, {"angle": 37})
        for number in range(SAVES):
            edits = {
                "prose": ("slide.md", "One more quarter", f"[{number}] One more quarter"),
                "Python": ("figure.py", "The four turned", f"({number}) The four turned"),
            }
            for kind, (file, old, new) in edits.items():
                page.wait_for_timeout(1500 * (1 + number % 3))  # during the build, and after it
                page.evaluate(NOTE_TEXT, new)
                began = time.time()
                edit(book / SLIDE / file, old, new)
                times[kind].append(page.evaluate("shown") / 1000 - began)
    return {kind: median(each) for kind, each in times.items()}


def save_lines(browser, book, name):
    for (kind, seconds), most in zip(saves(browser, book).items(), (0.3, 1), strict=True):
        yield f"{name}, save of {kind} to page: {seconds:.2f} s (at most {most})", seconds <= most


def run(browser, _address, _book):
    with tempfile.TemporaryDirectory() as scratch:
        export, rounds = marimo_export(Path(scratch) / "marimo"), []
        for number in range(RUNS + 1):
            shutil.rmtree(Path(scratch) / "marimo", ignore_errors=True)
            with only_the_runtime_cached() as folder:
                book = our_book(folder / "book")
                clean = build(book)[0]
                shutil.rmtree(book / "site")
                rounds.append([export(), clean, build(book)[0], build(book)[0]])
                if number == RUNS:
                    yield from save_lines(browser, book, "Our book")
    theirs, *ours = map(median, zip(*rounds[1:], strict=True))
    names = {"Build, only the runtime cached": 1, "Build into an empty folder": 1, "No change": 0.1}
    for (name, most), seconds in zip(names.items(), ours, strict=True):
        line = f"{seconds:.2f} s, marimo {theirs:.2f} s, {seconds / theirs:.2f}x (at most {most}x)"
        yield f"{name}: {line}", seconds / theirs <= most


def growth(browser, _address, _book):
    each = []
    for size in (30, 300):
        with only_the_runtime_cached() as folder:
            book = generated_book(folder / "book", size)
            (seconds, megabytes), _, (again, _) = build(book), build(book), build(book)
            edit(book / SLIDE / "slide.md", "One more", "Yet One more")
            each.append(seconds / size)
            yield (
                f"{size} illustrations: {seconds:.0f} s, {megabytes:.0f} MB (under 1,000); no "
                f"change {again:.2f} s; build after an edit {build(book)[0]:.1f} s",
                megabytes < 1000 and each[-1] < 1.2 * each[0],
            )
            yield from save_lines(browser, book, f"{size} illustrations")
            yield from one_reader(browser, book, size)


def one_reader(browser, book, size):
    with served(book, book / "site") as (address, _), browser.new_context() as context:
        page, requested = context.new_page(), set()
        context.on("request", lambda request: requested.add(request.url.removeprefix(address)))
        page.goto(f"{address}ch05/d02/")
        page.wait_for_selector('html[data-offline="ready"]', state="attached", timeout=90_000)
    chapters = {path[:4] for path in requested if path.startswith("ch")}
    frames = sum(path.startswith("frames/") for path in requested)
    line = f"pages of {', '.join(sorted(chapters))} and {frames} files of frames"
    yield f"{size} illustrations, a reader gets {line}", chapters == {"ch05"} and frames <= CHAPTER
