"""An ordered product of rotations is where a frame ends up, carried along the row."""

from itertools import accumulate

import numpy as np

from companion import Array, Equal, Faces, Picks, Timeline, View, illustration

from ..group import labels, product
from ..icosahedron import IDEAL
from ..rotations import degrees, exp, log
from ..shared import DEAL, SOURCE, TRAINING, Run, rotations, row, whose
from .figure import tiles, walker

IDENTITY = np.eye(3)


def moves(M: Array, picks: tuple[int, ...]) -> list[Array]:
    """What happens at each token: its rotation if it is chosen, and otherwise nothing."""
    return [M[t] if t + 1 in picks else IDENTITY for t in range(len(M))]


def frames(steps: list[Array]) -> list[Array]:
    """The frame before the first token, and after each one."""
    return list(accumulate(steps, np.matmul, initial=IDENTITY))


def part_way(steps: list[Array], carried: list[Array], walk: float) -> Array:
    done, share = int(walk), walk % 1
    return carried[done] @ exp(share * log(steps[done])) if share else carried[done]


def swapped(tokens: Array, picks: tuple[int, ...]) -> Array:
    other, places = tokens.copy(), [pick - 1 for pick in picks[:2]]
    other[places] = tokens[places[::-1]]
    return other


@illustration(
    picks=Picks("Turn at these tokens", 8),
    walk=Timeline("Walk along the row", 8, seconds_each=0.6),
    deal=DEAL,
    source=SOURCE,
    run=TRAINING.result,
)
def carry(
    picks: tuple[int, ...] = (1, 4, 6),
    walk: float = 8,
    deal: int = 0,
    source: str = "ideal",
    run: Run = None,
) -> View:
    tokens, R = row(deal), rotations(source, run)
    others, chosen = swapped(tokens, picks), [pick - 1 for pick in picks]
    steps, other_steps = moves(R[tokens], picks), moves(R[others], picks)
    ours, theirs = frames(steps), frames(other_steps)
    now, other_now = part_way(steps, ours, walk), part_way(other_steps, theirs, walk)
    ends = np.array([ours[-1], theirs[-1], ours[-1].T @ theirs[-1], now, other_now])
    turn, swapped_turn, apart, turn_now, other_turn_now = degrees(ends).tolist()
    exact, marked = product(tokens[chosen]), labels(tokens)
    commute = exact == product(others[chosen])
    return View(
        walker(now, turn_now, "In the row's order", "after"),
        walker(
            other_now, other_turn_now, "First two moves swapped", "after" if commute else "broken"
        ),
        Faces("picks", tiles(tokens, ours[1:], picks, marked, walk)),
        tokens=tokens,
        turn=turn,
        swapped_turn=swapped_turn,
        apart=apart,
        element=exact,
        commute=commute,
        marked=(np.flatnonzero(marked) + 1).tolist(),
        whose=whose(source, run),
    )


# Every value of every control but the 10,000 rows, which would take the build a minute.
carry.most_settings = 401


@carry.law
def the_frame_follows_the_group_law(picks: tuple[int, ...], deal: int) -> Equal:
    tokens = row(deal)
    by_the_table = IDEAL[product(tokens[[pick - 1 for pick in picks]])]
    return Equal(frames(moves(IDEAL[tokens], picks))[-1], by_the_table)
