"""A text whose parts do not all stay where the source has them: notes, powers, hidden text."""

from collections.abc import Hashable

from companion.check.manuscript import mathml
from companion.check.manuscript.flow import Flow
from companion.check.manuscript.text import Writer

MAX_SCRIPT = 60  # characters; more is a passage in small type, and no power


class Layers:
    """Text goes to `flow`. After `set_aside` that is a new one, until an `end_` method."""

    def __init__(self, name: str) -> None:
        self.flow = Flow(name)
        self._outer: list[Flow] = []
        self._notes: dict[Hashable, Flow] = {}
        self._definitions: dict[Hashable, Hashable] = {}
        self.called: set[Hashable] = set()

    def set_aside(self) -> None:
        self._outer.append(self.flow)
        self.flow = Flow(self.flow.name)

    def resume(self) -> Flow:
        """Gives what was set aside, which is dropped unless the caller uses it."""
        aside, self.flow = self.flow, self._outer.pop()
        return aside

    def end_script(self, is_raised: bool) -> None:
        script = self.resume()
        text = script.text().strip()
        if not text or len(text) > MAX_SCRIPT or script.unread or not script.places:
            self.flow.insert(script)
            return
        self.flow.move_to(script.places[0])
        self.flow.write(mathml.raised(text) if is_raised else mathml.lowered(text))
        self.flow.take_calls(script)
        if script.ends_in_space:
            self.flow.space()

    def call_note(self, key: Hashable) -> None:
        self.called.add(key)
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

    def finish(self, writer: Writer) -> None:
        """Writes the text, with each note after the first paragraph that calls it."""
        self.flow.close()
        done = 0
        for offset, key in self.flow.anchors:
            writer.append(self.flow, done, offset)
            done, waiting = offset, [key]
            while waiting:
                if note := self._take(waiting.pop()):
                    writer.append(note)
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
