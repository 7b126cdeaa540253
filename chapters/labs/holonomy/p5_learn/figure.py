"""Sixty rotations as sixty places on a ball, and how often they give the right answer."""

import numpy as np

from companion import plot

from ..group import ORDER, TIMES
from ..heads import LONGEST_SILENCE
from ..icosahedron import IDEAL, TWIN, VERTICES, Fit
from ..one_head import POLISH, SEARCH
from ..sheet import WIDTH, sheet
from ..solids import EDGES

STEPS = SEARCH.steps + POLISH.steps
RADIUS, HEIGHT = 154, 318
PATCHED = 22  # degrees from the ideal, within which five rotations get their patch

# A third of the way along an edge: the ideal rotations carry it to the corners of a football.
_THIRD = (2, 1) @ VERTICES[list(EDGES[0])]
POINT = _THIRD / np.linalg.norm(_THIRD)
_NEIGHBOURS = np.argsort(-(IDEAL @ POINT @ POINT).round(9), kind="stable")[1:4]
_SEAMS = np.array([(g, h) for g in range(ORDER) for h in TIMES[g, _NEIGHBOURS] if g < h])


def _pentagons() -> list[list[int]]:
    fifth = next(g for g in _NEIGHBOURS if TIMES[g, g])
    rings = [[g] for g in range(ORDER)]
    for ring in rings:
        for _ in range(4):
            ring.append(int(TIMES[ring[-1], fifth]))
    return [ring for ring in rings if ring[0] == min(ring)]


SEAMS = {False: _SEAMS.tolist(), True: TWIN[_SEAMS].tolist()}
PENTAGONS = {False: _pentagons(), True: TWIN[_pentagons()].tolist()}


def football(fit: Fit, tone: plot.Tone, yaw: int, pitch: int) -> plot.Panel:
    places, errors = RADIUS * fit.rotations @ POINT, fit.errors.tolist()
    bodies = [
        plot.wires(places, tone, paths=SEAMS[fit.twin], weight="thin"),
        plot.globe(RADIUS),
        plot.beads(places, tone, size=3.2),
    ]
    if found := [
        ring for ring in PENTAGONS[fit.twin] if sum(errors[g] for g in ring) < 5 * PATCHED
    ]:
        corners = 0.84 * places[found] + 0.16 * places[found].mean(axis=1, keepdims=True)
        patches = [range(5 * k, 5 * k + 5) for k in range(len(found))]
        bodies.append(plot.facets(corners.reshape(-1, 3), patches, tone, fill=0.9))
    scene = plot.scene(bodies, yaw=yaw, pitch=pitch, at=(WIDTH / 2, HEIGHT / 2))
    return sheet(scene, height=HEIGHT)


def scores(curves: list[list[float]], step: int, right: float, tone: plot.Tone) -> plot.Panel:
    """The last curve has reached `step`, with so many percent `right`. Guessing gets half."""
    marks: list[plot.Mark] = []
    for attempt, curve in enumerate(curves, start=1):
        steps, shares = [*range(0, LONGEST_SILENCE * len(curve) + 1, LONGEST_SILENCE)], [50, *curve]
        if attempt < len(curves):
            marks += [
                plot.line(steps, shares, "broken", weight="thin"),
                plot.dots(steps[-1], shares[-1], "broken", size=3),
            ]
        else:
            marks.append(plot.line([*steps, step], [*shares, right], tone))
    return plot.panel(
        marks,
        plot.dots(step, right, tone, size=4),
        title="Triples answered rightly",
        x=plot.axis(0, STEPS, "step", ticks=range(0, STEPS + 1, 300)),
        y=plot.axis(40, 100, ticks=(50, 75, 100), unit="%"),
        size=(340, 150),
    )
