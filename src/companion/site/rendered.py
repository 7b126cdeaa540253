"""All that pages need of an illustration, as plain data. No page has to run the author's code."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.book.entry import Entry
from companion.book.markup import plain_text
from companion.book.prediction import Guess, prediction
from companion.book.sharing import Terms, terms_of
from companion.build.frames import frames_file
from companion.core.controls import Control, State, spell
from companion.core.plot.shapes import Drawing
from companion.core.slide import Frame, Slide


@dataclass
class Rendered:
    """`frame` and `drawings` are at the default. `longest` is the longest text seen in each region,
    `frames` are the precomputed ones, and `packs` are the runtime's late packs that it needs."""

    function: str
    controls: dict[str, Control]
    defaults: State
    terms: Terms
    fields: dict[str, dict[str, str]]
    frame: Frame
    drawings: list[Drawing]
    invitation: Frame
    guesses: list[Guess]
    tested: dict[str, str]
    longest: dict[str, str]
    frames: bytes
    packs: list[str]


def render_entry(entry: Entry, slide: Slide, seen: Iterable[Frame], budget: int) -> Rendered:
    illustration = slide.illustration
    defaults = illustration.defaults
    view, frame, seen = slide.view(defaults), slide.render(defaults), list(seen)
    tested, guesses = prediction(entry, slide)
    parts = {name: part for name, part in entry.document.activities.items() if name == "your own"}
    with slide.running(defaults):
        invitation = slide.say(parts, slide.names(defaults, view))
        drawings = [panel.lay_out() for panel in view.panels]
    return Rendered(
        function=illustration.function.__name__,
        controls=illustration.controls,
        defaults=defaults,
        terms=terms_of(illustration),
        fields={
            key: {"label": field.label, "wanted": field.wanted, "text": field.text}
            for key, field in slide.fields.declared.items()
        },
        frame=frame,
        drawings=drawings,
        invitation=invitation,
        guesses=guesses,
        tested={name: spell(value) for name, value in tested.items()},
        longest={
            region: max(map(plain_text, sorted({each[region] for each in (frame, *seen)})), key=len)
            for region in entry.bundle["parts"]
        },
        frames=frames_file(slide, budget, tested),
        packs=[],
    )
