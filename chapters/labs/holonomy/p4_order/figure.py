"""Two icosahedra, part of the way through two moves."""

from companion import Array, plot

from ..moves import IDENTITY, moment
from ..rotations import log
from ..sheet import WIDTH
from ..solids import axle, ghost, icosahedron, trail

RADIUS, HEIGHT = 76, 215


def solid(moves: Array, ideal: Array | None, made: float, tone: plot.Tone) -> list[plot.Body]:
    """`tone` is that of the second move. The `ideal` moves are outlined, if they are given."""
    latest = moment(moves, made)
    bodies = [
        *icosahedron(latest.now, RADIUS, tone if made > 1 else "after"),
        *axle(*latest, 0.8 * RADIUS, 1.1 * RADIUS),
        trail(IDENTITY, min(made, 1) * log(moves[0]), RADIUS, "after"),
    ]
    if made > 1:
        bodies.append(trail(moves[0], (made - 1) * log(moves[1]), RADIUS, tone))
    if ideal is not None:
        bodies.append(ghost(moment(ideal, made, alongside=moves).now, RADIUS))
    return bodies


def half(side: int, title: str, bodies: list[plot.Body], yaw: int, pitch: int) -> list[plot.Mark]:
    x = WIDTH * (1 + 2 * side) / 4
    return [
        plot.text((x, HEIGHT - 9), title, style="bold"),
        plot.scene(bodies, yaw=yaw, pitch=pitch, at=(x, 108)),
    ]
