"""A part of a Word file, a little at a time, without namespaces."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from companion.check.manuscript.limits import MAX_ELEMENTS, reading_member
from companion.core.problems import Problem

MAX_NESTING = 150
TABLE_START, TABLE_END = "tableStart", "tableEnd"
UNSEEN = frozenset({"del", "moveFrom", "Fallback", "rt", "docParts"})


def elements(package: ZipFile, name: str, wanted: Collection[str]) -> Iterator[Element]:
    """The outermost of the `wanted` elements, and an empty one at each end of a table of them."""
    parents: list[Element] = []
    whole_depth = held = 0  # of the element that is being read whole, and its size so far
    with reading_member(package, name) as file:
        for event, element in iterparse(file, ("start", "end")):
            if event == "start":
                element.tag = _local(element.tag)
                parents.append(element)
                held += 1
                if held > MAX_ELEMENTS or len(parents) > MAX_NESTING:
                    cause = "a paragraph or a table's row is too large, or nested too deeply"
                    raise Problem(cause, "Split it up.")
                if not whole_depth and (element.tag in wanted or element.tag in UNSEEN):
                    whole_depth = len(parents)
                elif not whole_depth and element.tag == "tbl":
                    yield Element(TABLE_START)
                continue
            parents.pop()
            if len(parents) < whole_depth:
                whole_depth = 0
                yield from [element] * (element.tag in wanted)
            elif not whole_depth and element.tag == "tbl":
                yield Element(TABLE_END)
            if not whole_depth and parents:
                held = 0
                parents[-1].remove(element)


def attribute(element: Element | None, name: str = "val", default: str = "") -> str:
    for key, value in element.items() if element is not None else ():
        if _local(key) == name:
            return value
    return default


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition("}")[2]
