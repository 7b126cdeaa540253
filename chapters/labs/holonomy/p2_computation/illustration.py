"""Two scans give the sum over all selections that hold a token, without listing one."""

from functools import cache, reduce

import numpy as np

from companion import Array, Choice, Equal, Slider, View, gap, illustration

from ..group import subsets
from ..heads import TRAINING, Run, in_use
from ..icosahedron import IDEAL
from ..layer import F, Y, enumerated, scans
from ..shared import DEAL, PITCH, SOURCE, YAW, row
from .figure import arrows, diagram, journey

LONG_ROW = 20
TRACE = np.eye(3)[None, None]


@cache
def multiplications(n: int, r: int) -> tuple[int, int]:
    """Runs the scans and the listing on n tokens, and counts their 3 × 3 products."""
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


def products(M: Array, i: int, r: int) -> Array:
    """Of each selection of r that holds token i, by how many of its tokens come before that one."""
    chosen, members = subsets(len(M), r)
    ours = chosen[:, members[:, i - 1]]
    order = (ours < i - 1).sum(axis=0).argsort(kind="stable")
    return np.asarray(reduce(np.matmul, M[ours[:, order]]))


@illustration(
    token=Slider("Slide to choose a token", 1, 8),
    size=Choice("Tokens in a selection", (1, 2, 3, 4)),
    deal=DEAL.follower,
    source=SOURCE.follower,
    run=TRAINING.follower,
    sum_yaw=YAW,
    sum_pitch=PITCH,
)
def computation(
    token: int = 4,
    size: int = 3,
    deal: int = 0,
    source: str = "ideal",
    run: Run = None,
    sum_yaw: int = 20,
    sum_pitch: int = 20,
) -> View:
    tokens, i, r = row(deal), token, size
    rotations = in_use(source, run)
    M = rotations.drawn[tokens]
    L, R = scans(M, r)
    left, right = L[:, i - 1], R[::-1, i + 1]
    listed, strides, scanned = products(M, i, r), left @ M[i - 1] @ right, F(r, L, M, R)[i - 1]
    ideal = products(rotations.ideal[tokens], i, r)[..., 0] if rotations.outlined else None
    y = Y(M[:, None], TRACE, np.ones((r, 1)))[i - 1, 0]
    return View(
        journey(arrows(listed[..., 0], strides[..., 0], ideal), sum_yaw, sum_pitch),
        diagram(tokens, M, left, right, scanned, y, i),
        selections=len(listed),
        strides=np.count_nonzero((np.arange(r) < i) & (np.arange(r)[::-1] <= len(M) - i)),
        gap=gap(scanned, listed.sum(axis=0)),
        short=multiplications(len(M), r),
        long=multiplications(LONG_ROW, r),
        long_row=LONG_ROW,
        outlined=rotations.outlined,
        whose=rotations.whose,
    )


# Every value of every control but the 10,000 rows, which would take the build a minute.
computation.most_settings = 361


@computation.law
def the_scans_equal_enumeration(size: int, deal: int) -> Equal:
    M = IDEAL[row(deal)]
    L, R = scans(M, size)
    return Equal(F(size, L, M, R), enumerated(size, M))
