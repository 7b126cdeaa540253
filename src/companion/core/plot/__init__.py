"""Figures: marks in data coordinates, gathered into panels."""

from companion.core.plot.area import Area as area
from companion.core.plot.arrow import Arc as arc
from companion.core.plot.arrow import Arrow as arrow
from companion.core.plot.axis import Axis as axis
from companion.core.plot.bars import Bars as bars
from companion.core.plot.bars import Histogram as histogram
from companion.core.plot.bodies import Balls as balls
from companion.core.plot.bodies import Beads as beads
from companion.core.plot.bodies import Facets as facets
from companion.core.plot.bodies import Globe as globe
from companion.core.plot.bodies import Ray as ray
from companion.core.plot.bodies import Solid as solid
from companion.core.plot.bodies import Wires as wires
from companion.core.plot.buttons import Buttons as buttons
from companion.core.plot.buttons import Studs as studs
from companion.core.plot.cells import Cells as cells
from companion.core.plot.circle import Circle as circle
from companion.core.plot.contours import Contours as contours
from companion.core.plot.dots import Dots as dots
from companion.core.plot.group import Answer as answer
from companion.core.plot.group import Detail as detail
from companion.core.plot.group import Moving as moving
from companion.core.plot.group import Spots as spots
from companion.core.plot.handle import Grip as grip
from companion.core.plot.handle import Handle as handle
from companion.core.plot.heatmap import heatmap
from companion.core.plot.image import Image as image
from companion.core.plot.line import Line as line
from companion.core.plot.mark import Mark
from companion.core.plot.panel import Panel
from companion.core.plot.polygon import Polygon as polygon
from companion.core.plot.scene import Body
from companion.core.plot.scene import Scene as scene
from companion.core.plot.shapes import Tone
from companion.core.plot.table import Table as table
from companion.core.plot.text import Text as text

panel = Panel

__all__ = [
    "Body",
    "Mark",
    "Panel",
    "Tone",
    "answer",
    "arc",
    "area",
    "arrow",
    "axis",
    "balls",
    "bars",
    "beads",
    "buttons",
    "cells",
    "circle",
    "contours",
    "detail",
    "dots",
    "facets",
    "globe",
    "grip",
    "handle",
    "heatmap",
    "histogram",
    "image",
    "line",
    "moving",
    "panel",
    "polygon",
    "ray",
    "scene",
    "solid",
    "spots",
    "studs",
    "table",
    "text",
    "wires",
]
