"""`companion show`: the recomputed values of one illustration at one setting."""

import json
import re
from functools import partial
from html import escape
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import fromstring

import numpy as np

from companion.book.entry import Entry
from companion.book.load import load_book
from companion.book.markup import plain_text, readouts
from companion.commands.tasks import replayed
from companion.core.controls import State, describe
from companion.core.noise import Origin
from companion.core.numbers import printed
from companion.core.problems import Problem
from companion.core.slide import Slide
from companion.verify.noise import settled_at


def read_settings(assignments: list[str]) -> dict[str, str]:
    typed = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals or name in typed:
            cause = f"'{name}' is set twice" if equals else f"'{assignment}' is not a setting"
            raise Problem(cause, "Write name=value, once for each control.")
        typed[name] = value
    return typed


def report(root: Path, identifier: str, assignments: list[str]) -> dict[str, Any]:
    typed = read_settings(assignments)
    entry = load_book(root).find(identifier)
    slide = entry.open()
    return settled_at(
        slide, replayed(slide, slide.illustration.state(typed)), partial(_report, entry)
    )


def _report(entry: Entry, slide: Slide, state: State) -> dict[str, Any]:
    frame = {name: part["template"] for name, part in entry.document.parts.items()}
    frame |= slide.render(state)
    values = slide.view(state).values
    return {
        "id": entry.document.id,
        "title": entry.document.title,
        "state": state,
        "values": values,
        "printed": _printable(slide, state, values),
        "readouts": dict(readouts(_on_one_line(frame.get("readouts", "")))),
        "result": plain_text(_on_one_line(frame.get("result", ""))),
        "laws": {
            name: {"holds": verdict.holds, "gap": verdict.gap}
            for name, verdict in slide.verdicts(state).items()
            if slide.illustration.conditions[name].items() <= state.items()
        },
    }


def _on_one_line(html: str) -> str:
    """Without its markup alone, 10 to the power −34 would read 10 − 34."""

    def written(equation: re.Match[str]) -> str:
        from companion.check.manuscript.mathml import linear  # most slides are spared the import

        return escape(linear(fromstring(equation[0])))

    return re.sub("<math.*?</math>", written, html, flags=re.DOTALL)


def as_json(report: dict[str, Any]) -> str:
    return json.dumps(report, indent=2, default=_plain_data)


def as_text(report: dict[str, Any]) -> str:
    laws = {
        name: "holds" if law["holds"] else f"FAILS (gap {law['gap']:.3g})"
        for name, law in report["laws"].items()
    }
    blocks = [f"{report['id']}  {report['title']}\n{describe(report['state'])}", report["result"]]
    tables = {"Readouts": report["readouts"], "Values": report["printed"], "Laws": laws}
    for heading, rows in tables.items():
        if rows:
            width = max(map(len, rows))
            blocks.append("\n".join([heading, *(f"  {k:{width}}  {v}" for k, v in rows.items())]))
    return "\n\n".join(filter(None, blocks))


def _printable(slide: Slide, state: State, values: dict[str, Any]) -> dict[str, str]:
    def shown(name: str, value: Any) -> str:
        if isinstance(value, dict):
            return ", ".join(
                f"{key}: {shown(f'{name}.{key}', item)}" for key, item in value.items()
            )
        try:
            return printed(value, origin=Origin(name))
        except Problem:  # None, or an object that the prose only looks into
            return str(value)

    with slide.running(state):
        return {name: shown(name, value) for name, value in values.items()}


def _plain_data(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, complex):
        return {"real": value.real, "imag": value.imag}
    return list(value) if isinstance(value, range) else str(value)
