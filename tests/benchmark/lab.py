"""The lab: every gesture, training and its replay in the browser, and how the scans scale."""

import json
import random
import time
from statistics import median

import numpy as np

from tests.benchmark.frames import MOVES, READING_MS, TIME_MOVES
from tests.support.reader import WIDE, set_controls, wait_for_python

ORBITS = {
    "p4_order": "pair_yaw",
    "p1_carry": "row_yaw",
    "p3_sixty": "yaw",
    "p5_learn": "ball_yaw",
    "p2_computation": "sum_yaw",
    "p6_task": "flock_yaw",
}
CHOICES = {"p3_sixty": ("element", 59), "p2_computation": ("token", 8), "p6_task": ("place", 11)}
SEEDS = range(100, 110)
TIME_TRAINING = """() => new Promise(done => {
    const task = document.querySelector(".task"), began = performance.now();
    let last = began, pause = 0;
    task.querySelector("button").click();
    const look = () => {
        const now = performance.now();
        [pause, last] = [Math.max(pause, now - last), now];
        if (document.querySelector("[data-running], [data-stale]")) requestAnimationFrame(look);
        else done([(now - began) / 1000, pause]);
    };
    look();
})"""
# Run in the page's own Python, on the layer that the page has loaded.
TIME_SCANS = """
import json, sys, time, numpy as np
layer = next(module for name, module in sys.modules.items() if name.endswith("holonomy.layer"))
def seconds(n):
    M, repeats = np.random.default_rng(0).normal(size=(n, 3, 3)), 100_000 // n
    began = time.perf_counter()
    for _ in range(repeats):
        L, R = layer.scans(M, 3)
        layer.F(3, L, M, R)
    return (time.perf_counter() - began) / repeats
json.dumps([[seconds(1000), seconds(10_000)] for _ in range(5)])
"""


def gestures():
    generator, picks, flips = random.Random(1), {1, 4, 6}, []
    for _ in range(MOVES):
        picks ^= {generator.randint(1, 8)}
        flips.append(["picks", ",".join(map(str, sorted(picks)))])
    yield "token picks", "p1_carry", flips
    yield "flight", "p1_carry", [["walk", f"{(step + 1) / 50:g}"] for step in range(MOVES)]
    yield "two moves", "p4_order", [["moves", f"{step % 100 / 50:g}"] for step in range(MOVES)]
    for part, (name, count) in CHOICES.items():
        yield f"choice in {part}", part, [[name, str(1 + step % count)] for step in range(MOVES)]
    for part, name in ORBITS.items():
        yield f"orbit of {part}", part, [[name, str(179 - step)] for step in range(MOVES)]


def time_gestures(page, whose):
    page.wait_for_timeout(READING_MS)
    for gesture, part, moves in gestures():
        page.locator(f"#{part} .main").scroll_into_view_if_needed()
        middle, p95 = np.percentile(page.evaluate(TIME_MOVES, [moves, True, f"#{part}"]), [50, 95])
        yield (
            f"Lab, {whose}, {gesture}: median {middle:.1f} ms, p95 {p95:.1f} (at most 16)",
            p95 <= 16,
        )


def open_lab(context, address):
    """Also the seconds until Python has answered for every part."""
    page, began = context.new_page(), time.perf_counter()
    page.goto(address)
    wait_for_python(page)
    return page, time.perf_counter() - began


def run(browser, address, _book):
    with browser.new_context(viewport=WIDE) as context:
        page, replayed = open_lab(context, f"{address}labs/holonomy/?source=yours&run=end")
        yield from time_gestures(page, "trained")
    with browser.new_context(viewport=WIDE) as context:
        page, plain = open_lab(context, f"{address}labs/holonomy/")
        yield f"Lab, opening: {plain:.1f} s, and {replayed:.1f} s with a head to replay", True
        yield from time_gestures(page, "ideal")
        runs = []
        for seed in SEEDS:
            set_controls(page, {"seed": seed})
            page.locator("#p5_learn .main").scroll_into_view_if_needed()
            runs.append(page.evaluate(TIME_TRAINING))
            assert "A football" in page.locator("#p5_learn .result").inner_text()
        scans = page.workers[0].evaluate("code => py.runPython(code)", TIME_SCANS)
    short, long = np.median(json.loads(scans), axis=0)
    seconds, pauses = zip(*runs, strict=True)
    yield (
        f"Lab, training: median {median(seconds):.1f} s (at most 5), {min(seconds):.1f} to "
        f"{max(seconds):.1f}; longest wait for a paint {max(pauses):.0f} ms",
        median(seconds) <= 5,
    )
    yield (
        f"Lab, scans: {short * 1000:.2f} ms at length 1,000, {long * 1000:.1f} at 10,000, "
        f"{long / short:.1f}x (about 10x)",
        7 <= long / short <= 13,
    )
