"""Whether a very small number is real, or only rounding error that should count as 0.

One number cannot say. `verify/noise.py` finds out for each *place* that prints or compares one, and
hands the answer over as that place's *floor*: the size below which its numbers are rounding error.
"""

import sys
from collections.abc import Mapping
from contextvars import ContextVar
from functools import lru_cache
from types import FrameType
from typing import Any, NamedTuple

from companion.core.modules import SourceImporter

TINY = 1e-12  # anything larger, beside numbers of size 1, is taken as real
DIFFERENCES = "differences in"
ELSEWHERE = "any other place"  # its floor serves a printed number whose own place has none


class Origin(NamedTuple):
    """`place` outlives edits to other lines. For prose, `file` is the section's name."""

    place: str
    file: str = ""
    line: int = 0


class Sample(NamedTuple):
    """A tiny number or an array of them, and whether it would count as real without a floor."""

    origin: Origin
    values: Any
    presumed_real: bool


class Noise:
    """`declared` is the author's own floor. While `samples` is a list, it notes each tiny number.

    With `zeros` it notes those too, so that the samples of two runs line up.
    """

    def __init__(
        self, floors: Mapping[str, float], samples: list[Sample] | None = None, zeros: bool = False
    ) -> None:
        self.floors, self.samples, self.zeros = floors, samples, zeros
        self.declared: float | None = None
        self.has_unit_scale = True  # so a difference of 1e-16 is likely rounding error

    @property
    def has_small_numbers(self) -> bool:
        return 0 in self.floors.values()

    def floor(
        self, values: Any, presumed_real: bool = False, origin: Origin | None = None
    ) -> float | None:
        """For one number that is printed, or an array of differences."""
        if not self.floors and self.samples is None:
            return None
        origin = origin or _origin(sys._getframe(1))
        if not (is_printed := isinstance(values, float)):
            origin = origin._replace(place=f"{DIFFERENCES} {origin.place}")
        if self.samples is not None:
            self.samples.append(Sample(origin, values, presumed_real))
        return self.floors.get(origin.place, self.floors.get(ELSEWHERE) if is_printed else None)


current_noise = ContextVar("current_noise", default=Noise({}))  # noqa: B039


def denoised(value: float, origin: Origin | None = None) -> float:
    """0 if it is rounding error. The `origin` is by default the line of the book that asks."""
    noise = current_noise.get()
    floor = noise.declared
    if floor is None:
        if not abs(value) < TINY or not (value or noise.zeros):
            return value
        floor = noise.floor(value, origin=origin)
    return 0.0 if abs(value) < (TINY if floor is None else floor) else value


def denoised_number(value: Any, origin: Origin | None = None) -> Any:
    """The same for any kind of number."""
    if isinstance(value, complex):
        return complex(denoised(value.real, origin), denoised(value.imag, origin))
    return denoised(value, origin) if isinstance(value, float) else value


def _origin(frame: FrameType | None) -> Origin:
    while frame:
        code, names = frame.f_code, frame.f_globals
        if template := names.get("__jinja_template__"):
            tag = template.get_corresponding_lineno(frame.f_lineno)
            return Origin(f"{code.co_filename} {tag}", code.co_filename, tag)
        spec = names.get("__spec__")
        if spec and isinstance(spec.loader, SourceImporter):
            text = _line(spec.loader.sources[spec.origin], frame.f_lineno)
            return Origin(text, spec.origin, frame.f_lineno)
        frame = frame.f_back
    return Origin("the figure")


@lru_cache(maxsize=256)
def _line(source: str, number: int) -> str:
    return "".join(source.split("\n")[number - 1 : number]).strip()
