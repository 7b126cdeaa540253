"""One head, trained in the reader's browser."""

from functools import lru_cache

from companion import Seed, View, illustration, plot

from ..heads import TRAINING, Run, fit_of
from ..icosahedron import Fit, align
from ..one_head import untrained
from ..rotations import degrees, exp
from ..shared import PITCH, YAW
from .figure import football, scores

FIFTH = 34  # a turn of 72 degrees, whose paint faces the reader in either solution


@lru_cache(maxsize=1)  # it stands still during an orbit
def starting_fit(seed: int) -> Fit:
    return align(exp(untrained(seed, 1).vectors))


@illustration(
    run=TRAINING,
    seed=Seed("Seed, which picks the random start", "Another seed"),
    ball_yaw=YAW,
    ball_pitch=PITCH,
)
def learn(run: Run = None, seed: int = 4, ball_yaw: int = -22, ball_pitch: int = 24) -> View:
    fit = fit_of(run) if run else starting_fit(seed)
    curves, step, right = (
        (run["curves"], run["step"], 100 * run["accuracy"]) if run else ([], 0, 50)
    )
    solved = bool(run and run["right"])
    tone: plot.Tone = "kept" if solved else "after"
    return View(
        football(fit, tone, ball_yaw, ball_pitch),
        scores(curves, step, right, tone),
        step=step,
        right=right,
        solved=solved,
        attempt=max(len(curves), 1),
        mean_error=fit.errors.mean(),
        twin=fit.twin,
        fifth=FIFTH,
        fifth_turn=round(float(degrees(fit.rotations[FIFTH]))),
    )


# Every value of every control but the 10,000 seeds, which would take the build a minute.
learn.most_settings = 361
