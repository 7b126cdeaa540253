"""What JavaScript calls. Only strings cross: proxies would have to be freed by hand.

Every message is tagged by its `kind`. `static/js/python/messages.d.ts` has the same shapes.
"""

import gc
import json
from collections.abc import Mapping
from math import inf
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, assert_never

from companion.core.checksum import checksum
from companion.core.packs import PackNeeded
from companion.core.problems import Problem
from companion.core.slide import Frame, Slide
from companion.core.tasks import Progress, advance

if TYPE_CHECKING:
    from companion.core.activities.practice import PracticeReply, PracticeRequest
    from companion.core.activities.workbench import WorkbenchReply, WorkbenchRequest


class RenderRequest(TypedDict):
    kind: Literal["render"]
    state: Mapping[str, object]


class ChecksumRequest(TypedDict):
    """Only the build asks this. With `laws`, they are tested first."""

    kind: Literal["checksums"]
    states: list[Mapping[str, object]]
    laws: bool


class TaskRequest(TypedDict):
    """Goes on with the `run` of this number, as far as report number `until`. 0 sets no limit."""

    kind: Literal["task"]
    state: Mapping[str, object]
    task: str
    run: int
    until: float


class FrameReply(TypedDict):
    kind: Literal["frame"]
    frame: Frame


class ChecksumReply(TypedDict):
    kind: Literal["checksums"]
    checksums: list[int]


class ProgressReply(TypedDict):
    kind: Literal["progress"]
    progress: Progress


class ProblemReply(TypedDict):
    """`problem` has the attributes of a `Problem`."""

    kind: Literal["problem"]
    problem: dict[str, Any]


class NeedsReply(TypedDict):
    """The caller is to fetch the `pack`, and ask again."""

    kind: Literal["needs"]
    pack: str


Request: TypeAlias = (
    "RenderRequest | ChecksumRequest | TaskRequest | PracticeRequest | WorkbenchRequest"
)
Reply: TypeAlias = "FrameReply | ChecksumReply | ProgressReply | PracticeReply | WorkbenchReply"

# A frame makes thousands of tuples and next to no cycles, so most collections would find nothing.
YOUNG_OBJECTS = 50_000

_slides: dict[str, Slide] = {}


def answer(request_json: str) -> str:
    """A request also names its `slide` by a key, and brings the `bundle` on first use."""
    request = json.loads(request_json)
    message: Reply | ProblemReply | NeedsReply
    try:
        if request["slide"] not in _slides:
            _slides[request["slide"]] = Slide(request["bundle"])
            gc.freeze()  # all that exists now stays, so spare the frames from scanning it
            gc.set_threshold(YOUNG_OBJECTS)
            gc.enable()
        message = reply(_slides[request["slide"]], request)
    except Problem as problem:
        message = ProblemReply(kind="problem", problem=vars(problem))
    except PackNeeded as needed:
        message = NeedsReply(kind="needs", pack=needed.pack)
    # Left as ASCII: Pyodide copies any other string to JavaScript a character at a time.
    return json.dumps(message)


def reply(slide: Slide, request: Request) -> Reply:
    """Activities are imported late, because the browser downloads them only on first use."""
    if request["kind"] == "render":
        state = slide.illustration.state(request["state"])
        return FrameReply(kind="frame", frame=slide.render(state))
    if request["kind"] == "checksums":
        states = list(map(slide.illustration.state, request["states"]))
        for state in states if request["laws"] else ():
            slide.require_laws(state)
        return ChecksumReply(kind="checksums", checksums=[checksum(slide, s)[0] for s in states])
    if request["kind"] == "task":
        state = slide.illustration.state(request["state"])
        span = request["run"], request["until"] or inf
        return ProgressReply(
            kind="progress", progress=advance(slide, request["task"], state, *span)
        )
    if request["kind"] == "practice":
        from companion.core.activities import practice

        return practice.reply(slide, request)
    if request["kind"] == "workbench":
        from companion.core.activities import workbench

        return workbench.reply(slide, request)
    assert_never(request)
