"""The whole layer, on the task that it was made for."""

from functools import lru_cache

import numpy as np

from companion import Array, Seed, Slider, View, data_file, illustration

from ..group import labels, subsets
from ..icosahedron import IDEAL
from ..layer import Layer, sigmoid
from ..moves import EXACT
from ..planes import PITCH_AT_FIRST, YAW_AT_FIRST
from ..rotations import degrees
from ..shared import PITCH, YAW, dealt
from ..sheet import sheet
from .figure import HEIGHT, answers, flock

LENGTH = 11

with np.load(data_file("../layer.npz")) as _file:
    LAYER = Layer(*(_file[name].astype(float) for name in Layer._fields))
    SCORES = {name: _file[name].item() for name in ("held_out", "mistakes")}
    SHARES = {name: 100 * _file[name].item() for name in ("accuracy", "order_blind", "marked")}


@lru_cache(maxsize=4)  # they stand still during an orbit
def beliefs_about(sequence: int) -> Array:
    return sigmoid(LAYER.scores(dealt(sequence, LENGTH)))


@illustration(
    place=Slider("Tap a token, or slide to choose one", 1, LENGTH),
    sequence=Seed("Long row number", "Deal a new long row"),
    flock_yaw=YAW,
    flock_pitch=PITCH,
)
def real_task(
    place: int = 3,
    sequence: int = 1,
    flock_yaw: int = YAW_AT_FIRST,
    flock_pitch: int = PITCH_AT_FIRST,
) -> View:
    tokens, beliefs = dealt(sequence, LENGTH), beliefs_about(sequence)
    truth, (chosen, members) = labels(tokens), subsets(LENGTH, 3)
    ours = chosen[:, members[:, place - 1]]
    A, B, C = IDEAL[tokens[ours]]
    attitudes = A @ B @ C
    level = degrees(attitudes) < EXACT
    return View(
        sheet(
            flock(attitudes, level, place, flock_yaw, flock_pitch),
            answers(beliefs, truth, place),
            height=HEIGHT,
        ),
        tokens=tokens,
        cancelling=(ours.T[level] + 1).tolist(),
        says_yes=bool(beliefs[place - 1] > 0.5),
        marked=(np.flatnonzero(truth) + 1).tolist(),
        predicted=(np.flatnonzero(beliefs > 0.5) + 1).tolist(),
        right=np.count_nonzero((beliefs > 0.5) == truth),
    )


# All 10,000 rows would take the build a minute.
real_task.most_settings = 50


@real_task.example
def ours() -> dict[str, float]:
    return SCORES | SHARES | {"heads": LAYER.w_g.shape[1]}
