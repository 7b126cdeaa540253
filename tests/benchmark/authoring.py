"""The author's waits: builds, a save until it shows, and large books; beside the last release."""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import threading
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

RELEASE = "28b0c79"
RUNS = 3
NOISE = 1.05  # "no slower" allows for the spread between runs
SAVES = 7
CHAPTER = 10
SLIDE = "chapters/ch05/d02"
EDITED = {"prose": ("slide.md", "One more quarter"), "Python": ("figure.py", "The four turned")}
NOTE_TEXT = """text => { window.shown = new Promise(done => new MutationObserver(() => {
    const current = !document.querySelector("[data-stale]");
    if (current && document.querySelector("main").textContent.includes(text))
        requestAnimationFrame(() => done(Date.now()));
}).observe(document, { subtree: true, childList: true, attributes: true })); }"""


def timed(*command, python=sys.executable, **options):
    """Seconds, and the most megabytes that it and its children held at one time."""
    began, peak, done = time.perf_counter(), 0, threading.Event()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([python, "-m", *command], **quiet, **options) as process:

        def watch_memory():
            nonlocal peak
            while not done.wait(0.25):
                with suppress(psutil.Error):
                    family = [root := psutil.Process(process.pid), *root.children(recursive=True)]
                    peak = max(peak, sum(each.memory_info().rss for each in family))

        threading.Thread(target=watch_memory).start()
        process.wait()  # without a time limit, which would make it poll
        seconds = time.perf_counter() - began
        done.set()
    assert process.returncode == 0, command
    return seconds, peak / 1e6


class Generator:
    """One version of the generator, with its own book, run on this environment's libraries."""

    def __init__(self, source, runtime_cache):
        self.source, self._runtime_cache = source, runtime_cache
        self.environment = os.environ | {"PYTHONPATH": str(source / "src")}
        with tempfile.TemporaryDirectory() as scratch:
            self.environment["COMPANION_CACHE"] = str(runtime_cache)
            self.build(self.own_book(Path(scratch)))

    @contextmanager
    def with_only_the_runtime_cached(self):
        with tempfile.TemporaryDirectory() as scratch:
            for kept in ("downloads", "runtimes", "fonts"):
                (Path(scratch) / kept).symlink_to(self._runtime_cache / kept)
            self.environment["COMPANION_CACHE"] = scratch
            yield Path(scratch) / "book"

    def own_book(self, folder):
        for name in ("chapters", "manuscript"):
            shutil.copytree(self.source / name, folder / name)
        return folder

    def build(self, book):
        return timed("companion", "build", book, "--out", book / "site", env=self.environment)


def generators():
    """Ours, and the release's from the repository's history."""

    def check_out(folder):
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)

    release = cached(f"benchmarks/release-{RELEASE}", check_out)
    released_cache = cache_root() / f"benchmarks/cache-{RELEASE}"
    return Generator(ROOT, cache_root()), Generator(release, released_cache)


def beside_the_release(name, ours, theirs, most=NOISE):
    ratio = ours / theirs
    return (
        f"{name}: {ours:.2f} s, release {theirs:.2f} s, {ratio:.2f}x (at most {most}x)",
        ratio <= most,
    )


def generated_book(folder, size):
    """Chapter 5's slides over and over, each with its own folder, ID and title."""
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


def marimo_export():
    """Without its sandbox, which would add a second or more, and with its lock file at hand."""
    folder = cached(f"benchmarks/marimo-{peer.MARIMO}-alone", install_marimo)
    environment = os.environ | {
        "MARIMO_PYODIDE_LOCK_FILE": str(folder / "pyodide-lock.json"),
        "PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    command = ["marimo", "export", "html-wasm", "--execute", "--no-sandbox", "d02.py", "-o"]
    return lambda out: timed(
        *command, out, python=folder / "bin/python", cwd=folder, env=environment
    )[0]


def saves(browser, generator, book):
    """Median seconds from a save to the right words on a page whose slider has been moved."""
    times = {"prose": [], "Python": []}
    serving = served(book, book / "site", generator.environment)
    with serving as (address, _), browser.new_context(viewport=WIDE) as context:
        page = context.new_page()
        page.goto(f"{address}ch05/d02/")
        wait_for_python(page)
        move_to(page, {"angle": 37})
        for number in range(SAVES):
            for kind, (file, old) in EDITED.items():
                new = f"({number}) {old}"
                page.wait_for_timeout(1500 * (1 + number % 3))  # during the build, and after it
                page.evaluate(NOTE_TEXT, new)
                began = time.time()
                edit(book / SLIDE / file, old, new)
                times[kind].append(page.evaluate("shown") / 1000 - began)
    return {kind: median(each) for kind, each in times.items()}


def save_lines(name, ours, theirs):
    for kind in ours:
        yield beside_the_release(f"{name}, save of {kind} to page", ours[kind], theirs[kind])


def three_builds(generator):
    """The first, one into an empty folder, and one with no change."""
    with generator.with_only_the_runtime_cached() as book:
        first = generator.build(generator.own_book(book))[0]
        shutil.rmtree(book / "site")
        anew = generator.build(book)[0]
        return first, anew, median(generator.build(book)[0] for _ in range(9))


def run(browser, _address, _book):
    both = generators()
    rounds = [list(map(three_builds, both)) for _ in range(RUNS)]
    ours, theirs = (
        [median(each) for each in zip(*side, strict=True)] for side in zip(*rounds, strict=True)
    )
    yield beside_the_release("First build", ours[0], theirs[0], 1.25)
    yield beside_the_release("No change", ours[2], theirs[2])
    times = []
    for generator in both:
        with generator.with_only_the_runtime_cached() as book:
            times.append(saves(browser, generator, generator.own_book(book)))
    yield from save_lines("Our book", *times)

    with tempfile.TemporaryDirectory() as scratch:
        export = marimo_export()
        marimo = median(export(Path(scratch) / str(number)) for number in range(RUNS + 1))
    for name, seconds, most in (("Into an empty folder", ours[1], 1), ("No change", ours[2], 0.1)):
        line = f"{seconds:.2f} s, marimo {marimo:.2f} s, {seconds / marimo:.2f}x (at most {most}x)"
        yield f"{name}: {line}", seconds / marimo <= most


def long_book(browser, generator, size):
    """The first build's seconds and megabytes, the builds that follow, and the saves."""
    with generator.with_only_the_runtime_cached() as book:
        first, builds = generator.build(generated_book(book, size)), {}
        generator.build(book)
        builds["no change"] = median(generator.build(book)[0] for _ in range(9))
        for kind, (file, words) in EDITED.items():
            edits = (edit(book / SLIDE / file, words, f"{n}. {words}") for n in range(RUNS))
            builds[f"build after an edit of {kind}"] = median(
                generator.build(book)[0] for _ in edits
            )
        reader = (
            list(one_reader(browser, generator, book, size)) if generator.source == ROOT else []
        )
        return first, builds, saves(browser, generator, book), reader


def growth(browser, _address, _book):
    (ours, release), each = generators(), []
    for size in (30, 300):
        (seconds, megabytes), builds, times, reader = long_book(browser, ours, size)
        first, released_builds, released_times, _ = long_book(browser, release, size)
        each.append(seconds / size)
        name = f"{size} illustrations"
        yield (
            f"{name}: {seconds:.0f} s, {megabytes:.0f} MB (under 1,000); release "
            f"{first[0]:.0f} s, {first[1]:.0f} MB",
            megabytes < 1000 and each[-1] < 1.2 * each[0],
        )
        for kind, taken in builds.items():
            # An edit of its Python has the slide compared at 905 settings, not the release's 37.
            most = 2 if kind.endswith("Python") else NOISE
            yield beside_the_release(f"{name}, {kind}", taken, released_builds[kind], most)
        yield from save_lines(name, times, released_times)
        yield from reader


def one_reader(browser, generator, book, size):
    with (
        served(book, book / "site", generator.environment) as (address, _),
        browser.new_context() as context,
    ):
        page, requested = context.new_page(), set()
        context.on("request", lambda request: requested.add(request.url.removeprefix(address)))
        page.goto(f"{address}ch05/d02/")
        page.wait_for_selector('html[data-offline="ready"]', state="attached", timeout=90_000)
    chapters = {path[:4] for path in requested if path.startswith("ch")}
    frames = sum(path.startswith("frames/") for path in requested)
    line = f"pages of {', '.join(sorted(chapters))} and {frames} files of frames"
    yield f"{size} illustrations, a reader gets {line}", chapters == {"ch05"} and frames <= CHAPTER
