"""One head, trained in the reader's browser."""

from companion import Seed, View, illustration

from ..icosahedron import align
from ..one_head import untrained
from ..rotations import exp
from ..shared import PITCH, SOURCE, TRAINING, YAW, Run, fit_of
from .figure import football, losses


@illustration(
    seed=Seed("Your seed"),
    run=TRAINING,
    source=SOURCE,
    ball_yaw=YAW,
    ball_pitch=PITCH,
)
def learn(
    seed: int = 4, run: Run = None, source: str = "ideal", ball_yaw: int = -22, ball_pitch: int = 24
) -> View:
    fit = fit_of(run) if run else align(exp(untrained(seed, 1).vectors))
    curves = run["losses"] if run else []
    solved = bool(run and run["right"])
    return View(
        football(fit, solved, ball_yaw, ball_pitch),
        losses(curves, solved),
        solved=solved,
        restarts=max(len(curves) - 1, 0),
        mean_error=fit.errors.mean(),
        twin=fit.twin,
    )


# Every value of every control but the 10,000 seeds, which would take the build a minute.
learn.most_settings = 361
