"""What the lab's parts have in common: the row of tokens, and whose rotations are in use."""

import random
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from companion import Array, Choice, Seed, Slider, Task, data_file

from . import one_head
from .group import ORDER
from .icosahedron import ANGLES, IDEAL, Fit, align
from .rotations import exp

Run = dict[str, Any] | None

# Fitted: chosen so that tokens 1, 4 and 6 give the turns that the published page prints.
FIRST_ROW = (1, 20, 33, 12, 47, 13, 26, 55)
BY_ANGLE = {f"{a}°": np.flatnonzero(a == ANGLES).tolist() for a in sorted(set(ANGLES.tolist()))}

with np.load(data_file("recorded.npz")) as _file:
    RECORDED = align(_file["rotations"])
    RECORDED_HEAD = one_head.Head(*(_file[name] for name in one_head.Head._fields))


def training(seed: int = 4) -> Iterator[dict[str, Any]]:
    losses: dict[int, list[float]] = {}
    for report in one_head.train(seed):
        losses.setdefault(report.attempt, []).append(round(report.loss, 6))
        yield {
            "seed": seed,
            "step": report.step,
            "losses": list(losses.values()),
            "accuracy": report.accuracy,
            "vectors": report.head.vectors.round(7),
            "right": one_head.triples_right(report.head) if report.solved else None,
        }


TRAINING = Task("Train a head", training, per_second=60)
SOURCE = Choice("Rotations, for the whole page", ["ideal", "recorded", "overlay", "yours"])
DEAL = Seed("Row number", "Deal a new row")
YAW = Slider("Round (degrees)", -180, 180, drag="x")
PITCH = Slider("Above (degrees)", -90, 90, drag="y")


def dealt(deal: int, length: int = len(FIRST_ROW)) -> Array:
    generator = random.Random(deal)
    return np.array([generator.randrange(ORDER) for _ in range(length)])


def row(deal: int) -> Array:
    return dealt(deal) if deal else np.array(FIRST_ROW)


def fit_of(run: dict[str, Any]) -> Fit:
    return _aligned(tuple(map(tuple, run["vectors"])))


@lru_cache(maxsize=2)
def _aligned(vectors: tuple[tuple[float, ...], ...]) -> Fit:
    return align(exp(np.array(vectors)))


def learned(source: str, run: Run) -> Fit:
    """The reader's head if they chose it and have one, and otherwise ours."""
    return fit_of(run) if source == "yours" and run else RECORDED


def rotations(source: str, run: Run) -> Array:
    return IDEAL if source == "ideal" else learned(source, run).rotations


def whose(source: str, run: Run) -> str:
    """A sentence for a caption."""
    if source == "ideal":
        return "These are the ideal rotations."
    if source != "yours":
        return "These are our recorded head's rotations."
    if not run:
        return "You have no head yet, so these are our recorded head's rotations."
    return f"These are your {'' if run['right'] else 'unfinished '}head's rotations."
