"""The SVG back end. Colours, dashes and fonts are left to `static/figure.css`."""

import json
from binascii import b2a_base64
from collections.abc import Sequence
from functools import lru_cache

from markupsafe import escape

from companion.core.plot.handle import HALO
from companion.core.plot.shapes import (
    Drawing,
    Ellipse,
    Knob,
    Label,
    Path,
    Pen,
    Pigment,
    Role,
    Run,
    Shape,
    Target,
)
from companion.core.plot.tex import SCRIPT_SHIFTS, SCRIPT_SIZE, plain, spans

LARGEST_REMEMBERED = 1000  # coordinates; keeps the cache small whatever is drawn
GREY = 14  # a colour whose bytes differ by less is a grey
TALLEST_PINNED = 420  # a taller panel that stayed in view would leave a phone no room


def figure(drawings: Sequence[Drawing], main: bool) -> str:
    """A `main` panel is spread out with two charts, and more follow. Sizes are for `stage.css`."""
    if not main:
        return _charts(drawings, "charts equals")
    first, beside, more = drawings[0], drawings[1:3], drawings[3:]
    plate = _plate(first, "plate main" + " pinned" * (first.size[1] <= TALLEST_PINNED))
    spread = f'<div class="spread">{plate}{_charts(beside, "charts")}</div>'
    return spread + _charts(more, "charts equals")


def _charts(drawings: Sequence[Drawing], kind: str) -> str:
    tallness = sum(drawing.size[1] / drawing.size[0] for drawing in drawings)
    plates = "".join([_plate(drawing, "plate") for drawing in drawings])
    return plates and f'<div class="{kind}" style="--tallness:{tallness:.3f}">{plates}</div>'


def _plate(drawing: Drawing, kind: str) -> str:
    width, height = drawing.size
    sizes = f"--across:{width:g}px;--tallness:{height / width:.3f}"
    if drawing.html:  # it may scroll sideways, which the keyboard must be able to do
        return f'<div class="{kind} tabular" style="{sizes}" tabindex="0">{drawing.html}</div>'
    return f'<div class="{kind}" style="{sizes}">{svg(drawing)}</div>'


def svg(drawing: Drawing) -> str:
    """Each <g> holds one element a line, so that the page can redraw only the lines that change."""
    left, top, right, bottom = drawing.clip
    x, y, width, height = f"{left:.1f} {top:.1f} {right - left:.1f} {bottom - top:.1f}".split()
    backdrop = "\n".join(map(_shape, drawing.backdrop))
    marks = "\n".join(map(_shape, drawing.marks))
    labels = "\n".join([*map(_shape, drawing.front), *map(_label, drawing.labels)])
    knobs = "\n".join(map(_knob, drawing.knobs))
    sets = f' data-sets="{escape(drawing.sets)}"' if drawing.sets else ""
    return (
        f'<svg class="panel" viewBox="0 0 {drawing.size[0]:g} {drawing.size[1]:g}" role="none"'
        f'{sets}><svg aria-hidden="true" overflow="visible"><g>{backdrop}</g>'
        # An inner svg clips without needing an id that is unique on the page.
        f'<svg x="{x}" y="{y}" width="{width}" height="{height}" '
        f'viewBox="{x} {y} {width} {height}"><g>{marks}</g></svg><g>{labels}</g></svg>'
        f"<g>{_targets(drawing.targets)}</g><g>{knobs}</g></svg>"
    )


@lru_cache(maxsize=64)
def _numbers(run: Run) -> str:
    return (" %.1f" * len(run) % run)[1:]


@lru_cache(maxsize=128)
def _role(role: Role | None) -> str:
    if role is None:
        return ""
    identity, pose, detail, answer = role
    moving = f' data-identity="{escape(identity)}" data-pose="{_numbers(pose)}"' if pose else ""
    return moving + f' data-detail="{escape(detail)}"' * bool(detail) + ' data-answer=""' * answer


@lru_cache(maxsize=32)
def _knob(knob: Knob) -> str:
    x, y, radius, sets, (label, step, steps, text, _, at, _), track, role = knob

    def ellipse(kind: str, across: float, down: float, more: str = "") -> str:
        place = f'cx="{x:.1f}" cy="{y:.1f}" rx="{across:g}" ry="{down:g}"'
        return f'<ellipse class="{kind}" {place}{_role(role)}{more}/>'

    slider = (
        f' role="slider" tabindex="0" aria-label="{escape(plain(label))}" aria-valuemin="0"'
        f' aria-valuemax="{steps}" aria-valuenow="{step}" aria-valuetext="{escape(text)}"'
        f' data-sets="{escape(sets)}" data-track="{_numbers(track)}"'
    ) + ' data-point=""' * bool(at)
    globe = [(radius, radius), (radius, radius / 2.5), (radius / 2.5, radius)]
    face = [ellipse("knob", radius, radius)] if track else [ellipse("orbit", *r) for r in globe]
    return "\n".join([ellipse("handle", radius + HALO, radius + HALO, slider), *face])


@lru_cache(maxsize=4)
def _targets(targets: tuple[Target, ...]) -> str:
    """The Tab key stops at the first spot, and the arrows reach the rest. The keyboard needs no
    button, since it has the control itself."""
    first = next((target for target in targets if not target.sets), None)
    return "\n".join(_target(target, target is first) for target in targets)


def _target(target: Target, is_first: bool) -> str:
    (left, top, right, bottom), shows, sets = target
    place = f'x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}"'
    if sets:
        name, value = map(escape, sets)
        return f'<rect class="button-in-figure" {place} data-name="{name}" data-value="{value}"/>'
    return (
        f'<rect class="spot" {place} role="img" tabindex="{is_first - 1}" '
        f'aria-label="{escape(", ".join(shows))}" data-shows="{escape(json.dumps(shows))}"/>'
    )


def _shape(shape: Shape) -> str:
    if isinstance(shape, Path) and shape.png:
        return _picture(shape)
    small = isinstance(shape, Ellipse) or sum(map(len, shape.runs)) <= LARGEST_REMEMBERED
    return _remembered(shape) if small else _markup(shape)


def _markup(shape: Shape) -> str:
    shade = "" if shape.opacity is None else f' style="--shade:{shape.opacity:g}"'
    kind = f'class="{shape.style} {shape.tone}"'
    if shape.pen:
        kind, shade = 'class="foreign"', _pen(shape.pen)
    if isinstance(shape, Ellipse):
        x, y, rx, ry = shape[:4]
        place = f'cx="{x:.1f}" cy="{y:.1f}" rx="{rx:.1f}" ry="{ry:.1f}"'
        return f"<ellipse {kind} {place}{shade}{_role(shape.role)}/>"
    end = "Z" * shape.closed
    data = "".join([("M" + " %.1f" * len(run) + end) % run for run in shape.runs if run])
    return f'<path {kind} d="{data}"{shade}{_role(shape.role)}/>'


# Most of a figure stands still during a drag, and printing floats is the costly step.
_remembered = lru_cache(maxsize=512)(_markup)


def _picture(shape: Path) -> str:
    left, top, right, _, _, bottom, *_ = shape.runs[0]
    place = f'x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" height="{bottom - top:.1f}"'
    is_coarse = 2 * int.from_bytes(shape.png[16:20]) < right - left  # its pixels are to be seen
    return (
        f'<image class="{"coarse" * is_coarse}" {place} preserveAspectRatio="none" href="data:'
        f'image/png;base64,{b2a_base64(shape.png, newline=False).decode()}"{_role(shape.role)}/>'
    )


@lru_cache(maxsize=256)
def _pen(pen: Pen) -> str:
    styles = [f"fill:{_colour(pen.fill)}"] if pen.fill else []
    if pen.stroke:
        styles += [f"stroke:{_colour(pen.stroke)}", f"--width:{pen.width:g}px"]
        styles += [f"stroke-dasharray:{_numbers(pen.dashes)};stroke-linecap:butt"] * bool(
            pen.dashes
        )
    return f' style="{";".join(styles)}"'


def _colour(pigment: Pigment) -> str:
    """Greys run from the page's paper to its ink. At night, other colours are made light enough."""
    *rgb, alpha, adapts = pigment
    colour = "#{:02x}{:02x}{:02x}".format(*rgb)
    lightness = pigment.lightness
    if adapts and max(rgb) - min(rgb) < GREY:
        colour = f"color-mix(in srgb,var(--paper) {lightness:.0%},var(--ink))"
    elif adapts and lightness < 0.6:
        white = (0.6 - lightness) / (1 - lightness)
        colour = f"color-mix(in srgb,{colour},#fff calc(var(--night)*{white:.0%}))"
    elif adapts and lightness > 0.85:  # a pale ground, for text that is now light
        colour = f"color-mix(in srgb,{colour},var(--paper) calc(var(--night)*75%))"
    return colour if alpha == 1 else f"color-mix(in srgb,{colour} {alpha:.0%},#0000)"


@lru_cache(maxsize=1024)
def _label(label: Label) -> str:
    x, y, text, tone, anchor, style, _, role, turn, pigment = label
    more = _role(role) + f' transform="rotate({turn:g} {x:.1f} {y:.1f})"' * bool(turn)
    more += f' style="color:{_colour(pigment)}"' if pigment else ""
    words, shift = "", 0.0
    for span, level in spans(" ".join(text.split())):
        size, down = SCRIPT_SIZE if level else 1, SCRIPT_SHIFTS[level] - shift
        moved = f'<tspan dy="{down / size:.2f}em" font-size="{size:g}em">{escape(span)}</tspan>'
        words, shift = words + (moved if down else str(escape(span))), SCRIPT_SHIFTS[level]
    return f'<text class="{style} {tone} {anchor}" x="{x:.1f}" y="{y:.1f}"{more}>{words}</text>'
