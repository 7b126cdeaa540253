"""An ordered product of rotations is where a frame ends up, carried along the row."""

import math

import numpy as np

from companion import Equal, Picks, Timeline, View, illustration, plot

from ..group import labels, product
from ..heads import TRAINING, Run, in_use
from ..icosahedron import IDEAL
from ..moves import likeness, moment
from ..planes import PITCH_AT_FIRST, YAW_AT_FIRST
from ..rotations import between, degrees
from ..shared import DEAL, PITCH, SOURCE, YAW, row
from ..sheet import sheet
from .figure import FOOT, HEIGHT, Lane, flight, moves, progress, road

LENGTH = 8


def swapped(picks: tuple[int, ...]) -> list[int]:
    """The tokens' numbers, with the first two that are chosen in each other's places."""
    partners = dict(zip(picks[:2], reversed(picks[:2]), strict=True))
    return [partners.get(t, t) for t in range(1, LENGTH + 1)]


@illustration(
    walk=Timeline("Press play to fly along the row", LENGTH, seconds_each=1),
    picks=Picks("Tap tokens to choose them", LENGTH),
    deal=DEAL,
    source=SOURCE.follower,
    run=TRAINING.follower,
    row_yaw=YAW,
    row_pitch=PITCH,
)
def carry(
    walk: float = 0,
    picks: tuple[int, ...] = (1, 4, 6),
    deal: int = 0,
    source: str = "ideal",
    run: Run = None,
    row_yaw: int = YAW_AT_FIRST,
    row_pitch: int = PITCH_AT_FIRST,
) -> View:
    tokens, (R, ideal, outlined, whose, _) = row(deal), in_use(source, run)
    order = swapped(picks)
    others = tokens[np.subtract(order, 1)]
    steps = moves(R[tokens], picks), moves(R[others], picks)
    end, other_end = (moment(each, LENGTH).now for each in steps)
    now, other_now = (moment(each, progress(walk, picks)[1]).now for each in steps)
    turn, swapped_turn, turn_now, other_turn_now = degrees(
        np.array([end, other_end, now, other_now])
    )
    apart, marked = between(end, other_end), (np.flatnonzero(labels(tokens)) + 1).tolist()

    tone: plot.Tone = "broken" if likeness(apart) == "different" else "after"
    upper = Lane("In the row’s order", swapped(()), R[tokens], ideal[tokens], "after")
    lower = Lane("First two chosen, swapped", order, R[others], ideal[others], tone)
    view, token = (row_yaw, row_pitch), max(math.ceil(walk), 1)
    return View(
        sheet(
            road(upper, FOOT + HEIGHT, picks, marked),
            flight(upper, FOOT + HEIGHT, picks, walk, outlined, view),
            road(lower, FOOT, picks, []),
            flight(lower, FOOT, picks, walk, outlined, view),
            height=FOOT + 2 * HEIGHT - 6,
        ),
        tokens=tokens,
        marked=marked,
        token=token,
        other_token=order[token - 1],
        angles=degrees(R[[tokens[token - 1], others[token - 1]]]).round().astype(int),
        turn_now=turn_now,
        other_turn_now=other_turn_now,
        turn=turn,
        swapped_turn=swapped_turn,
        apart=apart,
        arrival=likeness(turn),
        endings=likeness(apart),
        ideally_cancel=product(tokens[[pick - 1 for pick in picks]]) == 0,
        outlined=outlined,
        whose=whose,
    )


# Every value of every control but the 10,000 rows, which would take the build a minute.
carry.most_settings = 401


@carry.law
def the_frame_follows_the_group_law(picks: tuple[int, ...], deal: int) -> Equal:
    tokens = row(deal)
    by_the_table = IDEAL[product(tokens[[pick - 1 for pick in picks]])]
    return Equal(moment(moves(IDEAL[tokens], picks), LENGTH).now, by_the_table)
