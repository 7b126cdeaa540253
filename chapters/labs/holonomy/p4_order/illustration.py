"""Two rotations, in both orders."""

import numpy as np

from companion import Equal, Menu, Timeline, View, illustration, plot

from ..group import TIMES
from ..heads import TRAINING, Run, in_use
from ..icosahedron import IDEAL
from ..moves import NEAR, likeness, moment
from ..rotations import between, degrees
from ..shared import BY_AXIS, PITCH, SOURCE, YAW
from ..sheet import sheet
from ..solids import TRACKED
from .figure import HEIGHT, half, solid


@illustration(
    moves=Timeline("Press play to see both moves", 2, seconds_each=1.6),
    a=Menu("Rotation A", BY_AXIS),
    b=Menu("Rotation B", BY_AXIS),
    source=SOURCE.follower,
    run=TRAINING.follower,
    pair_yaw=YAW,
    pair_pitch=PITCH,
)
def both_orders(
    moves: float = 2,
    a: int = 1,
    b: int = 12,
    source: str = "ideal",
    run: Run = None,
    pair_yaw: int = -12,
    pair_pitch: int = 28,
) -> View:
    R, ideal, outlined, whose, _ = in_use(source, run)
    orders = {"A, then B": [a, b], "B, then A": [b, a]}
    left, right = (moment(R[order], moves).now for order in orders.values())
    apart = between(left, right)
    ending = likeness(between(R[a] @ R[b], R[b] @ R[a]))
    tone: plot.Tone = "broken" if ending == "different" else "kept"
    halves = [
        half(
            side,
            title,
            solid(R[order], ideal[order] if outlined else None, moves, tone),
            pair_yaw,
            pair_pitch,
        )
        for side, (title, order) in enumerate(orders.items())
    ]
    return View(
        sheet(*halves, height=HEIGHT),
        turns=degrees(R[[a, b]]).round().astype(int),
        apart=apart,
        ending=ending,
        same_corner=bool((left @ TRACKED) @ (right @ TRACKED) > np.cos(np.radians(NEAR))),
        ideally_commute=bool(TIMES[a, b] == TIMES[b, a]),
        outlined=outlined,
        whose=whose,
    )


# Enough for every value of every control.
both_orders.most_settings = 361


@both_orders.law
def the_endings_differ_just_when_the_table_says_so(a: int, b: int) -> Equal:
    A, B = IDEAL[a], IDEAL[b]
    return Equal(between(A @ B, B @ A) > 1, TIMES[a, b] != TIMES[b, a])


@both_orders.example
def pairs() -> dict[str, int]:
    return {"commuting": int(np.count_nonzero(TIMES == TIMES.T)), "all": TIMES.size}
