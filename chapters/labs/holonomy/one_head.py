"""One ungated head learns sixty rotations from triples of tokens and a yes or no for each."""

import random
from collections import deque
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from companion import Array

from .descent import Adam, cooled, logistic
from .group import INVERSE, ORDER, TIMES, undo_each_other
from .rotations import exp, through_exp, unskew, wrapped


class Phase(NamedTuple):
    steps: int
    batch: int
    rate: float
    readout_rate: float
    readout_decay: float
    cooling: float


SEARCH = Phase(600, 512, 0.35, 0.1, 0.5, 0.5)
POLISH = Phase(300, 1024, 0.02, 0.3, 0, 1)
# The accuracy that each phase must end on, or the head starts again.
PASS_MARKS = (0.95, 0.999)
RECENT = 10  # batches


class Head(NamedTuple):
    vectors: Array
    readout: Array
    bias: Array


class Report(NamedTuple):
    """`loss` and `accuracy` are means over the recent batches."""

    head: Head
    attempt: int
    step: int
    loss: float
    accuracy: float
    solved: bool


def untrained(seed: int, attempt: int) -> Head:
    """Drawn without numpy.random, which the page downloads only when a reader trains."""
    generator = random.Random(1000 * seed + attempt)
    vectors = np.array([[generator.gauss() for _ in range(3)] for _ in range(ORDER)])
    return Head(vectors, np.zeros((3, 3)), np.zeros(1))


def examples(generator: "np.random.Generator", size: int) -> tuple[Array, Array]:
    """Triples (3, size) and their labels. Half are planted, or only 1 in 60 would be a yes."""
    tokens = generator.integers(ORDER, size=(3, size))
    half = size // 2
    tokens[2, :half] = INVERSE[TIMES[tokens[0, :half], tokens[1, :half]]]
    return tokens, undo_each_other(*tokens)


def loss_and_gradients(head: Head, tokens: Array, truth: Array) -> tuple[float, float, Head]:
    """Also the accuracy, second. On three tokens, F₃ is simply their product."""
    A, B, C = exp(head.vectors)[tokens]
    F3 = (A @ B @ C).reshape(-1, 9)
    scores = F3 @ head.readout.ravel() + head.bias
    loss, slope = logistic(scores, truth)
    # The torque on the last rotation, carried back through each one that follows the others.
    on_c = (slope[:, None] * unskew(head.readout.T @ F3.reshape(-1, 3, 3)))[..., None]
    on_b = C @ on_c
    torques = np.concatenate([B @ on_b, on_b, on_c])[..., 0]
    by_token = np.array([np.bincount(tokens.ravel(), part, ORDER) for part in torques.T]).T
    gradients = Head(through_exp(head.vectors, -by_token), (slope @ F3).reshape(3, 3), slope.sum())
    return loss, np.count_nonzero((scores > 0) == truth) / len(truth), gradients


def train(seed: int, polish: Phase = POLISH) -> Iterator[Report]:
    """A report for each step, ending with a solved one. Most attempts get stuck, and restart."""
    generator = np.random.default_rng(seed)
    for attempt in count(1):
        head, step = untrained(seed, attempt), 0
        for phase, mark in zip((SEARCH, polish), PASS_MARKS, strict=True):
            for loss, accuracy in _descend(head, phase, generator):
                step += 1
                solved = step == SEARCH.steps + polish.steps and accuracy >= mark
                yield Report(head, attempt, step, loss, accuracy, solved)
            if accuracy < mark:
                break
        else:
            return


def _descend(head: Head, phase: Phase, generator: "np.random.Generator") -> Iterator[list[float]]:
    adam, recent = Adam(head), deque[tuple[float, float]](maxlen=RECENT)
    for step in range(phase.steps):
        loss, accuracy, gradients = loss_and_gradients(head, *examples(generator, phase.batch))
        rate = phase.rate * cooled(step, phase.steps, phase.cooling)
        adam.step(gradients, (rate, phase.readout_rate, phase.readout_rate))
        head.readout[:] *= 1 - phase.readout_rate * phase.readout_decay
        head.vectors[:] = wrapped(head.vectors)
        recent.append((loss, accuracy))
        yield [sum(column) / len(recent) for column in zip(*recent, strict=True)]


def triples_right(head: Head) -> int:
    """Out of all 216,000."""
    R, g = exp(head.vectors), np.arange(ORDER)
    scores = (R[:, None] @ R).reshape(ORDER, ORDER, 9) @ (head.readout @ R.mT).reshape(-1, 9).T
    truth = undo_each_other(g[:, None, None], g[:, None], g)
    return int(np.count_nonzero((scores + head.bias > 0) == truth))
