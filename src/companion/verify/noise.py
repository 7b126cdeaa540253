"""Finds the floors of `core/noise.py`, by seeing which tiny numbers survive a perturbation."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from companion.core.controls import State
from companion.core.noise import DIFFERENCES, ELSEWHERE, TINY, Noise, Origin, Sample
from companion.core.numbers import Array, real
from companion.core.problems import Problem
from companion.core.settings import quick_settings
from companion.core.slide import Bundle, Slide
from companion.verify.perturbation import PERTURBATIONS, perturbed, recorded
from companion.verify.replay import Steps
from companion.verify.steadiness import Tiny, real_bands

Result = TypeVar("Result")
Job = Callable[[Slide], Result]
"""Does something with a slide that prints or compares numbers."""

BAND_BITS = 3  # sizes are counted in bands, each 8 times the one below
JOBS_A_BAND = 6
ALL_NOISE = 1e300

Readings = dict[tuple[int, str, int], Array]
"""By the job's number, the place, and how many came from that place before."""


class Band(NamedTuple):
    place: str
    level: int


def settled(bundle: Bundle, jobs: Sequence[Job[Result]]) -> tuple[Slide, list[Result]]:
    """The slide with the floors that these jobs need, and their results on it."""
    every: list[Job[Any]] = [_examples, *jobs]
    while True:
        samples: list[Sample] = []
        slide = Slide(bundle, noise=Noise(bundle["floors"], samples))
        sightings, results = _Sightings(), []
        for number, job in enumerate(every):
            results.append(job(slide))
            sightings.note(number, samples)
            samples.clear()
        slide.noise.samples = None
        chosen = [every[number] for number in sightings.chosen_jobs()]
        floors = _floors(slide, chosen, sightings) if sightings.origins else {}
        if floors.keys() <= bundle["floors"].keys():
            return slide, results[1:]
        # Again, since a number that is no longer 0 may open another branch of the prose.
        slide.close()
        bundle = bundle | {"floors": floors | bundle["floors"]}


def settled_at(slide: Slide, state: State, work: Callable[[Slide, State], Result]) -> Result:
    """For one setting. Others are tried only if it has a tiny number that may be real."""

    def job(at: State, slide: Slide) -> Result:
        return work(slide, at)

    def if_it_runs(at: State, slide: Slide) -> Any:
        with suppress(Problem):  # that is for the build to report
            return work(slide, at)

    alone, results = settled(slide.bundle, [partial(job, state)])
    if alone.bundle["floors"]:  # one number can hold still by chance
        others = [partial(if_it_runs, at) for at in quick_settings(slide.illustration)]
        results = settled(slide.bundle, [partial(job, state), *others])[1]
    return results[0]


def _examples(slide: Slide) -> Any:
    with slide.running({}):
        return slide.illustration.examples


class _Sightings:
    """Which places had tiny numbers, and a few jobs that show each band of their sizes."""

    def __init__(self) -> None:
        self.origins: dict[str, Origin] = {}
        self.presumed_real: set[str] = set()
        self._jobs: dict[Band, list[int]] = defaultdict(list)

    def note(self, job: int, samples: list[Sample]) -> None:
        bands = set()
        for origin, values, presumed_real in samples:
            self.origins.setdefault(origin.place, origin)
            self.presumed_real.update([origin.place] * presumed_real)
            bands |= {Band(origin.place, level) for level in set(_levels(_flat(values)))}
        for band in bands:
            self._jobs[band].append(job)

    def chosen_jobs(self) -> list[int]:
        chosen, dice = {0}, random.Random(0)
        for _, jobs in sorted(self._jobs.items(), key=lambda band: (len(band[1]), band[0])):
            lacking = min(JOBS_A_BAND, len(jobs)) - len(chosen.intersection(jobs))
            chosen.update(dice.sample([job for job in jobs if job not in chosen], max(lacking, 0)))
        return sorted(chosen)


def _flat(values: Any) -> Array:
    array = np.atleast_1d(values)
    return np.append(array.real, array.imag) if array.dtype.kind == "c" else array


def _levels(values: Array) -> list[int]:
    return list((np.frexp(values[values != 0])[1] // BAND_BITS).tolist())


def _bottom(level: int) -> float:
    return float(2.0 ** (BAND_BITS * level - 1))


def _floors(slide: Slide, jobs: list[Job[Any]], sightings: _Sightings) -> dict[str, float]:
    """For each place that would be misjudged without one."""
    verdicts = _judged(slide.bundle, jobs)
    floors: dict[str, float] = {}
    for place, origin in sightings.origins.items():
        levels = (verdicts or {}).get(place, {})
        real_ones = [level for level, is_real in levels.items() if is_real]
        errors = [level for level, is_real in levels.items() if not is_real]
        if verdicts is not None and not real_ones:
            floors |= {place: ALL_NOISE} if place in sightings.presumed_real else {}
        elif real_ones and not errors:
            floors[place] = 0.0
        elif real_ones and min(real_ones) >= max(errors) - 1 and max(real_ones) > max(errors):
            floors[place] = _bottom(max(max(errors) + 1, (min(real_ones) + max(errors)) // 2))
        elif slide.noise.declared is not None or not origin.file:
            floors[place] = slide.noise.declared or 0.0
        else:
            raise _undecidable(slide, origin, errors)
    # Where small numbers are the subject, one that a reader's edit brings in is likely real too.
    printing = [place for place in sightings.origins if not place.startswith(DIFFERENCES)]
    if any(floors.get(place) == 0 for place in printing):
        return dict.fromkeys(printing, TINY) | floors | {ELSEWHERE: 0.0}
    return floors


def _judged(bundle: Bundle, jobs: list[Job[Any]]) -> dict[str, dict[int, bool]] | None:
    """Whether each band of each place holds real numbers; None if no perturbation runs."""
    samples: list[Sample] = []
    with recorded(bundle, Noise(bundle["floors"], samples, zeros=True)) as (slide, steps):
        usual = _readings(slide, jobs, samples)
    moved = {key: np.zeros(values.shape) for key, values in usual.items()}
    verdicts = None
    for other in _perturbed_readings(bundle, jobs, steps):
        for key, values in usual.items():
            if key not in other:  # it was printed only for not being 0
                moved[key] += np.inf
            elif other[key].shape == values.shape:
                moved[key] = np.maximum(moved[key], abs(other[key] - values))
        verdicts = {place: real_bands(each) for place, each in _tiny_numbers(usual, moved).items()}
        if not any(any(bands.values()) for bands in verdicts.values()):
            break
    return verdicts


def _tiny_numbers(usual: Readings, moved: Readings) -> dict[str, list[Tiny]]:
    found: dict[str, list[Tiny]] = defaultdict(list)
    for key, values in usual.items():
        sizes = abs(values[values != 0])
        shares = (moved[key][values != 0] / sizes).tolist()
        found[key[1]] += map(Tiny, sizes.tolist(), _levels(values), shares)
    return found


def _perturbed_readings(bundle: Bundle, jobs: list[Job[Any]], steps: Steps) -> Iterator[Readings]:
    for number in range(PERTURBATIONS):
        samples: list[Sample] = []
        readings = None
        # A cosine that is a hair over 1 may break what was sound. Then try the other way.
        with (
            suppress(Problem),
            perturbed(bundle, Noise(bundle["floors"], samples, zeros=True), steps, number) as slide,
        ):
            readings = _readings(slide, jobs, samples)
        if readings is not None:
            yield readings


def _readings(slide: Slide, jobs: Iterable[Job[Any]], samples: list[Sample]) -> Readings:
    readings = {}
    for number, job in enumerate(jobs):
        job(slide)
        earlier: dict[str, int] = defaultdict(int)
        for (place, *_), values, _ in samples:
            readings[number, place, earlier[place]] = _flat(values)
            earlier[place] += 1
        samples.clear()
    return readings


def _undecidable(slide: Slide, origin: Origin, errors: list[int]) -> Problem:
    file, line = slide.source_line(origin.file, origin.line) or (origin.file, origin.line)
    name, floor = slide.illustration.function.__name__, "1e-12"
    cause = "numbers below 10⁻¹² arise here, and may be real or only rounding error"
    if errors:
        floor = f"{_bottom(max(errors) + 1):.0e}"
        cause = f"real small numbers mix here with rounding error of up to {real(float(floor), 1)}"
    remedy = (
        f"Say which count as 0, below the function: '{name}.noise = {floor}' for all under that "
        f"size,\n  or '{name}.noise = 0' for none."
    )
    return Problem(cause, remedy, file=file, line=line)
