import json
import sys

import numpy as np
import pytest

from chapters.labs.holonomy import evaluation, many_heads, one_head, train
from chapters.labs.holonomy.group import labels, subsets, triples
from chapters.labs.holonomy.icosahedron import align
from chapters.labs.holonomy.layer import Layer
from chapters.labs.holonomy.rotations import exp
from tests.support.reader import ROOT

LAB = ROOT / "chapters/labs/holonomy"


def assert_is_a_good_recording(path):
    with np.load(path) as file:
        head = one_head.Head(*(file[name] for name in one_head.Head._fields))
        assert file["rotations"].shape == (60, 3, 3)
        assert np.allclose(file["rotations"], exp(head.vectors))
        assert json.loads(file["settings"].item())["search"] == one_head.SEARCH._asdict()
        errors = align(file["rotations"]).errors
    assert errors.mean() <= 0.5 and errors.max() <= 1.5
    assert one_head.triples_right(head) == 216_000


def test_the_recorded_head():
    assert_is_a_good_recording(LAB / "recorded.npz")


def test_the_training_command(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(train, "POLISH", train.POLISH._replace(steps=400, batch=2048, rate=0.02))
    monkeypatch.setattr(sys, "argv", ["train", "--seed", "7", "--out", str(tmp_path)])
    train.main()
    assert "[###" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["recorded.npz"]
    assert_is_a_good_recording(tmp_path / "recorded.npz")


@pytest.mark.parametrize("seed", [11, 12])
def test_a_short_training_recovers_the_group(seed):
    untrained = one_head.untrained(seed, 1)
    assert align(exp(untrained.vectors)).errors.mean() > 60
    assert one_head.triples_right(untrained) < 216_000
    *_, last = one_head.train(seed)
    assert last.solved
    assert align(exp(last.head.vectors)).errors.max() < 3
    assert one_head.triples_right(last.head) == 216_000


def test_a_short_training_of_the_layer_beats_chance():
    settings = many_heads.Settings(heads=8, triple_steps=150, sequence_steps=20, batch=256)
    *_, (layer, _) = many_heads.train(0, settings)
    tokens = evaluation.held_out(0, 300)
    assert evaluation.balanced_accuracy(evaluation.predictions(layer, tokens), labels(tokens)) > 0.6


def by_table(layer, tokens):
    """What the scans give, far sooner: a token's score is the sum of its triples'."""
    scores = many_heads.table(layer)[0].reshape(60, 60, 60)[triples(tokens)]
    return scores @ subsets(11, 3)[1].astype(np.float32) + layer.bias > 0


def test_the_published_scores_can_be_made_again_and_hold_on_fresh_sequences():
    with np.load(LAB / "layer.npz") as file:
        layer = Layer(*(file[name].astype(np.float32) for name in Layer._fields))
        claimed = {name: file[name].item() for name in file.keys() - set(Layer._fields)}
    tokens = evaluation.held_out(claimed["seed"], claimed["held_out"])
    truth, predicted = labels(tokens), by_table(layer, tokens)
    assert np.count_nonzero(predicted != truth) == claimed["mistakes"]
    assert evaluation.balanced_accuracy(predicted, truth) == pytest.approx(
        claimed["accuracy"], abs=1e-9
    )
    hard = (predicted != truth).any(axis=1) | (np.arange(len(tokens)) < 50)
    assert (evaluation.predictions(layer, tokens[hard]) == predicted[hard]).all()

    fresh = evaluation.held_out(99, 60_000)
    error = 1 - evaluation.balanced_accuracy(by_table(layer, fresh), labels(fresh))
    assert error == pytest.approx(1 - claimed["accuracy"], rel=0.3)
    blind = evaluation.balanced_accuracy(
        evaluation.order_blind(fresh[:400], 99), labels(fresh[:400])
    )
    assert blind == pytest.approx(claimed["order_blind"], abs=0.02)


def test_balanced_accuracy_gives_nothing_for_always_saying_yes():
    assert evaluation.balanced_accuracy(np.ones(4, bool), np.array([1, 1, 1, 0], bool)) == 0.5
