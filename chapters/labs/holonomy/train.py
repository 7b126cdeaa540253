"""Trains from random weights, on the task's labels alone, and writes what the lab's page reads."""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from . import evaluation, many_heads, one_head
from .group import labels
from .icosahedron import align
from .layer import Layer
from .rotations import exp

# Longer and gentler than the polish that a reader waits for.
POLISH = one_head.POLISH._replace(steps=3000, batch=4096, rate=0.005)
HELD_OUT = 20_000
BAR = 30


def show_progress(done: int, total: int, note: str) -> None:
    if done % 10:
        return
    filled = BAR * done // total
    print(f"\r[{'#' * filled:{BAR}}] {done:>5}/{total}  {note:<32}", end="", file=sys.stderr)


def record_head(seed: int) -> tuple[dict[str, Any], str]:
    for report in one_head.train(seed, POLISH):
        note = f"attempt {report.attempt}, loss {report.loss:.4f}"
        show_progress(report.step, one_head.SEARCH.steps + POLISH.steps, note)
    rotations = exp(report.head.vectors)
    settings = {"search": one_head.SEARCH._asdict(), "polish": POLISH._asdict()}
    errors = align(rotations).errors
    arrays = {"rotations": rotations, "attempts": report.attempt, "settings": json.dumps(settings)}
    return arrays | report.head._asdict(), (
        f"{one_head.triples_right(report.head):,} of 216,000 triples right; "
        f"{errors.mean():.3f} degrees from ideal on average, {errors.max():.3f} at worst"
    )


def record_layer(seed: int) -> tuple[dict[str, Any], str]:
    settings = many_heads.Settings()
    for step, latest in enumerate(many_heads.train(seed, settings), start=1):
        layer, loss = latest
        show_progress(step, settings.triple_steps + settings.sequence_steps, f"loss {loss:.5f}")
    # Half precision halves the page's download. It is these rounded weights that are scored.
    stored = {name: weights.astype(np.float16) for name, weights in layer._asdict().items()}
    layer = Layer(**{name: weights.astype(np.float32) for name, weights in stored.items()})
    print("\nScoring held-out sequences...", end="", file=sys.stderr, flush=True)
    tokens = evaluation.held_out(seed, HELD_OUT)
    truth, predicted = labels(tokens), evaluation.predictions(layer, tokens)
    scores = {
        "held_out": HELD_OUT,
        "marked": truth.mean(),
        "mistakes": np.count_nonzero(predicted != truth),
        "accuracy": evaluation.balanced_accuracy(predicted, truth),
        "order_blind": evaluation.balanced_accuracy(evaluation.order_blind(tokens, seed), truth),
    }
    summary = ", ".join(f"{name} {value:.6g}" for name, value in scores.items())
    return stored | scores | {"settings": json.dumps(settings._asdict())}, summary


def main() -> None:
    jobs = {"head": (record_head, "recorded.npz"), "layer": (record_layer, "layer.npz")}
    parser = argparse.ArgumentParser(prog=f"python -m {__package__}.train", description=__doc__)
    parser.add_argument("what", nargs="?", choices=jobs, default="head", help="default: head")
    parser.add_argument("--seed", type=int, default=4, help="default: 4")
    parser.add_argument("--out", type=Path, default=Path(__file__).parent, metavar="DIR")
    options = parser.parse_args()
    if options.seed < 0 or not options.out.is_dir():
        parser.error("--seed cannot be negative, and --out must be a folder")
    record, name = jobs[options.what]
    arrays, summary = record(options.seed)
    with tempfile.TemporaryDirectory(dir=options.out, prefix=".") as scratch:
        np.savez_compressed(Path(scratch) / name, seed=options.seed, **arrays)
        (Path(scratch) / name).replace(options.out / name)
    print(f"\nWrote {options.out / name}: {summary}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit("\nInterrupted. Nothing was written.")
