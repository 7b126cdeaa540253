"""What JavaScript calls. Only strings cross: proxies would have to be freed by hand."""

import gc
import json
from collections.abc import Mapping
from importlib import import_module
from math import inf
from typing import Any

from companion.core.packs import PackNeeded
from companion.core.problems import Problem
from companion.core.slide import Slide
from companion.core.tasks import advance

_slides: dict[str, Slide] = {}


def answer(request_json: str) -> str:
    """A request names its `slide` by a key, and brings the `bundle` on first use."""
    request = json.loads(request_json)
    try:
        if request["slide"] not in _slides:
            _slides[request["slide"]] = Slide(request["bundle"])
            gc.freeze()  # all that exists now stays, so spare the frames from scanning it
            gc.enable()
        # Left as ASCII: Pyodide copies any other string to JavaScript a character at a time.
        return json.dumps(reply(_slides[request["slide"]], request))
    except Problem as problem:
        return json.dumps({"problem": vars(problem)})
    except PackNeeded as needed:
        return json.dumps({"needs": needed.pack})


def reply(slide: Slide, request: Mapping[str, Any]) -> dict[str, Any]:
    """Renders a `state`, with `laws` after testing them; or runs a `task` or an `activity`."""
    if activity := request.get("activity"):
        return dict(import_module(f"companion.core.activities.{activity}").reply(slide, request))
    state = slide.illustration.state(request["state"])
    if task := request.get("task"):
        span = request["position"], request.get("until") or inf
        return {"progress": advance(slide, task, state, *span)}
    if request.get("laws"):
        slide.require_laws(state)
    return {"frame": slide.render(state)}
