"""The turned icosahedron, with a dot wherever its paint can go."""

from companion import plot

from ..group import TIMES
from ..heads import InUse
from ..moves import IDENTITY
from ..rotations import log
from ..sheet import WIDTH, camera, sheet
from ..solids import PATCH, axle, ghost, icosahedron, trail

RADIUS, HEIGHT = 128, 296
SPOT = PATCH.mean(axis=0)


def turned(rotations: InUse, element: int, yaw: int, pitch: int) -> plot.Panel:
    R = rotations.drawn[element]
    turn, spots = log(R), RADIUS * rotations.ideal @ SPOT @ R.T
    # Rounded, since a face may be exactly edge-on.
    facing = (rotations.ideal @ PATCH[2] @ R.T @ camera(yaw, pitch)[2]).round(6) > 0.1
    facing[0] = False  # that is where the paint is
    bodies = [
        *icosahedron(R, RADIUS, "after"),
        *axle(IDENTITY, turn, 0.8 * RADIUS, 1.15 * RADIUS),
        trail(IDENTITY, turn, RADIUS, "after"),
        plot.beads(spots[facing], "faint", size=2.8),
        plot.studs("element", spots[facing], TIMES[element, facing].tolist(), size=38),
    ]
    if rotations.outlined:
        bodies.append(ghost(rotations.ideal[element], RADIUS))
    return sheet(
        plot.scene(bodies, yaw=yaw, pitch=pitch, at=(WIDTH / 2, HEIGHT / 2)),
        plot.text((0, HEIGHT - 8), f"Rotation {element:02}", side="right", style="bold"),
        height=HEIGHT,
    )
