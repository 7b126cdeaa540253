"""The items as cards and their squares as areas, then each sum in all three orders."""

import numpy as np

from companion import Array, plot, printed

from ..drawing import box, rounded, stage, through

ROWS = np.array([[7.0, 6, 5], [2.6, 1.6, 0.6]])
WIDE, GAP, LARGEST = 324, 6, 112
CARD_TOP, CARD_HEIGHT, GROUND, TRAY = 146, 58, -36, -72


def cards(x: Array, terms: Array, which: Array) -> plot.Panel:
    """`which` says where each item was first listed. A term is a square's area, and its slab's."""
    sides = np.sqrt(abs(terms))
    narrowest = min(44, 0.72 * WIDE / len(x) - GAP / 2)
    units = np.linspace(1, 0.05, 40) * LARGEST / (sides.max() or 1)
    rows = np.maximum(np.outer(units, sides), narrowest) + GAP
    fitting = int((rows.sum(axis=1) <= WIDE + GAP).argmax())
    unit, total = units[fitting], abs(terms).sum()
    columns = rows[fitting] + (WIDE + GAP - rows[fitting].sum()) / len(x)
    middles = columns.cumsum() - columns / 2 - (WIDE + GAP) / 2
    edges = np.append(0, abs(terms)).cumsum() * WIDE / (total or 1) - WIDE / 2
    floor = TRAY - total * unit**2 / WIDE
    marks: list[plot.Mark] = []
    for place, (item, value, at) in enumerate(zip(which, x.tolist(), middles, strict=True)):
        half, (left, right) = sides[place] * unit / 2, edges[place : place + 2]
        marks += [
            plot.polygon(
                [(at - half, GROUND), (at + half, GROUND), (right, TRAY), (left, TRAY)], "faint"
            ),
            through([(at, CARD_TOP - CARD_HEIGHT), (at, GROUND + 2 * half)], "faint", "guide"),
            plot.moving(f"card {item}", _card(at, narrowest / 2, value)),
            plot.moving(f"square {item}", _square(at, half, unit)),
            plot.moving(f"slab {item}", _slab(left, right, floor, terms[place])),
        ]
    return stage(
        marks,
        plot.text((0, 160), "the list", "after"),
        through(
            [
                (-WIDE / 2 - 2, TRAY + 5),
                (-WIDE / 2 - 2, floor - 2),
                (WIDE / 2 + 2, floor - 2),
                (WIDE / 2 + 2, TRAY + 5),
            ],
            "kept",
        ),
        plot.text(
            (0, floor - 4),
            f"{'their squares fill' if terms.min() >= 0 else 'in all,'} {printed(terms.sum(), 8)}",
            "kept",
            side="below",
            style="bold",
        ),
    )


def _card(at: float, half: float, value: float) -> list[plot.Mark]:
    outline = rounded(at - half, CARD_TOP - CARD_HEIGHT, at + half, CARD_TOP, min(half, 6))
    middle, room = (at, CARD_TOP - CARD_HEIGHT / 2), half > 6 * len(printed(value))
    return [
        plot.polygon(outline, "after", fill=0.14),
        plot.text(middle, value, "after", style="large" if room else "bold"),
    ]


def _square(at: float, half: float, unit: float) -> list[plot.Mark]:
    left, right, top = at - half, at + half, GROUND + 2 * half
    rules = np.arange(unit, 2 * half - 1 if unit > 5 else 0, unit)
    return [
        plot.polygon(box(left, GROUND, right, top), "kept", fill=0.25),
        *(plot.line(left + rule, [GROUND, top], "kept", weight="guide") for rule in rules),
        *(plot.line([left, right], GROUND + rule, "kept", weight="guide") for rule in rules),
    ]


def _slab(left: float, right: float, floor: float, area: float) -> list[plot.Mark]:
    number = printed(area) if right - left > 3 + 7 * len(printed(area)) else ""
    return [
        plot.polygon(box(left, floor, right, TRAY), "kept", fill=0.25),
        plot.text(((left + right) / 2, (floor + TRAY) / 2), number, style="bold"),
    ]


def listed(x: Array, order: str) -> plot.Panel:
    places = (np.arange(len(x)) + 0.5) / len(x)
    return plot.panel(
        plot.bars(places, x, "after", numbers=True),
        title=f"The items, in {order} order",
        x=plot.axis(
            0, 1, "place in the list", ticks={at: str(n + 1) for n, at in enumerate(places)}
        ),
        y=plot.axis(0, 4.6, ticks=range(5)),
    )


def sums(
    squares: list[Array], weighted: list[Array], orders: tuple[str, ...], chosen: int
) -> plot.Panel:
    """The longest sum fills the width."""
    width = max(abs(terms.cumsum()).max() for terms in (*squares, *weighted)) or 1
    return plot.panel(
        _sum(squares, width, ROWS[0], "kept", "sum of squares"),
        _sum(weighted, width, ROWS[1], "broken", "position-weighted sum"),
        plot.dots(-0.035, ROWS[:, chosen], size=3.5),
        [
            plot.text((-0.045, y), name, "faint", side="left")
            for y, name in zip(ROWS.ravel(), orders * 2, strict=True)
        ],
        title="Two sums, term by term",
        x=(-0.36, 1.18),
        y=(0, 8.5),
        axes=False,
    )


def _sum(rows: list[Array], width: float, ys: Array, tone: plot.Tone, name: str) -> list[plot.Mark]:
    end = rows[0].sum() / width
    marks: list[plot.Mark] = [plot.text((-0.03, ys[0] + 0.92), name, tone, side="right")]
    for terms, y in zip(rows, ys.tolist(), strict=True):
        left, low, high = 0.0, y - 0.38, y + 0.38
        for term in terms.tolist():
            right = left + term / width
            marks.append(plot.polygon(box(left, low, right, high), tone))
            if term / width > 0.012 + 0.03 * len(printed(term)):
                marks.append(plot.text(((left + right) / 2, y), term))
            left = right
        marks.append(plot.text((1.01, y), terms.sum(), tone, side="right"))
    return [*marks, plot.line(end, [ys[0] + 0.5, ys[-1] - 0.5], tone, weight="thin")]
