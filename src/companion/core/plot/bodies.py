"""What a scene can hold."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from companion.core.numbers import Array, printed
from companion.core.plot.arrow import pointed
from companion.core.plot.canvas import Canvas
from companion.core.plot.dots import dot
from companion.core.plot.labels import beside
from companion.core.plot.mark import WEIGHTS, filling, known_tone, numbers, one_of, point
from companion.core.plot.scene import Body, Piece, Seen
from companion.core.plot.shapes import Ellipse, Path, Run, Shape, Tone
from companion.core.problems import Problem

LIGHT = (-0.45, -0.6, 0.66)  # from the upper left, in the picture's axes
GLOSS = (0.85, 0.65, 0.45, 0.24)  # ever smaller highlights, which shade a ball
STICK = 0.17  # of a ball's radius
LIGHTEST_PERCENT, DARKEST_PERCENT = 4, 42


class Solid(Body):
    """A convex, translucent body. It veils what is behind its centre, and not what is before it."""

    def __init__(
        self, vertices: ArrayLike, faces: Iterable[Sequence[int]], tone: Tone = "ink"
    ) -> None:
        self.points, self.tone = points_in_space(vertices), known_tone(tone)
        self.faces = _corners(faces, len(self.points), fewest=3)

    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]:
        cx, cy, cz = (sum(axis) / len(seen) for axis in zip(*seen, strict=True))
        back: list[Run] = []
        front: list[Shape] = []
        for face in self.faces:
            x, y, z = seen[face[0]]
            nx, ny, nz = _normal(seen[face[0]], seen[face[1]], seen[face[2]])
            outward = nx * (x - cx) + ny * (y - cy) + nz * (z - cz)
            outline = tuple([part for index in face for part in seen[index][:2]])
            if math.copysign(1, outward) * nz < 1e-4:
                back.append(outline)
                continue
            percent = DARKEST_PERCENT - (DARKEST_PERCENT - LIGHTEST_PERCENT) * _lit(nx, ny, nz)
            front.append(Path((outline,), self.tone, "face", True, int(percent + 0.01) / 100))
        yield min(z for _, _, z in seen), [Path(tuple(back), self.tone, "thin", closed=True)]
        yield cz, front


class Facets(Body):
    """Flat, opaque polygons, seen from either side. `fill` is their share of the tone in shadow."""

    def __init__(
        self,
        vertices: ArrayLike,
        faces: Iterable[Sequence[int]],
        tone: Tone = "ink",
        *,
        fill: float = 0.6,
    ) -> None:
        self.points, self.tone = points_in_space(vertices), known_tone(tone)
        self.faces = _corners(faces, len(self.points), fewest=3)
        self.shade = filling(float(fill))[1] or 0.0

    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]:
        for face in self.faces:
            lit = _lit(*_normal(seen[face[0]], seen[face[1]], seen[face[2]]))
            shade = int(100 * self.shade * (1 - lit / 2) + 0.01) / 100
            outline = tuple([part for index in face for part in seen[index][:2]])
            depth = sum([seen[index][2] for index in face]) / len(face)
            yield depth, [Path((outline,), self.tone, "shaded", True, shade)]


def _normal(a: Seen, b: Seen, c: Seen) -> Seen:
    """Of length 1, to either side of the triangle."""
    ux, uy, uz = a[0] - c[0], a[1] - c[1], a[2] - c[2]
    vx, vy, vz = b[0] - c[0], b[1] - c[1], b[2] - c[2]
    x, y, z = uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx
    size = math.hypot(x, y, z) or 1
    return x / size, y / size, z / size


def _lit(x: float, y: float, z: float) -> float:
    """From 0 to 1, for the side that is seen of a face with this normal."""
    return max(0, (x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]) * (1 if z >= 0 else -1))


class Globe(Body):
    """A translucent ball about the origin, which veils whatever is on its far side."""

    def __init__(self, radius: float = 1, tone: Tone = "faint") -> None:
        self.points, self.tone = points_in_space([(0, 0, 0), (radius, 0, 0)]), known_tone(tone)

    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]:
        radius = abs(float(self.points[1, 0]))
        radii = radius * canvas.x_scale, radius * -canvas.y_scale
        yield 0, [Ellipse(*seen[0][:2], *radii, self.tone, "globe")]


class Ray(Body):
    """An arrow, with `label` beyond its tip."""

    def __init__(
        self,
        tail: ArrayLike,
        tip: ArrayLike,
        tone: Tone = "ink",
        *,
        label: object = "",
        weight: str = "full",
    ) -> None:
        self.points, self.tone = points_in_space([tail, tip]), known_tone(tone)  # type: ignore[arg-type]
        self.label, self.style = printed(label), one_of("weight", weight, WEIGHTS)

    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]:
        (x0, y0, z0), (x1, y1, z1) = seen
        shapes, direction = pointed([(x0, y0), (x1, y1)], self.tone, self.style)
        if self.label:
            canvas.loose_labels.append(beside((x1, y1), direction, 2, self.label, self.tone))
        yield (z0 + z1) / 2, shapes


class Beads(Body):
    """Dots, shaped by their tone as in the plane."""

    def __init__(self, points: ArrayLike, tone: Tone = "ink", *, size: float = 4.5) -> None:
        self.points, self.tone, self.size = points_in_space(points), known_tone(tone), float(size)

    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]:
        for x, y, z in seen:
            yield z, [dot(x, y, self.size, self.tone)]


class Balls(Body):
    """Opaque spheres, with a `radius` in data units. `bonds` are pairs of indices, to be joined
    by sticks. `fill` is the share of the tone."""

    def __init__(
        self,
        points: ArrayLike,
        radius: float,
        tone: Tone = "ink",
        *,
        bonds: Iterable[Sequence[int]] = (),
        fill: float = 1,
    ) -> None:
        self.points, self.tone = points_in_space(points), known_tone(tone)
        self.radius, self.shade = abs(point((radius, 0))[0]), filling(float(fill))[1] or 0.0
        self.bonds = _corners(bonds, len(self.points), fewest=2)

    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]:
        r = self.radius * canvas.x_scale
        for x, y, z in seen:
            shapes: list[Shape] = [Ellipse(x, y, r, r, self.tone, "shaded", self.shade)]
            for size in GLOSS if self.shade > 0.5 else ():
                off = 0.62 * (1 - size) * r
                at = x + LIGHT[0] * off * 1.2, y + LIGHT[1] * off * 1.2
                shapes.append(Ellipse(*at, size * r, size * r, self.tone, "gloss"))
            yield z, shapes
        for a, b, *_ in self.bonds:
            (x0, y0, z0), (x1, y1, z1) = seen[a], seen[b]
            dx, dy = x1 - x0, y1 - y0
            across, length = math.hypot(dx, dy), math.hypot(dx, dy, z1 - z0)
            if across < 0.01 or length < 2 * r:
                continue
            inset, wx, wy = 0.95 * r / length, -dy / across * STICK * r, dx / across * STICK * r
            x0, y0, x1, y1 = x0 + inset * dx, y0 + inset * dy, x1 - inset * dx, y1 - inset * dy
            stick = x0 + wx, y0 + wy, x1 + wx, y1 + wy, x1 - wx, y1 - wy, x0 - wx, y0 - wy
            yield (z0 + z1) / 2, [Path((stick,), self.tone, "shaded", True, self.shade / 4)]


class Wires(Body):
    """Lines along `paths` of indices into `points`; by default, one through them all in turn."""

    def __init__(
        self,
        points: ArrayLike,
        tone: Tone = "ink",
        *,
        paths: Iterable[Sequence[int]] | None = None,
        weight: str = "full",
    ) -> None:
        self.points, self.tone = points_in_space(points), known_tone(tone)
        self.style = one_of("weight", weight, WEIGHTS)
        count = len(self.points)
        self.paths = _corners([range(count)] if paths is None else paths, count, fewest=1)

    def pieces(self, seen: list[Seen], canvas: Canvas) -> Iterator[Piece]:
        """Two pieces, behind the origin and before it: one for each segment would be slow."""
        halves: tuple[list[Run], list[Run]] = [], []
        depths: tuple[list[float], list[float]] = [], []
        for path in self.paths:
            last = None
            for a, b in pairwise(path):
                (x0, y0, z0), (x1, y1, z1) = seen[a], seen[b]
                near = z0 + z1 > 1e-3
                if near == last:
                    halves[near][-1] += (x1, y1)
                else:
                    halves[near].append((x0, y0, x1, y1))
                depths[near].append((z0 + z1) / 2)
                last = near
        for runs, depth in zip(halves, depths, strict=True):
            yield min(depth, default=0), [Path(tuple(runs), self.tone, self.style)]


def points_in_space(given: ArrayLike) -> Array:
    rows = numbers(given, 2, "a list of (x, y, z) points")
    if len(rows[0]) != 3:
        raise Problem(f"a point has {len(rows[0])} numbers", "Give a list of (x, y, z) points.")
    return np.asarray(given, float)


def _corners(lists: Iterable[Sequence[int]], count: int, fewest: int) -> list[Sequence[int]]:
    corners = list(lists)
    if not all(len(each) >= fewest and min(each) >= 0 and max(each) < count for each in corners):
        raise Problem(
            f"a face or path needs at least {fewest} of the {count} points",
            f"List them by their indices, from 0 to {count - 1}.",
        )
    return corners
