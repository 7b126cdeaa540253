"""A SciPy and matplotlib slide: its answers beside C05-D02's, its build beside Panel's."""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from companion.cache import cached
from tests.benchmark.frames import MOVES, READING_MS, TIME_MOVES
from tests.benchmark.host import CountingHost
from tests.benchmark.network import IMPATIENT_READER, LINK, RUNS, first_visit
from tests.support.reader import WIDE

PANEL = "1.9.6"
FIGURE = """
import matplotlib.pyplot as plt
import numpy as np
from scipy import stats

def draw(angle, df):
    t, x = angle / 30, np.linspace(-5, 5, 200)
    figure, axes = plt.subplots()
    axes.plot(x, stats.t.pdf(x, df), label="Student")
    axes.plot(x, stats.norm.pdf(x), "--", label="normal")
    axes.fill_between(x, stats.t.pdf(x, df), where=abs(x) >= t, alpha=0.4)
    axes.set(xlabel="$t$", ylabel="density", ylim=(0, 0.42))
    axes.legend()
    return figure, 2 * stats.t.sf(t, df)
"""
OURS = """
from companion import View, illustration

@illustration(angle=(0, 120, 3), df=[2, 4, 9])
def tails(angle=60, df=4):
    figure, p = draw(angle, df)
    return View(figure, p=p, t=angle / 36)
"""
# The reader of the other benchmark moves `angle` to 45, and waits to read 1.25.
MARKDOWN = "# Tails\n- ID: T\n## Description\nA curve.\n## Readouts\n- t: {{ t }}\n- p: {{ p }}"
THEIRS = """
import panel

def view(angle, df):
    figure, p = draw(angle, df)
    plt.close(figure)
    return panel.Column(panel.pane.Matplotlib(figure, format="FORMAT"), panel.pane.Str(f"{p:.3g}"))

angle = panel.widgets.DiscreteSlider(options=list(range(0, 121, 3)))
df = panel.widgets.Select(options=[2, 4, 9])
page = panel.Column(angle, df, panel.bind(view, angle, df))
page.save("embedded.html", embed=True, max_states=1000, max_opts=1000)
"""


def install_panel(folder):
    pip = [sys.executable, "-m", "pip", "install", "--target", folder / "tools", f"panel=={PANEL}"]
    subprocess.run(pip, check=True, capture_output=True)
    for shared in (folder / "tools").glob("numpy*"):  # both sides use this environment's
        shutil.rmtree(shared)


def seconds(*arguments, cwd, **variables):
    began, environment = time.perf_counter(), os.environ | {"MPLBACKEND": "agg"} | variables
    subprocess.run(
        [sys.executable, *arguments], cwd=cwd, env=environment, check=True, capture_output=True
    )
    return time.perf_counter() - began


def builds(book, site):
    """Each run edits the Python, so that no frame comes from the cache."""
    tools, slide = (
        cached(f"benchmarks/panel-{PANEL}", install_panel) / "tools",
        book / "chapters/c/t",
    )
    slide.mkdir(parents=True)
    (slide / "slide.md").write_text(MARKDOWN)
    (book / "chapters/book.toml").write_text('title = "T"\n[chapters.c]\nnumber = 1\ntitle = "C"')
    times = []
    for _ in range(RUNS):
        (slide / "illustration.py").write_text(f"{FIGURE}{OURS}# {time.time()}")
        ours = seconds("-m", "companion", "build", "--out", site, cwd=book)
        scripts = (FIGURE + THEIRS.replace("FORMAT", each) for each in ("png", "svg"))
        times.append(
            [ours, *(seconds("-c", each, cwd=book, PYTHONPATH=str(tools)) for each in scripts)]
        )
    ours, png, svg = np.median(times, axis=0)
    theirs = f"Panel's embed {png:.1f} s as PNG and {svg:.1f} s as SVG"
    yield f"Building 123 settings: {ours:.1f} s; {theirs} (no slower)", ours <= min(png, svg)


def first_answer(browser, url):
    context, page = first_visit(browser, url, WIDE, IMPATIENT_READER)
    with context:
        return page.wait_for_function("window.answerAt").json_value() / 1000


def run(browser, address, site):
    with tempfile.TemporaryDirectory() as book:
        yield from builds(Path(book), site / "tails")
    urls, CountingHost.link = (f"{address}tails/c/t/", f"{address}ch05/d02/"), LINK
    try:
        times = [[first_answer(browser, url) for url in urls] for _ in range(2 * RUNS)]
        ours, usual = np.median(times[1:], axis=0)
        line = f"{ours:.2f} s, C05-D02 {usual:.2f} s, {ours / usual:.2f}x (at most 1.5x)"
        yield f"First answer at 10 Mbit/s: {line}", ours <= 1.5 * usual
        context, page = first_visit(browser, urls[0], WIDE)
        with context:
            page.wait_for_timeout(READING_MS)
            dice = random.Random(1)
            moves = [
                ["angle", str(dice.randrange(0, 121, 3))]
                if step % 4
                else ["df", dice.choice("249")]
                for step in range(MOVES)
            ]
            middle, p95 = np.percentile(page.evaluate(TIME_MOVES, [moves, True]), [50, 95])
        yield f"Later answers: median {middle:.1f} ms, p95 {p95:.1f} (at most 16)", p95 <= 16
    finally:
        CountingHost.link = None
