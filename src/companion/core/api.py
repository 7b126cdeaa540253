"""Everything an illustration imports."""

from companion.core import plot
from companion.core.controls import (
    Checkbox,
    Choice,
    Grid,
    LogSlider,
    Menu,
    Picks,
    Point,
    Seed,
    Slider,
    Task,
    Timeline,
)
from companion.core.exercise import Ask, Exercise
from companion.core.illustration import Faces, View, illustration
from companion.core.laws import Equal, gap
from companion.core.modules import data_file
from companion.core.numbers import Array, printed
from companion.core.own import own

__all__ = [
    "Array",
    "Ask",
    "Checkbox",
    "Choice",
    "Equal",
    "Exercise",
    "Faces",
    "Grid",
    "LogSlider",
    "Menu",
    "Picks",
    "Point",
    "Seed",
    "Slider",
    "Task",
    "Timeline",
    "View",
    "data_file",
    "gap",
    "illustration",
    "own",
    "plot",
    "printed",
]
