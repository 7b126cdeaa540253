"""`companion figures`: illustrations as files for the printed book."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion.book.config import FILE, Config
from companion.book.entry import Entry
from companion.book.load import load_book
from companion.cache import digest
from companion.commands.table import as_csv
from companion.commands.tasks import replayed
from companion.core.controls import Control, State, Task, spell
from companion.core.plot.shapes import Drawing
from companion.core.problems import Problem, suggest
from companion.core.slide import Slide
from companion.output import owned_files, publish
from companion.press.column import MM, SMALLEST_TEXT, set_figure
from companion.press.qr import link_to
from companion.press.sheet import Sheet
from companion.press.styles import GREYS, print_palette
from companion.verify.noise import settled_at

MANIFEST = "companion-figures.json"
DPI = 600
LONGEST_SUFFIX = 80


@dataclass(frozen=True)
class Order:
    """What every figure of one run has in common."""

    format: str
    width: float  # in points
    grey: bool
    qr: bool


def write_figures(
    root: Path, out: Path, identifiers: Sequence[str], typed: Mapping[str, str], order: Order
) -> list[str]:
    """A setting applies wherever there is such a control. Returns a line about each figure."""
    owned_files(out, MANIFEST)
    book = load_book(root)
    if order.qr and not book.config.url:
        remedy = 'Add a line like url = "https://example.org/book/" at the top.'
        raise Problem("a QR code needs the site's address", remedy, file=FILE, line=1)
    entries = {entry.path: entry for entry in map(book.find, identifiers)}.values() or book.entries
    slides = [(entry, entry.open()) for entry in entries]
    controls = {k: c for _, slide in slides for k, c in slide.illustration.controls.items()}
    for name in typed:
        if name not in controls:
            raise Problem(f"there is no control '{name}'", suggest(name, controls))

    files: dict[str, bytes] = {}
    lines = []
    for entry, slide in slides:
        try:
            state, changed = _setting(slide, typed, controls)
            for name, data, note in _files(book.config, entry, slide, state, changed, order):
                files[name] = data
                lines += [f"{out / name}  {note}"] * bool(note)
        except Problem as problem:
            problem.file = problem.file or entry.bundle["python"]
            raise
    publish(out, files, MANIFEST, prune=False)
    return lines


def _setting(
    slide: Slide, typed: Mapping[str, str], controls: Mapping[str, Control]
) -> tuple[State, State]:
    """The state to draw, and how it differs from the default."""
    own, defaults = slide.illustration.controls, slide.illustration.defaults
    state = slide.illustration.state({name: typed[name] for name in typed if name in own})
    changed = {name: value for name, value in state.items() if value != defaults[name]}
    # In a lab, a task may take controls that only another part shows.
    tasks = {name: task for name in changed if isinstance(task := own[name], Task)}
    taken = [name for task in tasks.values() for name in task.takes if name not in own]
    borrowed = {name: controls[name].read(name, typed[name]) for name in taken if name in typed}
    final = replayed(slide, state | borrowed)
    places = {name: changed.pop(name) for name in tasks}
    return {name: final[name] for name in own}, changed | borrowed | places


def _files(
    config: Config, entry: Entry, slide: Slide, state: State, changed: State, order: Order
) -> Iterator[tuple[str, bytes, str]]:
    """Each with its name, and a note if it is the picture."""
    link = link_to(config.url, entry, slide.illustration, state | changed) if order.qr else ""
    drawings, table = settled_at(slide, state, _drawn)

    palette = GREYS if order.grey else print_palette(config.colours)
    sheet, text_size = set_figure(drawings, order.width, palette, link)
    note = f"{sheet.size[0] / MM:.0f} × {sheet.size[1] / MM:.0f} mm, text {text_size:.1f} pt"
    note += " (hard to read: use a larger --width)" * (round(text_size, 1) < SMALLEST_TEXT)
    stem = entry.document.id + _suffix(changed)
    yield f"{stem}{'_grey' * order.grey}.{order.format}", _picture(sheet, order), note
    yield f"{stem}.csv", table, ""


def _drawn(slide: Slide, state: State) -> tuple[list[Drawing], bytes]:
    view, controls = slide.view(state), slide.illustration.controls
    with slide.running(state):
        inputs = {
            name: each for name, each in state.items() if not isinstance(controls[name], Task)
        }
        return [panel.lay_out() for panel in view.panels], as_csv(inputs, view.values)


def _suffix(changed: State) -> str:
    """The settings that are not the default. A digest stands in for what a name cannot hold."""
    settings = [f"{name}={spell(value)}" for name, value in changed.items()]
    exact = "".join(f"_{setting}" for setting in settings)
    safe = re.sub(r"[^\w=,.+-]+", "-", exact, flags=re.ASCII)[:LONGEST_SUFFIX]
    return safe if safe == exact else f"{safe}_{digest(*settings)[:6]}"


def _picture(sheet: Sheet, order: Order) -> bytes:
    if order.format != "png":
        return sheet.vectors(order.format)
    stream = io.BytesIO()
    sheet.pixels(DPI).convert("L" if order.grey else "RGB").save(stream, "png", dpi=(DPI, DPI))
    return stream.getvalue()
