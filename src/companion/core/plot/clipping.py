"""Where a panel's marks are cut off."""

from companion.core.plot.shapes import Box, Ellipse, Path, Point, Shape

OVERHANG = 8  # lets a dot or a thick line sit on the edge of the axes without being cut
HAIR = 1.5


def clipped(
    shapes: list[Shape], area: Box, axes: bool
) -> tuple[Box, list[Shape], tuple[Shape, ...]]:
    """The box, the shapes that it cuts, and those that stand in front of it.

    Once a mark runs out of the axes, the cut is at the axes, and the dots within them stay whole.
    """
    tight = _grown(area, HAIR)
    if not axes or not any(_leaves(shape, tight) for shape in shapes):
        return _grown(area, OVERHANG), shapes, ()
    dots = [shape for shape in shapes if shape.style == "dot" and _holds(tight, _middle(shape))]
    return tight, [shape for shape in shapes if shape.style != "dot"], tuple(dots)


def _grown(box: Box, by: float) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def _holds(box: Box, point: Point) -> bool:
    return box.left <= point[0] <= box.right and box.top <= point[1] <= box.bottom


def _middle(dot: Shape) -> Point:
    if isinstance(dot, Ellipse):
        return dot.x, dot.y
    (corners,) = dot.runs
    return (corners[0] + corners[4]) / 2, (corners[1] + corners[5]) / 2


def _leaves(shape: Shape, box: Box) -> bool:
    if shape.style == "dot":
        return not _holds(box, _middle(shape))
    if not isinstance(shape, Path):
        x, y, across, down = shape[:4]
        return not (_holds(box, (x - across, y - down)) and _holds(box, (x + across, y + down)))
    if shape.style == "solid":  # an arrow's barbs may stand out, and its shaft tells
        return False
    left, top, right, bottom = box
    for run in filter(None, shape.runs):
        xs, ys = run[::2], run[1::2]
        if min(xs) < left or max(xs) > right or min(ys) < top or max(ys) > bottom:
            return True
    return False
