"""The second stage: runs each illustration natively, for all that its pages will show."""

from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, closing
from functools import cache
from posixpath import dirname
from typing import Any, TypeVar

from companion.book.colours import Colour
from companion.book.entry import Entry
from companion.book.markup import plain_text
from companion.book.prediction import invitation, prediction
from companion.book.sharing import shared_controls
from companion.build.frames import LAB_PART_BYTES, SLIDE_BYTES, frames_file
from companion.build.load import Inputs
from companion.build.pieces import draft_index, frames_in_pieces
from companion.cache import digest, memo, recall
from companion.core.controls import spell
from companion.core.problems import Problem
from companion.progress import announce, counting
from companion.site.assets import named_by_content
from companion.site.plan import PagePlan
from companion.site.rendered import DefaultFigure, Rendered
from companion.verify.survey import survey
from companion.verify.transcript import Transcript
from companion.workers import cores, process_pool, time_limit

FEW = 2  # so many are done sooner than other processes could start
MOST_WORKERS = 4  # each takes up to 150 MB

Result = TypeVar("Result")


def render(
    inputs: Inputs, plans: list[PagePlan], draft: bool
) -> tuple[dict[str, Rendered], dict[str, bytes]]:
    """By an illustration's folder; and the picture for a link to each page, by the page's path."""
    needed = {entry.path: entry for plan in plans for entry in plan.needs}
    # A lab's first part goes early, so that the others find the run of its task in the cache.
    first = [lab.entries[0] for lab in inputs.book.labs]
    ordered = {e.path: e for e in (*inputs.book.entries[:1], *first, *inputs.book.entries)}
    entries = [entry for path, entry in ordered.items() if path in needed]
    pictured = [] if draft else [plan for plan in plans if plan.preview]
    config = inputs.book.config
    with ExitStack() as stack:
        pool = cache(lambda: stack.enter_context(process_pool(min(cores(), MOST_WORKERS))))
        calls: list[Any] = [(entry, draft, config.false_sums) for entry in entries]
        found = _memo_each(
            render_entry, calls, None if draft else pool, "Rendering {} of {} illustrations"
        )
        rendered = {entry.path: each for entry, each in zip(entries, found, strict=True)}
        calls = [
            (rendered[plan.entries[0].path].figure, plan.preview, config.title, config.colours)
            for plan in pictured
        ]
        pictures = _memo_each(draw_preview, calls, pool, "Drawing link previews")
    return rendered, {plan.path: png for plan, png in zip(pictured, pictures, strict=True)}


def _memo_each(
    stage: Callable[..., Result],
    calls: Sequence[tuple[Any, ...]],
    pool: Callable[[], Executor] | None,
    doing: str,
) -> list[Result]:
    """What the cache lacks is shared among other processes, which put it there."""
    results = {
        number: found for number, call in enumerate(calls) if (found := recall(stage, *call))
    }
    missing = list(
        {digest(call): call for n, call in enumerate(calls) if n not in results}.values()
    )
    if pool and len(missing) > FEW and cores() > 1:
        announce(doing.format(len(missing), len(calls)))
        futures = [pool().submit(_run, stage, call) for call in missing]
        with counting(len(missing)) as tick:
            for call, future in zip(missing, futures, strict=True):
                try:
                    future.result()
                except BrokenExecutor:
                    raise _crash(call[0]) from None
                tick()
    with time_limit():
        return [
            results[number].result if number in results else memo(stage, *call)
            for number, call in enumerate(calls)
        ]


def _run(stage: Callable[..., object], call: tuple[Any, ...]) -> None:
    with time_limit():
        memo(stage, *call)


def _crash(subject: object) -> Problem:
    if not isinstance(subject, Entry):
        return Problem("Python crashed or ran out of memory", "Build again.")
    cause = "Python crashed or ran out of memory, here or in an illustration near it"
    remedy = f"Try 'companion show {subject.document.id}', and the same for the next few."
    return Problem(cause, remedy, file=subject.bundle["python"])


def render_entry(entry: Entry, draft: bool, false_sums: list[str]) -> Rendered:
    """A `draft` is tried at a few settings, and has no precomputed frames to speak of."""
    try:
        surveyed = memo(survey, entry.without_words(), draft)
    except Problem as problem:
        if problem.file != entry.bundle["markdown"]:
            raise
        surveyed = survey(entry, draft)  # for the true line of the mistake
    with closing(entry.open(surveyed.floors)) as slide:
        illustration, defaults = slide.illustration, slide.illustration.defaults
        tested, guesses = prediction(entry, slide)
        states = [defaults, *(state for state in surveyed.wordiest if state != defaults)]
        seen, pieces = list(map(slide.render, states)), list[bytes]()
        if not entry.precomputed:
            budget = 0 if draft else LAB_PART_BYTES if entry.is_lab_part else SLIDE_BYTES
            file = frames_file(slide, budget, tested)
        elif draft:
            file = draft_index(entry, slide)
        else:
            file, pieces = frames_in_pieces(entry, slide, surveyed, zip(states, seen, strict=True))
        path = named_by_content("frames", "frames.bin", file)
        with slide.running(defaults):
            drawings = [panel.lay_out() for panel in slide.view(defaults).panels]
        return Rendered(
            function=illustration.function.__name__,
            bundle=slide.bundle,
            controls=illustration.controls,
            defaults=defaults,
            shared=shared_controls(illustration),
            fields={
                key: {"label": field.label, "wanted": field.wanted, "text": field.text}
                for key, field in slide.fields.declared.items()
            },
            frame=seen[0],
            figure=DefaultFigure(drawings),
            invitation=invitation(entry, slide),
            guesses=guesses,
            tested={name: spell(value) for name, value in tested.items()},
            longest={
                region: max((plain_text(frame[region]) for frame in seen), key=len)
                for region in entry.bundle["parts"]
            },
            frames=file,
            frames_path=path,
            pieces={f"{dirname(path)}/{number}.bin": each for number, each in enumerate(pieces)},
            warnings=[] if draft else _warnings(entry, surveyed.transcript, false_sums),
        )


def _warnings(entry: Entry, transcript: Transcript, false_sums: list[str]) -> list[str]:
    from companion.check.prose import arithmetic_warnings  # a draft starts sooner without it

    return arithmetic_warnings(entry, transcript, false_sums)


def draw_preview(figure: DefaultFigure, title: str, book: str, colours: dict[str, Colour]) -> bytes:
    from companion.press.preview import preview  # matplotlib is slow to import

    return preview(figure.drawings, title, book, colours)
