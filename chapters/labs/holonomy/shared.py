"""What the lab's parts have in common: their controls, and the row of tokens."""

import random

import numpy as np

from companion import Array, Choice, Seed, Slider

from .group import ORDER
from .icosahedron import ANGLES

# Fitted: chosen so that tokens 1, 4 and 6 give the turns that the published page prints.
FIRST_ROW = (1, 20, 33, 12, 47, 13, 26, 55)
# By the axis and not the angle, since a head may trade the turns of 72 and 144 degrees.
_AXES = {
    "None": [0],
    "About a face": [120],
    "About a tip": [72, 144],
    "About an edge": [180],
}
BY_AXIS = {axis: [g for g in range(ORDER) if ANGLES[g] in angles] for axis, angles in _AXES.items()}

SOURCE = Choice("Whose rotations, in the whole lab", ["ideal", "recorded", "overlay", "yours"])
DEAL = Seed("Row number", "Deal a new row")
YAW = Slider("Look from the side (degrees)", -180, 180, drag="x")
PITCH = Slider("Look from above (degrees)", -90, 90, drag="y")


def dealt(deal: int, length: int = len(FIRST_ROW)) -> Array:
    generator = random.Random(deal)
    return np.array([generator.randrange(ORDER) for _ in range(length)])


def row(deal: int) -> Array:
    return dealt(deal) if deal else np.array(FIRST_ROW)
