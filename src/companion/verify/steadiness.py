"""Which of one place's tiny numbers are real, by how far a perturbation moved them.

Rounding error can repeat by chance, so numbers of about one size are judged together.
"""

from collections import Counter
from typing import NamedTuple

STEADY = 0.1  # the share of itself by which a real number may move
VERY_STEADY = 0.02  # next to rounding error, where chance has many more tries
NEAR_BANDS = 2
BEYOND_CHANCE = 4  # different sizes that are very steady


class Tiny(NamedTuple):
    """`level` is its band of sizes, and `moved` a share of its size."""

    size: float
    level: int
    moved: float


def real_bands(numbers: list[Tiny]) -> dict[int, bool]:
    """For each band that has any, whether its numbers are real."""
    verdicts = _vote(numbers, STEADY)
    errors = [level for level, is_real in verdicts.items() if not is_real]
    believed = {each.size for each in numbers if each.moved <= STEADY and verdicts[each.level]}
    if len(believed) == 1:
        for level, is_real in _vote(numbers, VERY_STEADY).items():
            if any(abs(level - error) <= NEAR_BANDS for error in errors):
                verdicts[level] = is_real
    # Real numbers may alternate with rounding error of their own size, and win no vote.
    outvoted = [each for each in numbers if not verdicts[each.level]]
    steady = [each for each in outvoted if each.moved <= VERY_STEADY]
    if len({each.size for each in steady}) >= BEYOND_CHANCE and 4 * len(steady) >= len(outvoted):
        verdicts[min(each.level for each in steady)] = True
    return verdicts


def _vote(numbers: list[Tiny], share: float) -> dict[int, bool]:
    """A band is real if two thirds of the numbers in and beside it are steady, or all of its own
    several sizes are."""
    seen = Counter(each.level for each in numbers)
    held = Counter(each.level for each in numbers if each.moved <= share)
    sizes = Counter(level for level, _ in {(each.level, each.size) for each in numbers})

    def is_real(level: int) -> bool:
        near = (level - 1, level, level + 1)
        is_mostly = 3 * sum(held[n] for n in near) > 2 * sum(seen[n] for n in near)
        return held[level] > 0 and (is_mostly or (held[level] == seen[level] and sizes[level] > 1))

    return {level: is_real(level) for level in seen}
