"""`python3 run.py bench check [PART ...]`: the checker's speed, and what it catches."""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.book.load import load_book
from companion.check.checker import Checker
from tests.benchmark import fuzzing, long_book, real_books
from tests.support import chromium, mutants
from tests.support.editions import SOURCES, export, text_of
from tests.support.reader import ROOT

# Run from a small process, since a child's peak memory starts at its parent's.
_MEASURE = """import resource, subprocess, sys
status = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, file=sys.stderr)
sys.exit(status)"""


def timed(*arguments, **environment):
    """Seconds, peak megabytes and the output of one Python process."""
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)
    return time.perf_counter() - began, float(done.stderr.split()[-1]), done.stdout


def chapter(folder):
    baseline = statistics.median(timed("-c", "import numpy, jinja2")[0] for _ in range(7))
    for source, paths in SOURCES.items():
        command = ["-m", "companion", "check", ROOT, *(f"--text={path}" for path in paths)]
        for case, caches in (("with an empty cache", range(7)), ("again", [0] * 7)):
            runs = (
                timed(*command, PATH="", COMPANION_CACHE=f"{folder}/{source}{n}") for n in caches
            )
            seconds = statistics.median(run[0] for run in runs)
            ratio = f"{seconds / baseline:.1f} x importing numpy and Jinja"
            yield f"{source}, {case}: {seconds:.2f} s, {ratio}", seconds < 1


def _long(folder, pages, claims_each=10, suffix="txt", browser=None):
    root = folder / f"{pages}-{claims_each}-{suffix}"
    path = export(long_book.write(root, pages, claims_each), root / f"book.{suffix}", browser)
    seconds, megabytes, output = timed(
        "-m", "companion", "check", root, "--text", path, "--format=json"
    )
    findings = json.loads(output)["editions"][0]["findings"]
    assert sum(f["kind"] == "claim" and f["verdict"] == "ok" for f in findings) == 3 * pages
    line = f"{pages:,} pages of {suffix}, {claims_each} claims a passage: {seconds:.1f} s"
    alone = timed("-m", "companion", "arithmetic", path)[0]
    return f"{line}, {megabytes:.0f} MB; its sums alone, {alone:.1f} s", seconds, megabytes


def growth(folder):
    runs = {pages: _long(folder, pages) for pages in (250, 1000, 4000)}
    for pages, (line, seconds, megabytes) in runs.items():
        yield line, (seconds < 10 and megabytes < 500) if pages == 1000 else None
    ratios = [runs[4000][n] / runs[1000][n] for n in (1, 2)]
    yield "4 x the pages: {:.1f} x the time, {:.1f} x the memory".format(*ratios), max(ratios) < 5
    line, seconds, megabytes = _long(folder, 1000, 3000)
    yield line, seconds < 10 and megabytes < 500


def formats(folder):
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for suffix in ("md", "qmd", "ipynb", "html", "epub", "pdf", "docx", "tex"):
            line, seconds, megabytes = _long(folder, 1000, suffix=suffix, browser=browser)
            yield line, seconds < 10 and megabytes < 500


def mutation(folder):
    checker = Checker(ROOT, load_book(ROOT))
    for source, paths in SOURCES.items():
        kinds, missed = Counter(), []
        for path in paths:
            text = path.read_text("utf-8")
            chosen = list(mutants.mutants(text))
            kinds.update(mutant.kind for mutant in chosen)
            survivors = mutants.survivors(checker, text, folder / path.name, chosen)
            missed += [f"\n         line {m.lines(text)[0]}, {m.describe(text)}" for m in survivors]
        share = 1 - len(missed) / kinds.total()
        line = f"{source}: {share:.1%} of {kinds.total():,} misprints placed {dict(kinds)}"
        yield line + "".join(missed), share >= 0.98
        reasons = Counter(
            why or "spoiled" for _, why in mutants.numerals_by_reason(text_of(source))
        )
        yield f"{source}: its numerals are {dict(reasons)}", None


def rewording(folder):
    """One word put in, or one small word taken out, at random within three words of a number."""
    checker, generator = Checker(ROOT, load_book(ROOT)), random.Random(0)
    for source, (path, *_) in SOURCES.items():
        text = path.read_text("utf-8")
        words = list(re.finditer(r"(?<= )[a-z]{2,} (?=(?:[a-z]+ ){0,2}\(?-?\d)", text))
        alarms = 0
        for word in generator.sample(words, 200):
            small = word[0].strip() in ("the", "is", "still", "by", "at", "to", "of", "and", "has")
            added = generator.choice(["now ", "then ", "exactly ", "in fact "])
            new = "" if small and generator.random() < 0.5 else word[0] + added
            edited = text[: word.start()] + new + text[word.end() :]
            alarms += bool(mutants.failures(checker, edited, folder / path.name))
        yield f"{source}: {alarms} false alarms in 200 rewordings", None


def fuzz(folder):
    checker, count, slowest = Checker(ROOT, load_book(ROOT)), 100_000, 0.0
    for text in fuzzing.texts(count):
        began = time.perf_counter()
        fuzzing.exercise(text, checker, folder)
        slowest = max(slowest, time.perf_counter() - began)
    yield f"{count:,} random texts raised no error; the slowest took {slowest:.2f} s", slowest < 1


PARTS = {part.__name__: part for part in (chapter, growth, formats, mutation, rewording, fuzz)}


def main(wanted):
    is_for_books = wanted[:1] == ["books"] and len(wanted) in (2, 3)
    if not is_for_books and not set(wanted) <= set(PARTS):
        return f"The parts are: {', '.join(PARTS)}; or 'books FOLDER [SEED]'"
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        if is_for_books:
            results = real_books.measure(Path(scratch), *wanted[1:])
        else:
            results = (each for part in wanted or PARTS for each in PARTS[part](Path(scratch)))
        for line, met in results:
            print({True: "met   ", False: "MISSED", None: "      "}[met], line, flush=True)
            missed |= met is False
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
