"""The whole layer, on the task that it was made for."""

import numpy as np

from companion import Seed, View, data_file, illustration, plot, printed

from ..group import labels, triples, undo_each_other
from ..layer import Layer, sigmoid
from ..shared import dealt

LENGTH = 11
POSITIONS = np.arange(LENGTH)
# Reported by the original project; we have not reproduced them.
ORIGINAL = {"original, 6,000 steps": 94.1, "original, 20,000 steps": 99.3}

with np.load(data_file("../layer.npz")) as _file:
    LAYER = Layer(*(_file[name].astype(float) for name in Layer._fields))
    SCORES = {name: _file[name].item() for name in ("held_out", "mistakes")}
    SHARES = {name: 100 * _file[name].item() for name in ("accuracy", "order_blind", "marked")}


def league() -> plot.Panel:
    rows = {"blind to order": SHARES["order_blind"], **ORIGINAL, "ours": SHARES["accuracy"]}
    marks: list[plot.Mark] = []
    for index, (name, share) in enumerate(rows.items()):
        tone: plot.Tone = "kept" if name == "ours" else "before"
        words = f"{name}: {printed(share, 5 if name == 'ours' else 3)}%"
        marks += [
            plot.bars(-index, share, tone, horizontal=True, width=0.3),
            plot.text((0, 0.42 - index), words, tone, side="right"),
        ]
    return plot.panel(
        marks,
        title="Balanced accuracy on 11 tokens",
        x=plot.axis(0, 100, ticks=(0, 50, 100), unit="%"),
        y=plot.axis(-3.4, 0.7, ticks={}),
    )


LEAGUE = league()


@illustration(sequence=Seed("Sequence number", "Deal a new sequence"))
def real_task(sequence: int = 1) -> View:
    tokens = dealt(sequence, LENGTH)
    scores, truth = LAYER.scores(tokens), labels(tokens)
    names = {float(t): f"{token:02}" for t, token in enumerate(tokens)}
    verdicts = plot.panel(
        plot.bars(POSITIONS, sigmoid(scores), "after", key="the layer's belief"),
        plot.dots(POSITIONS, truth, "kept", key="the truth"),
        title="Is this token in a triple that cancels?",
        x=plot.axis(-0.6, LENGTH - 0.4, "the tokens, in order", ticks=names),
        y=plot.axis(0, 1, ticks={0: "no", 0.5: "unsure", 1: "yes"}),
    )
    return View(
        verdicts,
        LEAGUE,
        tokens=tokens,
        cancelling=np.count_nonzero(undo_each_other(*triples(tokens))),
        marked=(POSITIONS[truth] + 1).tolist(),
        predicted=(POSITIONS[scores > 0] + 1).tolist(),
        right=np.count_nonzero((scores > 0) == truth),
    )


# All 10,000 sequences would take the build a minute.
real_task.most_settings = 50


@real_task.example
def ours() -> dict[str, float]:
    return SCORES | SHARES | {"heads": LAYER.w_g.shape[1]}
