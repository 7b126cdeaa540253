"""Turns made one after another, and how alike two endings are."""

from functools import reduce
from typing import Literal, NamedTuple

import numpy as np

from companion import Array

from .rotations import degrees, exp, log

IDENTITY = np.eye(3)
EXACT, NEAR = 1e-6, 5  # degrees


class Moment(NamedTuple):
    """Where the finished moves have `brought` us, and the vector of the `turn` since."""

    brought: Array
    turn: Array

    @property
    def now(self) -> Array:
        return self.brought @ exp(self.turn)


def moment(moves: Array, made: float, alongside: Array | None = None) -> Moment:
    """After so many of the `moves`, (n, 3, 3). A half turn could go either way round, and goes the
    way that is nearer to the move `alongside`."""
    done, share = int(made), made % 1
    brought = reduce(np.matmul, moves[:done], IDENTITY)
    if not share:
        return Moment(brought, np.zeros(3))
    turn = log(moves[done])
    is_half = degrees(moves[done]) > 180 - EXACT
    if is_half and alongside is not None and turn @ log(alongside[done]) < 0:
        turn = -turn
    return Moment(brought, share * turn)


def likeness(apart: float) -> Literal["same", "near", "different"]:
    """Of two attitudes, so many degrees apart. Every sentence about an ending goes by this."""
    return "same" if apart < EXACT else "near" if apart < NEAR else "different"
