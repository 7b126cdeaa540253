"""What layout produces and a back end draws. Units are pixels at phone size, y downwards."""

from typing import Literal, NamedTuple

Tone = Literal["before", "after", "kept", "broken", "ink", "faint"]
MEANINGS: tuple[Tone, ...] = ("before", "after", "kept", "broken")
TONES: tuple[Tone, ...] = (*MEANINGS, "ink", "faint")

Style = Literal[
    "wide",
    "bold",
    "line",
    "thin",
    "guide",
    "area",
    "bar",
    "dot",
    "solid",
    "cell",
    "paper",
    "grid",
    "rule",
    "face",
    "globe",
    "shaded",
    "gloss",
]
Lettering = Literal["label", "strong", "large", "tick", "title", "number"]
Point = tuple[float, float]
Run = tuple[float, ...]  # x0, y0, x1, y1, ...

WIDTH = 340
HEIGHT = 250
TALL = 340


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def outline(self) -> Run:
        left, top, right, bottom = self
        return left, top, right, top, right, bottom, left, bottom


class Role(NamedTuple):
    """What a shape does on a page. With an `identity` it travels from its last `pose`, which is
    x, y, degrees clockwise, width and height. A `detail` shows while a spot that names it is
    pointed at, and an `answer` once the reader has predicted."""

    identity: str = ""
    pose: Run = ()
    detail: str = ""
    answer: bool = False


class Pigment(NamedTuple):
    """A colour of the author's own, in bytes. One that `adapts` changes to suit a dark page."""

    red: int
    green: int
    blue: int
    alpha: float
    adapts: bool

    @property
    def lightness(self) -> float:
        return (0.3 * self.red + 0.6 * self.green + 0.1 * self.blue) / 255


class Pen(NamedTuple):
    """Stands in for a tone and a style, in another library's figure."""

    fill: Pigment | None
    stroke: Pigment | None
    width: float
    dashes: tuple[float, ...]


class Path(NamedTuple):
    """With a `png`, it is that picture's box."""

    runs: tuple[Run, ...]
    tone: Tone
    style: Style
    closed: bool = False
    opacity: float | None = None
    role: Role | None = None
    pen: Pen | None = None
    png: bytes = b""


class Ellipse(NamedTuple):
    x: float
    y: float
    x_radius: float
    y_radius: float
    tone: Tone
    style: Style
    opacity: float | None = None
    role: Role | None = None
    pen: Pen | None = None


class Label(NamedTuple):
    """`y` is the middle of the line of text, which may hold TeX. It stays near the point that it
    `names`, and is turned clockwise by `turn` degrees."""

    x: float
    y: float
    text: str
    tone: Tone = "ink"
    anchor: Literal["start", "middle", "end"] = "middle"
    style: Lettering = "label"
    names: Point | None = None
    role: Role | None = None
    turn: float = 0
    pigment: Pigment | None = None


Shape = Path | Ellipse


class Position(NamedTuple):
    """Where a control stands: at `step` of the `steps` from its first value to its last.

    A point also stands `at` a place, and moves between the two `corners` of a box.
    """

    label: str
    step: int
    steps: int
    text: str
    ends: tuple[float, float]
    at: Point | None = None
    corners: tuple[Point, ...] = ()


class Knob(NamedTuple):
    """A handle for the control `sets`, whose values lie evenly along the points of `track`.
    One with no track turns the view, and a point's track is two corners of its box."""

    x: float
    y: float
    radius: float
    sets: str
    position: Position
    track: Run
    role: Role | None = None


class Target(NamedTuple):
    """Pointing at `box` shows the details with these names; or a tap on it `sets` a control, by
    name, to a value."""

    box: Box
    shows: tuple[str, ...] = ()
    sets: tuple[str, str] | None = None


class Drawing(NamedTuple):
    """In painting order. Marks are cut off at `clip`. Dragging on it moves what it `sets`.

    What is in `front` is not cut off. A page shows the `html`, if there is any, in place of it all.
    """

    backdrop: list[Shape]
    clip: Box
    marks: list[Shape]
    labels: list[Label]
    size: Point
    sets: str = ""
    knobs: tuple[Knob, ...] = ()
    targets: tuple[Target, ...] = ()
    front: tuple[Shape, ...] = ()
    html: str = ""
