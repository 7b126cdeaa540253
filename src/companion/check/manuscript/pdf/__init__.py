"""PDF, without its page numbers and running heads, which would land in the middle of sentences."""

import re
from collections import Counter, defaultdict
from concurrent.futures import BrokenExecutor
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

import pypdfium2
from pypdfium2 import raw

from companion.check.manuscript.flow import UNKNOWN_GLYPH
from companion.check.manuscript.layers import Layers
from companion.check.manuscript.limits import MAX_CHARACTERS, require_few
from companion.check.manuscript.pdf.glyphs import PdfPage, TextLine, usual_pitch
from companion.check.manuscript.pdf.notes import take_mark, take_notes
from companion.check.manuscript.text import Place, Writer
from companion.core.problems import Problem
from companion.core.reading.keys import ILLEGIBLE
from companion.workers import cores, process_pool

MAX_PAGES = 10_000
PAGES_WORTH_A_PROCESS, BATCH, MAX_WORKERS = 150, 50, 4
PARAGRAPH_GAP = 1.25  # times the usual distance between lines
MAX_RULES = 10  # on a blank page, with its running head; more are letters drawn as outlines
# Adobe keeps the private codes above these for the pieces of tall brackets.
_UNKNOWN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8e4]")
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_FOLIO = re.compile(r"^\d{1,5}\b|\b\d{1,5}$")


def read(path: Path, writer: Writer) -> None:
    try:
        pages = _pages(path)
        _drop_furniture(pages)
        pictured = _pictured(path, [n for n, lines in enumerate(pages, start=1) if not lines])
    except BrokenExecutor:
        raise Problem("reading this PDF crashed", "Export it again, or split it.") from None
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCKED:
            raise Problem("this PDF is encrypted", "Export it without a password.") from None
        raise Problem("this PDF is corrupt", "Export it again.") from None
    if not any(pages):
        remedy = "Check the file that it was made from. Numbers read by OCR cannot be trusted."
        raise Problem("this PDF has no text; it may be a scan", remedy)
    text = "\n".join(line.text for lines in pages for line in lines)
    en_dash_is_minus = bool(re.search(r"\s–\d", text)) and not re.search(r"\s–\s\D|\s– ", text)
    layers = Layers(writer.name)
    for number, lines in enumerate(pages, start=1):
        place = Place(writer.name, page=number)
        if not lines and number in pictured:
            layers.flow.leave_unread(place, "", "a scanned page")
        _write_page(layers, lines, place, en_dash_is_minus)
    layers.finish(writer)


def _write_page(
    layers: Layers, lines: list[TextLine], place: Place, en_dash_is_minus: bool
) -> None:
    notes, calls = take_notes(lines), defaultdict(list)
    for number in notes:
        calls[take_mark(lines, number)].append(number)
    layers.flow.move_to(place)
    pitch, margin = usual_pitch(lines), max((line.right for line in lines), default=0)
    for index, (line, below) in enumerate(zip(lines, [*lines[1:], None], strict=False)):
        for number in calls[index]:
            layers.set_aside()
            _write_page(layers, notes[number], place, en_dash_is_minus)
            layers.end_note()
        signed = en_dash_is_minus and line.text.endswith((" –", "(–"))
        end = "" if signed else _line_end(line, below, pitch, margin)
        text, unknown = _UNKNOWN.subn(ILLEGIBLE, line.text)
        if unknown:
            layers.flow.leave_unread(place, "", UNKNOWN_GLYPH)
        layers.flow.write(text + end[:1])
        if end == "\n\n":
            layers.flow.end_paragraph()


def _pictured(path: Path, numbers: list[int]) -> set[int]:
    """Those of these pages that show something other than text."""
    found = set()
    with closing(pypdfium2.PdfDocument(path)) as document:
        for number in numbers:
            with closing(document[number - 1]) as page:
                kinds = [each.type for each in islice(page.get_objects(), MAX_RULES + 1)]
            if raw.FPDF_PAGEOBJ_IMAGE in kinds or len(kinds) > MAX_RULES:
                found.add(number)
    return found


def _line_end(line: TextLine, below: TextLine | None, pitch: float, margin: float) -> str:
    if not below:
        return "\n"
    # A power makes its line taller, but no paragraph ends on an operator.
    gap = 2 if line.text.endswith(("=", "+", "×")) else PARAGRAPH_GAP
    if line.y - below.y > gap * pitch:
        return "\n\n"
    full = margin - line.right < 3 * line.size
    cut = full and re.search(r"(?<![.\d])\d{1,3}$", line.text) and re.match(r"\d{3}\b", below.text)
    return " " if cut else "\n"  # 4 194 304, broken at one of its spaces


def _pages(path: Path) -> list[list[TextLine]]:
    with closing(pypdfium2.PdfDocument(path)) as document:
        numbers = range(len(document))
    if len(numbers) > MAX_PAGES:
        raise Problem(f"this PDF has over {MAX_PAGES:,} pages", "Split it by chapter.")
    workers = min(len(numbers) // PAGES_WORTH_A_PROCESS, cores(), MAX_WORKERS)
    if workers < 2:
        return _read_pages(path, numbers)[0]
    # Most of the time goes inside PDFium, which cannot be used from two threads.
    batches = [numbers[first : first + BATCH] for first in numbers[::BATCH]]
    pages, characters = [], 0
    with process_pool(workers) as pool:
        for batch, count in pool.map(partial(_read_pages, path), batches):
            pages += batch
            characters += count
            require_few(characters, MAX_CHARACTERS, "characters")
    return pages


def _read_pages(path: Path, numbers: range) -> tuple[list[list[TextLine]], int]:
    """Their lines, and how many characters they hold."""
    pages, characters = [], 0
    with closing(pypdfium2.PdfDocument(path)) as document:
        for number in numbers:
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                characters += text.count_chars()
                require_few(characters, MAX_CHARACTERS, "characters")
                pages.append([line for line in PdfPage(text).lines() if line.text])
            for line in pages[-1]:
                line.pieces.clear()
    return pages, characters


def _drop_furniture(pages: list[list[TextLine]]) -> None:
    """A page's top or bottom line is furniture if it stands apart, and its like is on others."""
    candidates = []
    for number, lines in enumerate(pages):
        ordered, pitch = sorted(lines, key=lambda line: line.y), usual_pitch(lines)
        for edge, inner in (ordered[:2], ordered[:-3:-1]) if len(ordered) > 1 else ():
            if abs(edge.y - inner.y) > PARAGRAPH_GAP * min(pitch, 1.3 * inner.size):
                folios = [int(folio) - number for folio in _FOLIO.findall(edge.text)]
                signs = [(round(edge.y), sign) for sign in (edge.text, *folios)]
                candidates.append((lines, edge, signs))
    seen = Counter(sign for _, _, signs in candidates for sign in set(signs))
    for lines, edge, signs in candidates:
        if any(seen[sign] >= (2 if edge.text.isdigit() else 3) for sign in signs):
            lines[:] = [line for line in lines if line is not edge]
