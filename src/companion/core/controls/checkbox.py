from companion.core.controls.base import Control, Value, normalised
from companion.core.problems import Problem

_SPELLINGS = {"true": True, "1": True, "false": False, "0": False}


class Checkbox(Control):
    """True or False."""

    kind = "checkbox"

    def __init__(self, label: str) -> None:
        if not isinstance(label, str):
            raise Problem("a checkbox needs a label", 'Write Checkbox("Show the mean").')
        self.label = label

    def __len__(self) -> int:
        return 2

    def __getitem__(self, index: int) -> Value:
        return (False, True)[index]

    def find(self, text: str) -> Value | None:
        return _SPELLINGS.get(normalised(text))

    def extremes(self) -> list[Value]:
        return list(self)

    def offer(self) -> str:
        return "true or false"
