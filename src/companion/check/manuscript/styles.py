"""What CSS does to the reading of text: it hides it, raises it or lowers it."""

import re
from enum import Enum


class Look(Enum):
    PLAIN, HIDDEN, RAISED, LOWERED = range(4)


class Styles:
    def add(self, sheet: str) -> None:
        pass

    def look(self, tag: str, attributes: dict[str, str]) -> Look:
        if "hidden" in attributes or re.search(r"display\s*:\s*none", attributes.get("style", "")):
            return Look.HIDDEN
        if tag in ("del", "s", "strike"):
            return Look.HIDDEN
        return {"sup": Look.RAISED, "sub": Look.LOWERED}.get(tag, Look.PLAIN)
