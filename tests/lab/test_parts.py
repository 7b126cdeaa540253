import numpy as np
import pytest

from chapters.labs.holonomy.group import TIMES
from companion.book.markup import plain_text
from companion.core.settings import settings
from tests.support.figures import clipped_marks, label_faults

PARTS = ["p1_carry", "p2_computation", "p3_sixty", "p4_order", "p5_learn", "p6_task"]


def says(part, region="result", **typed):
    return plain_text(part.render(part.illustration.state(typed))[region])


@pytest.mark.parametrize("name", PARTS)
def test_nothing_in_a_figure_overlaps_or_clips(parts, name):
    for state in settings(
        parts[name].illustration.controls, parts[name].illustration.defaults, 150
    ):
        view = parts[name].view(state)
        for panel in [*view.panels, *(each for faces in view.faces for each in faces.panels)]:
            drawing = panel.lay_out()
            assert label_faults(drawing) + clipped_marks(drawing) == [], state


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({}, "arrives unturned. Swap the first two, and it ends turned by 120°."),
        ({"picks": ""}, "No token is chosen"),
        ({"picks": "4"}, "Token 4 alone turns the frame by 180°."),
        ({"picks": "4,6"}, "Swap the first two"),
        ({"picks": "1,2", "deal": 15}, "commute, so swapping them changes nothing."),
        ({"picks": "1,4"}, "turned by 180°, which is 120° away"),
        ({"source": "recorded"}, "should cancel, and the learned turns miss by 0.0"),
    ],
)
def test_the_carried_frame(parts, typed, words):
    assert words in says(parts["p1_carry"], **typed)


def test_yours_without_a_head_says_whose_is_shown(parts):
    assert "You have no head yet" in says(parts["p3_sixty"], "caption", source="yours")


def test_the_counts_of_multiplications(parts):
    values = parts["p2_computation"].view(parts["p2_computation"].illustration.defaults).values
    assert values["short"] == (2 * 2 * 8 + 2 * 3 * 8, 56 * 2)
    assert values["groups"] == 21


def test_the_text_is_right_for_every_pair_that_commutes_and_some_that_do_not(parts):
    for a, b in np.argwhere((TIMES == TIMES.T) | (np.arange(60) == 12)).tolist():
        text = says(parts["p4_order"], a=a, b=b)
        assert ("commute" in text) == (TIMES[a, b] == TIMES[b, a])
        assert f"element {TIMES[b, a]:02}" in text
