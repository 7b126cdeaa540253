"""Each of the sixty rotations, ideal and learned, acting on the icosahedron."""

import numpy as np

from companion import Equal, Grid, View, illustration

from ..group import TIMES
from ..heads import RECORDED_HEAD, TRAINING, Run, in_use, learned
from ..icosahedron import ANGLES, IDEAL, VERTICES
from ..moves import likeness
from ..one_head import triples_right
from ..rotations import between, degrees
from ..shared import BY_AXIS, PITCH, SOURCE, YAW
from .figure import turned

THROUGH = {72: "two tips", 144: "two tips", 120: "two faces", 180: "two edges"}


@illustration(
    element=Grid("Tap a dot on the die, or a number", BY_AXIS),
    source=SOURCE,
    run=TRAINING.follower,
    yaw=YAW,
    pitch=PITCH,
)
def sixty(
    element: int = 1, source: str = "ideal", run: Run = None, yaw: int = 22, pitch: int = 10
) -> View:
    rotations, fit = in_use(source, run), learned(source, run)
    R, ideal = rotations.drawn[element], rotations.ideal[element]
    error = between(R, ideal)
    return View(
        turned(rotations, element, yaw, pitch),
        name=f"{element:02}",
        angle=round(float(degrees(R))),
        through=THROUGH.get(ANGLES[element], ""),
        error=error,
        fits=likeness(error) != "different",
        second=rotations.second,
        dies_angle=ANGLES[element],
        traded=round(float(degrees(ideal))) != ANGLES[element],
        owner="Your head" if source == "yours" and run else "The recorded head",
        worst_error=0 if source == "ideal" else fit.errors.max(),
        outlined=rotations.outlined,
        whose=rotations.whose,
    )


# Enough for every value of every control.
sixty.most_settings = 361


@sixty.law
def a_symmetry_takes_vertices_to_vertices(element: int) -> Equal:
    return Equal((VERTICES @ IDEAL[element].T @ VERTICES.T).max(axis=1), np.ones(12))


@sixty.law
def the_rotations_obey_the_group_law(element: int) -> Equal:
    return Equal(IDEAL[element] @ IDEAL, IDEAL[TIMES[element]])


@sixty.example
def recorded() -> dict[str, int]:
    return {"right": triples_right(RECORDED_HEAD)}
