"""A sum over items forgets their order and remembers their number."""

from fractions import Fraction

import numpy as np

from companion import Array, Choice, Equal, Slider, View, illustration, own

from .figure import cards, listed, sums

ITEMS = own("Items", [1, 2, 4], count=(1, 8))
ORDERS = ("original", "reversed", "cycled")


def relisted(x: Array, order: str) -> Array:
    return {"original": x, "reversed": x[::-1], "cycled": np.roll(x, 1)}[order]


def listing(order: str, copies: int) -> Array:
    return relisted(np.array([*ITEMS, *[4] * copies]), order)


def phi(t: Array) -> Array:
    return np.array([t, t**2])


def rho(z: Array) -> float:
    return float(z[1])


def pooled(x: Array) -> Array:
    """Sorted first, so that not even rounding depends on the order of the items."""
    return np.asarray(np.sort(phi(x)).sum(axis=1))


def f(x: Array) -> float:
    return rho(pooled(x))


def by_place(x: Array) -> Array:
    return np.arange(1, len(x) + 1) * x


@illustration(
    order=Choice("Order the items are listed in", ORDERS),
    copies=Slider("Extra copies of the value 4", 0, 5),
)
def a_set(order: str = "original", copies: int = 0) -> View:
    listings = [listing(each, copies) for each in ORDERS]
    squares, weighted = [f(x) for x in listings], [by_place(x).sum() for x in listings]
    chosen = ORDERS.index(order)
    x = listings[chosen]
    terms = [phi(x)[1] for x in listings], [by_place(x) for x in listings]
    return View(
        cards(x, terms[0][chosen], relisted(np.arange(len(x)), order)),
        sums(*terms, ORDERS, chosen),
        listed(x, order),
        items=x,
        count=len(x),
        total=x.sum(),
        squares=squares[chosen],
        weighted=weighted[chosen],
        all_squares=squares,
        all_weighted=weighted,
        per_copy=f(listing(order, copies + 1)) - squares[chosen],
    )


@a_set.law
def order_is_invisible(order: str, copies: int) -> Equal:
    return Equal(f(listing(order, copies)), f(listing("original", copies)))


@a_set.law
def every_repeat_counts(order: str, copies: int) -> Equal:
    return Equal(
        pooled(listing(order, copies + 1)), pooled(listing(order, copies)) + phi(np.array(4))
    )


@a_set.example
def one_more() -> dict[str, list[object]]:
    both = [listing("original", copies).tolist() for copies in (0, 1)]
    return {
        "sums": [sum(x) for x in both],
        "means": [Fraction(sum(x), len(x)) for x in both],
        "maxima": [max(x) for x in both],
    }
