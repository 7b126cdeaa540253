"""The image, the filters and the response maps, then two tests of where the numbers went."""

import numpy as np

from companion import Array, plot

from ..drawing import box, dial, stage
from ..turns import QUARTER_TURNS

CELL, PIXEL, WEIGHT = 19, 21, 16  # the side of one number in a map, the image and a filter
COLUMNS = (-129, -43, 43, 129)
IMAGES, IMAGE_ROW, FILTER_ROW = (-105, 105), 141, 52
MAP_ROWS = {"before": -35, "after": -143}
CELLS = [(row, column) for row in range(4) for column in range(4)]


def _grid(
    cells: Array, tone: plot.Tone, x: float, y: float, side: int, limit: float
) -> list[plot.Mark]:
    """About its middle. Of a reader's numbers that are too long to print, only the signs are."""
    half, fit = len(cells) * side / 2, bool(abs(cells).max() < 100 and not (cells % 1).any())
    corner = x - half, y + half
    negative = np.argwhere(cells.round(9) < 0)[:, ::-1] + 0.5
    return [
        plot.cells(cells, tone, at=corner, cell=(side, side), limit=limit, numbers=fit),
        *(plot.text(corner + at * (side, -side), "−") for at in negative if not fit),
    ]


def _pointing() -> list[plot.Mark]:
    """Each response names the patch and the filter that made it."""
    marks: list[plot.Mark] = []
    spots, shows = [], []
    for (when, y), image in zip(MAP_ROWS.items(), IMAGES, strict=True):
        for row, column in CELLS:
            across, up, name = column - 1.5, 1.5 - row, f"patch {row + 1}, {column + 1} {when}"
            marks.append(_frame(name, image + across * PIXEL, IMAGE_ROW + up * PIXEL, 1.5 * PIXEL))
            spots += [(x + across * CELL, y + up * CELL) for x in COLUMNS]
            shows += [(name, f"filter at {degrees}°") for degrees in QUARTER_TURNS]
    for x, degrees in zip(COLUMNS, QUARTER_TURNS, strict=True):
        marks.append(_frame(f"filter at {degrees}°", x, FILTER_ROW, 1.5 * WEIGHT))
    xs, ys = np.transpose(spots)
    return [*marks, plot.spots(xs, ys, shows, size=(CELL, CELL))]


def _frame(name: str, x: float, y: float, half: float) -> plot.Mark:
    corners = box(x - half, y - half, x + half, y + half)
    xs, ys = np.transpose([*corners, corners[0]])
    return plot.detail(name, plot.polygon(corners), plot.line(xs, ys))


POINTING = _pointing()


def layer(
    image: Array, turned: Array, filters: Array, before: Array, after: Array, turn: int, places: int
) -> plot.Panel:
    """One map is picked out, to be followed."""
    limit, bright, (left, right), (upper, lower) = (
        abs(before).max(),
        abs(image).max(),
        IMAGES,
        MAP_ROWS.values(),
    )
    rail, handle = dial("turn", np.arange(0, 271, 10), 27, (0, IMAGE_ROW))
    marks = [
        *_grid(image, "before", left, IMAGE_ROW, PIXEL, bright),
        plot.moving(
            "image",
            _grid(turned, "after", right, IMAGE_ROW, PIXEL, bright),
            about=(right, IMAGE_ROW),
            turn=turn,
        ),
        rail,
        plot.moving("dial", handle, about=(0, IMAGE_ROW), turn=turn),
        plot.text((0, IMAGE_ROW), f"{turn}°", style="bold"),
        plot.text((left, 192), "image", "before"),
        plot.text((right, 192), "turned", "after"),
        plot.text((0, upper + 47), "each filter’s map of the image", "before"),
        plot.text((0, lower - 48), "and of the turned image", "after"),
    ]
    for g, (x, degrees) in enumerate(zip(COLUMNS, QUARTER_TURNS, strict=True)):
        goes = (g + places) % 4
        tones: tuple[plot.Tone, plot.Tone] = ("before", "after") if g else ("kept", "kept")
        centre = COLUMNS[goes], lower
        marks += [
            plot.text((x, FILTER_ROW + 33), f"filter at {degrees}°", "faint"),
            *_grid(filters[g], "faint", x, FILTER_ROW, WEIGHT, 3 * abs(filters).max()),
            *_grid(before[g], tones[0], x, upper, CELL, limit),
            plot.arrow(
                (x, upper - 40), (centre[0], lower + 41), tones[1], weight="thin" if g else "full"
            ),
            plot.moving(
                g, _grid(after[goes], tones[1], *centre, CELL, limit), about=centre, turn=turn
            ),
        ]
    return stage(marks, POINTING, height=402)


def totals(before: Array, after: Array, places: int) -> plot.Panel:
    """Each turned total is known by the channel that it came from."""
    old, new = before.sum(axis=(1, 2)), after.sum(axis=(1, 2))
    reach = 1.35 * abs(old).max() or 1
    return plot.panel(
        plot.bars(np.arange(4) - 0.19, old, "before", width=0.34, numbers=True, key="image"),
        [
            plot.moving(
                (g - places) % 4,
                plot.bars(
                    g + 0.19, total, "after", width=0.34, numbers=True, key="" if g else "turned"
                ),
            )
            for g, total in enumerate(new)
        ],
        title="The total of each map",
        x=plot.axis(
            -0.6, 3.6, "channel", ticks={g: f"{at}°" for g, at in enumerate(QUARTER_TURNS)}
        ),
        y=(-reach if min(old) < 0 else 0, reach),
    )


def agreement(predicted: Array, after: Array) -> plot.Panel:
    reach = 1.15 * abs(after).max() or 1
    x, y = np.transpose(
        sorted(set(zip(predicted.ravel().tolist(), after.ravel().tolist(), strict=True)))
    )
    return plot.panel(
        plot.line([-reach, reach], [-reach, reach], "kept", label="equal", weight="thin"),
        plot.dots(x, y, "after"),
        title=f"All {after.size} responses to the turned image",
        x=plot.axis(-reach, reach, "the old maps, turned and moved on"),
        y=plot.axis(-reach, reach, "computed afresh"),
    )
