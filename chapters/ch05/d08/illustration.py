"""An energy made of distances is invariant, so its forces are equivariant and sum to zero."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from companion import Array, Choice, Equal, Slider, View, gap, illustration, own

from ..turns import rotation
from .figure import SWEEP, from_above, in_space, sweep
from .geometry import crowding, degrees_between, pairs

# Fitted: chosen to give the energy and the forces that the book prints.
FITTED = [[0.0, 0, 0], [0.94, -0.116, -0.01], [-0.028, 0.996, -0.036], [0.208, 0.177, 0.837]]
ATOMS = own("Atoms, as x, y and z", FITTED, low=-5, high=5, count=(2, 8), check=crowding)
SHIFT = np.array([2.4, -1.6, 0.8])
KAPPA, R0 = 2.0, 1.2
TILTS = {"distances": 0.0, "raw": 0.3}  # how much of the sum of x-coordinates is added
PAIRS = pairs(len(ATOMS))


def E(r: Array, tilt: float) -> Array:
    """Positions (..., n, 3) -> energy (...). PAIRS @ r lists r_i - r_j for i < j."""
    distances = np.linalg.norm(PAIRS @ r, axis=-1)
    return np.asarray((KAPPA / 2 * (distances - R0) ** 2).sum(-1) + tilt * r[..., 0].sum(-1))


def F(r: Array, tilt: float) -> Array:
    """Minus the gradient of E, (..., n, 3)."""
    bonds = PAIRS @ r
    distances = np.linalg.norm(bonds, axis=-1, keepdims=True)
    return np.asarray(-PAIRS.T @ (KAPPA * (distances - R0) * bonds / distances) - (tilt, 0, 0))


def turned(vectors: Array, angle: ArrayLike) -> Array:
    """About the z axis."""
    R = np.zeros((*np.shape(angle), 3, 3))
    R[..., :2, :2], R[..., 2, 2] = rotation(angle), 1
    return vectors @ R.mT


@cache
def unmoved(tilt: float) -> tuple[Array, Array]:
    return E(ATOMS, tilt), F(ATOMS, tilt)


@cache
def at_every_angle(tilt: float) -> tuple[Array, Array]:
    swept = turned(ATOMS, SWEEP) + SHIFT
    return E(swept, tilt), F(swept, tilt)[:, 0]


@illustration(
    angle=Slider("Rotation applied (degrees)", 0, 270),
    energy=Choice("Energy built from", TILTS),
    yaw=Slider("Seen from round (degrees)", -180, 180, drag="x"),
    pitch=Slider("Seen from above (degrees)", 0, 90, drag="y"),
)
def rigid_move(angle: int = 60, energy: str = "distances", yaw: int = -30, pitch: int = 24) -> View:
    tilt, r = TILTS[energy], turned(ATOMS, angle) + SHIFT
    (energy_before, before), energy_after = unmoved(tilt), E(r, tilt)
    predicted, recomputed = turned(before, angle), F(r, tilt)
    miss = gap(recomputed, predicted)
    return View(
        in_space(ATOMS, r, predicted, recomputed, (energy_before, energy_after), angle, yaw, pitch),
        from_above(ATOMS, before, r, predicted, recomputed, miss, SHIFT),
        sweep(*at_every_angle(tilt), angle, energy_after, recomputed[0]),
        energy_before=energy_before,
        energy_after=energy_after,
        energy_change=gap(energy_after, energy_before),
        springs_before=unmoved(0)[0],
        springs=E(r, 0),
        x_before=ATOMS[:, 0].sum(),
        x_after=r[:, 0].sum(),
        force_before=before[0],
        predicted=predicted[0],
        recomputed=recomputed[0],
        gap=miss,
        between=degrees_between(recomputed[0], predicted[0]),
        total_force=recomputed.sum(axis=0),
    )


rigid_move.most_settings = 542  # each angle and energy, from a new side each time


@rigid_move.law(energy="distances")
def the_energy_is_invariant(angle: int, energy: str) -> Equal:
    return Equal(E(turned(ATOMS, angle) + SHIFT, TILTS[energy]), E(ATOMS, TILTS[energy]))


@rigid_move.law(energy="distances")
def its_forces_turn_with_the_molecule(angle: int, energy: str) -> Equal:
    tilt = TILTS[energy]
    return Equal(F(turned(ATOMS, angle) + SHIFT, tilt), turned(F(ATOMS, tilt), angle))


@rigid_move.law(energy="distances")
def its_forces_sum_to_zero(angle: int, energy: str) -> Equal:
    return Equal(F(turned(ATOMS, angle) + SHIFT, TILTS[energy]).sum(axis=0), 0)


@rigid_move.example
def quarter_turn() -> dict[str, object]:
    given, angle = np.array([0.4, 0, 0]), 90
    force = turned(given, angle)
    return {"given": given, "angle": angle, "force": force, "size": np.linalg.norm(force)}
