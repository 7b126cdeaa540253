"""The settings of an illustration that is precomputed: all of them, if they are not too many."""

from companion.book.entry import Entry
from companion.core.controls import State, Task
from companion.core.illustration import location
from companion.core.problems import Problem
from companion.core.settings import count_settings, every_setting
from companion.core.slide import Slide

MOST_FRAMES = 5000
MOST_CHARACTERS = 200_000_000  # of all frames together, before they are compressed


def require_few_enough(entry: Entry, slide: Slide) -> None:
    illustration = slide.illustration
    controls, (file, line) = illustration.controls, location(illustration.function)
    why = f"every setting is computed ahead, as {entry.precomputed}"
    for name, control in controls.items():
        if isinstance(control, Task):
            remedy = "Make how far it has run a Slider."
            raise Problem(f"{why}, so the task '{name}' cannot run", remedy, file=file, line=line)
    size = sum(map(len, slide.render(illustration.defaults).values()))
    count, most = count_settings(controls), min(MOST_FRAMES, MOST_CHARACTERS // size)
    if count <= most:
        return
    remedies, left = [], count
    names = sorted(controls, key=lambda name: -len(controls[name]))
    for number, name in enumerate(names):
        others = left // len(controls[name])
        # Alone if that leaves it a useful number of values, and otherwise its share.
        share = round(len(controls[name]) * (most / left) ** (1 / (len(names) - number)) - 0.5)
        allowed = max(most // others if most // others >= 10 else share, 2)
        if left > most and allowed < len(controls[name]):
            has = f"'{name}' has {len(controls[name]):,} values"
            remedies.append(f"{has}: {controls[name].coarsened(allowed)}.")
            left = others * allowed
    limit = f"{most:,}" + f" for frames of {size // 1000:,} kB" * (most < MOST_FRAMES)
    cause = f"{why}, but there are {count:,}, and the limit is {limit}"
    raise Problem(cause, "\n  ".join(remedies), file=file, line=line)


def default_first(slide: Slide) -> list[State]:
    defaults = slide.illustration.defaults
    return [
        defaults,
        *(each for each in every_setting(slide.illustration.controls) if each != defaults),
    ]
