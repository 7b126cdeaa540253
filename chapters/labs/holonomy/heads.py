"""The reader's head and ours, and whose rotations a part draws."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from companion import Array, Task, data_file

from . import one_head
from .icosahedron import IDEAL, Fit, align
from .rotations import exp

Run = dict[str, Any] | None

# The tangle opens within a few dozen steps. So a report follows each small gain in accuracy, which
# shows that moment slowly, and the long stretches without one pass quickly.
GAIN, LONGEST_SILENCE = 0.005, 20

with np.load(data_file("recorded.npz")) as _file:
    RECORDED = align(_file["rotations"])
    RECORDED_HEAD = one_head.Head(*(_file[name] for name in one_head.Head._fields))


def training(seed: int = 4) -> Iterator[dict[str, Any]]:
    """`curves` has each attempt's percentage right, at every twentieth step."""
    curves: list[list[float]] = []
    best = 0.0
    for report in one_head.train(seed):
        if report.step == 1:
            curves, best = [*curves, []], 0.5
        if is_due := report.step % LONGEST_SILENCE == 0:
            curves[-1].append(round(100 * report.accuracy, 1))
        if is_due or report.accuracy > best + GAIN:
            best = max(best, report.accuracy)
            yield {
                "seed": seed,
                "step": report.step,
                "curves": curves,
                "accuracy": report.accuracy,
                "vectors": report.head.vectors.round(7),
                "right": one_head.triples_right(report.head) if report.solved else None,
            }


TRAINING = Task("Train a head", training, per_second=36)


def fit_of(run: dict[str, Any]) -> Fit:
    return _aligned(tuple(map(tuple, run["vectors"])))


@lru_cache(maxsize=2)
def _aligned(vectors: tuple[tuple[float, ...], ...]) -> Fit:
    return align(exp(np.array(vectors)))


class InUse(NamedTuple):
    """The sixty that are `drawn`, and the `ideal` ones nearest to them, which may be `outlined`.
    `whose` is a sentence for a caption, unless they are the ideal ones. If they are a finished
    head's and have found the `second` solution, that is the ideal."""

    drawn: Array
    ideal: Array
    outlined: bool
    whose: str
    second: bool = False


def learned(source: str, run: Run) -> Fit:
    """The reader's head if they chose it and have one, and otherwise ours."""
    return fit_of(run) if source == "yours" and run else RECORDED


def in_use(source: str, run: Run) -> InUse:
    if source == "ideal":
        return InUse(IDEAL, IDEAL, False, "")
    if source != "yours":
        whose = "These are the recorded head’s rotations."
    elif run:
        whose = f"These are your {'' if run['right'] else 'unfinished '}head’s rotations."
    else:
        whose = "You have no head yet, so these are the recorded one’s rotations."
    fit = learned(source, run)
    if second := bool(fit.twin and run and run["right"]):
        whose += " Their ideal is the second solution."
    return InUse(fit.rotations, fit.ideal, source != "recorded", whose, second)
