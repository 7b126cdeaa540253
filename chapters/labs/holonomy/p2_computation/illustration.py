"""Two scans give the sum over all groups that hold a token, without listing one group."""

from functools import cache
from math import comb

import numpy as np

from companion import Array, Choice, Equal, Slider, View, gap, illustration

from ..icosahedron import IDEAL
from ..layer import F, Y, enumerated, scans
from ..shared import DEAL, SOURCE, TRAINING, Run, rotations, row, whose
from .figure import outcome, scanning, splits

LONG_ROW = 20
TRACE = np.eye(3)[None, None]


@cache
def multiplications(n: int, r: int) -> tuple[int, int]:
    """Runs both methods on n tokens, and counts their 3 × 3 products."""
    counts: list[int] = []

    def times(A: Array, B: Array) -> Array:
        counts.append(len(A))
        return A @ B

    M = np.zeros((n, 3, 3))
    L, R = scans(M, r, times)
    F(r, L, M, R, times)
    by_scans = sum(counts)
    enumerated(r, M, times)
    return by_scans, sum(counts) - by_scans


@illustration(
    token=Slider("Token (i)", 1, 8),
    size=Choice("Size of the group (r)", (1, 2, 3, 4)),
    deal=DEAL,
    source=SOURCE,
    run=TRAINING.result,
)
def computation(
    token: int = 4, size: int = 3, deal: int = 0, source: str = "ideal", run: Run = None
) -> View:
    tokens, i, r = row(deal), token, size
    M = rotations(source, run)[tokens]
    L, R = scans(M, r)
    scanned, listed = F(r, L, M, R)[i - 1], enumerated(r, M)[i - 1]
    y = Y(M[:, None], TRACE, np.ones((r, 1)))[i - 1, 0]
    return View(
        scanning(tokens, M, L, R, i),
        splits(L[:, i - 1], M[i - 1], R[::-1, i + 1], i),
        outcome(scanned, listed, y, r, i),
        groups=comb(len(M) - 1, r - 1),
        gap=gap(scanned, listed),
        y=y,
        short=multiplications(len(M), r),
        long=multiplications(LONG_ROW, r),
        long_row=LONG_ROW,
        whose=whose(source, run),
    )


# Every value of every control but the 10,000 rows, which would take the build a minute.
computation.most_settings = 64


@computation.law
def the_scans_equal_enumeration(size: int, deal: int) -> Equal:
    M = IDEAL[row(deal)]
    L, R = scans(M, size)
    return Equal(F(size, L, M, R), enumerated(size, M))
