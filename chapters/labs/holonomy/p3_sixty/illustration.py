"""Each of the sixty rotations, ideal and learned, acting on the icosahedron."""

import numpy as np

from companion import Equal, Grid, View, illustration

from ..group import TIMES
from ..icosahedron import IDEAL, VERTICES
from ..one_head import triples_right
from ..rotations import degrees
from ..shared import (
    BY_ANGLE,
    PITCH,
    RECORDED_HEAD,
    SOURCE,
    TRAINING,
    YAW,
    Run,
    learned,
    rotations,
    whose,
)
from ..solids import TRACKED
from .figure import errors, turned


@illustration(
    element=Grid("Choose a rotation", BY_ANGLE),
    source=SOURCE,
    yaw=YAW,
    pitch=PITCH,
    run=TRAINING.result,
)
def sixty(
    element: int = 1, source: str = "ideal", yaw: int = 22, pitch: int = 10, run: Run = None
) -> View:
    fit, R = learned(source, run), rotations(source, run)[element]
    exact = IDEAL[element] if source == "ideal" else fit.ideal[element]
    owner = "your" if source == "yours" and run else "the recorded"
    return View(
        turned(R, exact if source in ("overlay", "yours") else None, element, yaw, pitch),
        errors(tuple(fit.errors.tolist()), element, owner),
        name=f"{element:02}",
        angle=float(degrees(R)),
        exact_angle=round(float(degrees(exact))),
        stays=bool(exact @ TRACKED @ TRACKED > 0.99),
        owner=owner,
        error=fit.errors[element],
        mean_error=fit.errors.mean(),
        worst_error=fit.errors.max(),
        twin=fit.twin,
        whose=whose(source, run),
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
