"""A link to one state of a slide, and its QR code."""

from urllib.parse import urlencode

import segno

from companion.book.entry import Entry
from companion.book.references import with_query
from companion.core.controls import State, Task, spell
from companion.core.illustration import Illustration
from companion.core.plot.shapes import Box, Path
from companion.core.problems import Problem

QUIET_MODULES = 4  # the blank border that a scanner needs


def link_to(site: str, entry: Entry, illustration: Illustration, state: State) -> str:
    """Names every control, as the page does, so that print outlives a change of default."""
    idle = {n for n, c in illustration.controls.items() if isinstance(c, Task) and not state[n]}
    linked = {name: spell(value) for name, value in state.items() if name not in idle}
    return site + with_query(entry.address, urlencode(linked, safe=","))


def qr_code(link: str) -> tuple[Path, int]:
    """The dark squares, each one unit wide, and the length of a side with its border."""
    try:
        rows = list(segno.make_qr(link, error="M").matrix_iter(border=QUIET_MODULES))
    except segno.DataOverflowError:
        raise Problem("the link is too long for a QR code", "Leave out --qr.") from None
    squares = [
        Box(x, y, x + 1, y + 1).outline()
        for y, row in enumerate(rows)
        for x, dark in enumerate(row)
        if dark
    ]
    return Path(tuple(squares), "ink", "solid", closed=True), len(rows)
