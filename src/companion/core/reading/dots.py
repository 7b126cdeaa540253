"""A raised dot between digits: the decimal point of 0·657, or the times sign of 3·4 = 12."""

import re
from typing import Literal, NamedTuple

DOTS = "·⋅∙"
TWO_MEANINGS = "its raised dot may be a decimal point or a times sign"
NEAR = 80  # characters that may belong to one sum

_RUN = re.compile(rf"(?<![\d.,])(?:\d++[.,](?=\d))*+\d++(?:[{DOTS}]\d++(?:\.\d++)?)++")
_ANY = re.compile(rf"[{DOTS}](?<=\d.)\d")
_PLAIN = re.compile(rf"(\d+(?:,\d{{3}})*)[{DOTS}](\d+)")
_IN_A_PRODUCT = re.compile(rf"[{DOTS}^][-−]?$")
_AFTER_AN_OPERATOR = re.compile(r"[-−+×*/÷] ?$")
_EQUALS_AN_INTEGER = re.compile(rf" ?= ?\d++(?![.,{DOTS}]\d| ?[-−+×*/⁄÷^%])")
_POWER = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻^]")
_PER_CENT = re.compile(r"\s?(?:[%‰]|per ?cent)")
_ON_THE_LINE = re.compile(r"0(?<![\d.]0)\.\d")

_Meaning = Literal["point", "times", "either"]


class RaisedPoints(NamedTuple):
    """Offsets of those that are decimal points. The `doubtful` among them may be times signs."""

    points: list[int]
    doubtful: set[int]


def raised_points(text: str, start: int, end: int) -> RaisedPoints:
    """A dot that could be either goes by the habit of the rest of the text."""
    if not _ANY.search(text, start, end):
        return RaisedPoints([], set())
    found: dict[_Meaning, list[int]] = {"point": [], "times": [], "either": []}
    for run in _RUN.finditer(text, start, end):
        found[_meaning(text, run)].append(run.start() + max(map(run[0].find, DOTS)))
    points, either = found["point"], found["either"]
    if len(points) > len(found["times"]) + len(_ON_THE_LINE.findall(text, start, end)):
        return RaisedPoints(sorted(points + either), set())
    regions = {at // NEAR + side for at in points for side in (-1, 0, 1)}
    doubtful = {at for at in either if at // NEAR in regions}
    return RaisedPoints(sorted([*points, *doubtful]), doubtful)


def _meaning(text: str, run: re.Match[str]) -> _Meaning:
    plain, before = _PLAIN.fullmatch(run[0]), text[max(run.start() - 2, 0) : run.start()]
    if not plain or before.endswith(tuple(DOTS)):
        return "times"
    whole, part = plain.groups()
    if part[0] == "0" and len(part) > 1:
        return "point"
    if part == "10" and _POWER.match(text, run.end()):
        return "times"
    if _EQUALS_AN_INTEGER.match(text, run.end()) and not _AFTER_AN_OPERATOR.search(before):
        return "times"
    if _IN_A_PRODUCT.search(before) and whole != "0":  # 2^3·5
        return "times"
    sure = (whole == "0" and len(part) > 1) or _PER_CENT.match(text, run.end())
    return "point" if sure else "either"
