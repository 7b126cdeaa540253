"""Controls: each offers a finite sequence of values and reads one back from text."""

from companion.core.controls.base import Control, State, Value, describe, read_state, spell
from companion.core.controls.checkbox import Checkbox
from companion.core.controls.draggable import Point
from companion.core.controls.log_slider import LogSlider
from companion.core.controls.options import Choice, Grid, Menu, Picks
from companion.core.controls.ranges import Seed, Slider, Timeline
from companion.core.controls.task import Task

__all__ = [
    "Checkbox",
    "Choice",
    "Control",
    "Grid",
    "LogSlider",
    "Menu",
    "Picks",
    "Point",
    "Seed",
    "Slider",
    "State",
    "Task",
    "Timeline",
    "Value",
    "describe",
    "read_state",
    "spell",
]
