"""One filter in four orientations: turning the image turns the maps and cycles the channels."""

import numpy as np

from companion import Array, Choice, Equal, View, gap, illustration, own

from ..turns import QUARTER_TURNS
from .figure import agreement, layer, totals

# Fitted: a tick mark whose brightness was chosen to give the totals that the book prints.
IMAGE = own("Image", [[0, 0, 0, 1], [0, 0, 0, 1], [2, 0, 2, 0], [0, 2, 0, 0]], high=255)
FILTERS = {
    "edge": own("Filter, in place of “edge”", [[1, 0, -1], [2, 0, -2], [1, 0, -1]], low=-9, high=9),
    "corner": np.array([[1, 1, 1], [1, 0, 0], [0, 0, -1]]),
}


def orientations(k: Array) -> Array:
    return np.array([np.rot90(k, g) for g in range(4)])


def lift(f: Array, filters: Array) -> Array:
    """F(g, x): the zero-padded image correlated with each orientation. (n, n) -> (4, n, n)."""
    padded = np.zeros((len(f) + 2, len(f) + 2), f.dtype)
    padded[1:-1, 1:-1] = f
    window = np.arange(len(f))[:, None] + np.arange(3)
    return np.asarray(np.einsum("xuyv,guv->gxy", padded[window][:, :, window], filters))


def turn_maps(F: Array, s: int) -> Array:
    return np.rot90(F, s, axes=(1, 2))


def cycle_channels(F: Array, places: int) -> Array:
    return F[np.arange(4) - places]


@illustration(
    turn=Choice("Turn the input by (degrees)", QUARTER_TURNS),
    filter=Choice("Filter", FILTERS),
)
def lifting(turn: int = 90, filter: str = "edge") -> View:
    k, s = orientations(FILTERS[filter]), turn // 90
    turned = np.rot90(IMAGE, s)
    before, after = lift(IMAGE, k), lift(turned, k)
    # Try all four ways of matching old channels with new ones, and see which fits.
    turned_maps = turn_maps(before, s)
    misfits = [gap(after, cycle_channels(turned_maps, places)) for places in range(4)]
    places = min(range(4), key=lambda each: (misfits[each], each != s))  # several may fit
    return View(
        layer(IMAGE, turned, k, before, after, turn, places),
        totals(before, after, places),
        agreement(cycle_channels(turned_maps, s), after),
        totals_before=before.sum(axis=(1, 2)),
        totals_after=after.sum(axis=(1, 2)),
        places=places,
        gap=misfits[s],
        compared=after.size,
        weights=k[0].size,
        separate_weights=k.size,
    )


@lifting.law
def maps_turn_and_channels_cycle(turn: int, filter: str) -> Equal:
    k, s = orientations(FILTERS[filter]), turn // 90
    return Equal(lift(np.rot90(IMAGE, s), k), cycle_channels(turn_maps(lift(IMAGE, k), s), s))
