"""A text whose parts do not all stay where the source has them: notes, powers, hidden text."""

import re
from collections.abc import Hashable

from companion.check.manuscript.flow import MAX_SCRIPT, Flow
from companion.check.manuscript.limits import require_few
from companion.check.manuscript.text import Writer
from companion.core.problems import Problem

MAX_LAYERS, MAX_NOTES = 200, 50_000


class Layers:
    """Text goes to `flow`. After `set_aside` that is a new one, until an `end_` method."""

    def __init__(self, name: str) -> None:
        self.flow = Flow(name)
        self._outer: list[Flow] = []
        self._notes: dict[Hashable, Flow] = {}
        self._definitions: dict[Hashable, Hashable] = {}
        self.called: dict[Hashable, str] = {}  # with the mark of each

    def set_aside(self) -> None:
        if len(self._outer) > MAX_LAYERS:
            raise Problem("this markup is nested too deeply", "Close each element that is opened.")
        self._outer.append(self.flow)
        self.flow = Flow(self.flow.name)

    def resume(self) -> Flow:
        """Gives what was set aside, which is dropped unless the caller uses it."""
        aside, self.flow = self.flow, self._outer.pop()
        return aside

    def end_script(self, is_raised: bool) -> None:
        script = self.resume()
        text = script.text().strip()
        has_base = self.flow.is_mid_sentence or (is_raised and " " not in text)  # or is a mark
        if not text or len(text) > MAX_SCRIPT or not has_base or script.unread or not script.places:
            self.flow.insert(script)
            return
        self.flow.move_to(script.places[0])
        self.flow.script(text, is_raised)
        self.flow.take_calls(script)
        if script.ends_in_space:
            self.flow.space()

    def call_note(self, key: Hashable, mark: str = "") -> None:
        self.called[key] = mark
        require_few(len(self.called), MAX_NOTES, "notes")
        self.flow.calls.append(key)

    def end_note(self, key: Hashable = None) -> None:
        """A note that nothing calls stays after the paragraph in which it was found."""
        note = self.resume()
        note.close()
        if key is not None and key not in self._notes:
            self._notes[key] = note
            self._definitions[note] = key
        else:
            self._notes[note] = note
        self.flow.calls.append(note)
        require_few(len(self._notes), MAX_NOTES, "notes")

    def finish(self, writer: Writer) -> None:
        """Writes the text, with each note after the first paragraph that calls it."""
        self.flow.close()
        done = 0
        for offset, key in self.flow.anchors:
            writer.append(self.flow, done, offset)
            done, waiting = offset, [key]
            while waiting:
                if note := self._take(key := waiting.pop()):
                    writer.append(note, _mark_end(note.text(), self.called.get(key, "")))
                    waiting += [inner for _, inner in reversed(note.anchors)]
        writer.append(self.flow, done)
        for note in self._notes.values():  # called only from hidden text, or by each other
            writer.append(note)

    def _take(self, key: Hashable) -> Flow | None:
        if key in self._definitions:
            key = self._definitions[key]
            if key in self.called:
                return None
        return self._notes.pop(key, None)


def _mark_end(note: str, mark: str) -> int:
    """A note may repeat its mark. A bare number could be the note's own, and stays."""
    sign = re.escape(mark.strip("^[]() "))
    found = sign and re.match(rf"(?:\^\(?{sign}\)?\.?|[\[(]?{sign}[\]).:]+)\s+", note)
    return found.end() if found else 0
