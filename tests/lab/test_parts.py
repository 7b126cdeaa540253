"""What the lab says, against what it draws: the rotations are read back from the figure."""

import re
from functools import cache

import numpy as np
import pytest

from chapters.labs.holonomy import heads, planes, solids
from chapters.labs.holonomy.group import TIMES
from chapters.labs.holonomy.icosahedron import ANGLES, VERTICES
from chapters.labs.holonomy.rotations import between, degrees
from companion import Task, plot, printed
from companion.book.markup import plain_text, readouts
from companion.core.settings import settings
from tests.support.figures import clipped_marks, label_faults

PARTS = ["p4_order", "p1_carry", "p3_sixty", "p5_learn", "p2_computation", "p6_task"]
HEADS = ["ideal", "recorded", "untrained", "half-trained", "nearly", "finished", "second solution"]
each_head = pytest.mark.parametrize("head", HEADS)


@cache
def reports(seed):
    return [(report["step"], Task.spell(report)) for report in heads.training(seed)]


def using(head):
    if head in ("ideal", "recorded"):
        return {"source": head}
    step = {"untrained": 1, "half-trained": 50, "nearly": 300}.get(head, 900)
    run = reports(0 if head == "second solution" else 4)
    return {"source": "yours", "run": next(report for at, report in run if at >= step)}


class Seen:
    def __init__(self, part, **typed):
        state = part.illustration.state(typed)
        frame, self.panel = part.render(state), part.view(state).panels[0]
        self.result, self.caption = (
            " ".join(plain_text(frame[n]).split()) for n in ("result", "caption")
        )
        self.readouts = [value for _, value in readouts(frame["readouts"])]
        self.labels = [label.text for label in self.panel.lay_out().labels]

    def bodies(self, kind, tone=None):
        """For each scene, the first body of this kind; or with a `tone`, the last."""
        scenes = [mark.bodies for mark in self.panel.marks if isinstance(mark, plot.scene)]
        ours = [[body for body in bodies if isinstance(body, kind)] for bodies in scenes]
        return [[b for b in each if b.tone == tone][-1] if tone else each[0] for each in ours]

    def attitudes(self, shape, kind, tone=None):
        fits = [np.linalg.lstsq(shape, body.points)[0].T for body in self.bodies(kind, tone)]
        return [fit / np.cbrt(np.linalg.det(fit)) for fit in fits]


def spelled(angle):
    return f"{printed(angle if angle > 1e-6 else 0)}°"


@pytest.mark.parametrize("name", PARTS)
def test_nothing_in_a_figure_overlaps_or_clips(parts, name):
    illustration = parts[name].illustration
    for state in settings(illustration.controls, illustration.defaults, 80):
        for drawing in parts[name].view(state).lay_out():
            assert label_faults(drawing) + clipped_marks(drawing) == [], state


@each_head
def test_two_moves_are_said_to_commute_only_if_the_dice_end_alike(parts, head):
    pairs = [
        (3, 8),
        (1, 12),
        (0, 0),
        *np.argwhere(TIMES == TIMES.T)[::12],
        *((a, 12) for a in range(0, 60, 4)),
    ]
    for a, b in pairs:
        seen = Seen(parts["p4_order"], a=a, b=b, **using(head))
        left, right = seen.attitudes(VERTICES, plot.solid)
        apart = between(left, right)
        assert seen.readouts == [spelled(apart)]
        assert ("commute" in seen.result) == (apart < 5)
        assert ("dice end alike" in seen.result) == (apart < 1e-6)
        assert apart < 1e-6 or f"{spelled(apart)} apart" in seen.result
        if "same tip" in seen.result:
            assert np.allclose(left @ solids.TRACKED, right @ solids.TRACKED, atol=0.1)


def test_a_half_trained_head_is_told_apart_from_the_ideal(parts):
    said = Seen(parts["p4_order"], a=3, b=8, **using("half-trained")).result
    assert said.startswith("Both dice") and "The ideal A and B would end alike." in said


@each_head
def test_every_step_of_the_flight_is_told_as_it_is_drawn(parts, head):
    for picks, deal in (("1,4,6", 0), ("1,2", 15), ("2,3,7,8", 3)):
        for walk in (0, 1, 2.5, 3.7, 4, 6, 7.9, 8):
            seen = Seen(parts["p1_carry"], picks=picks, deal=deal, walk=walk, **using(head))
            upper, lower = seen.attitudes(planes.SHAPE, plot.facets)
            turns = [spelled(float(degrees(plane))) for plane in (upper, lower)]
            assert seen.readouts == turns
            assert [text for text in seen.labels if "turned" in text] == [
                "unturned" if turn == "0°" else f"turned {turn}" for turn in turns
            ]
            if walk == 8:
                assert bool(re.search("(?<!would) cancel", seen.result)) == (degrees(upper) < 5)
                assert ("changes nothing" in seen.result) == (between(upper, lower) < 1e-6)
                assert ("unturned" if turns[0] == "0°" else turns[0]) in seen.result
            elif walk:
                assert f"So far they are {turns[0]} and {turns[1]}" in seen.result
                assert f"token {np.ceil(walk):g}" in seen.caption
                assert set(re.findall(r"by (\d+°)", seen.result)) <= set(seen.labels)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({}, "Both planes start alike. They will turn at tokens 1, 4 and 6"),
        (
            {"walk": 4},
            "Token 4 turns the upper plane by 180°, while token 1 turns the lower by 120°.",
        ),
        ({"walk": 5}, "Token 5 is not chosen"),
        (
            {"walk": 8},
            "arrives unturned. With the first two swapped, the lower one ends turned by 120°.",
        ),
        ({"picks": ""}, "No token is chosen"),
        ({"walk": 8, "picks": "4"}, "Token 4 alone leaves each plane turned by 180°."),
        ({"walk": 8, "picks": "1,4"}, "turned by 180°, and 120° away"),
        ({"walk": 8, "source": "recorded"}, "all but cancel"),
    ],
)
def test_the_words_of_the_flight(parts, typed, words):
    assert words in Seen(parts["p1_carry"], **typed).result


def test_the_plane_travels_and_turns_only_at_a_chosen_token(parts):
    steps = [Seen(parts["p1_carry"], walk=walk) for walk in (2, 2.5, 3, 3.4, 3.7, 4)]
    places = [
        next(m.at[0] for m in seen.panel.marks if isinstance(m, plot.scene)) for seen in steps
    ]
    assert np.sign(np.diff(places).round(6)).tolist() == [1, 1, 1, 0, 0]
    attitudes = [seen.attitudes(planes.SHAPE, plot.facets)[0] for seen in steps]
    assert [round(between(attitudes[0], each)) for each in attitudes] == [0, 0, 0, 0, 90, 180]


@each_head
def test_one_of_the_sixty_has_one_angle_which_is_the_drawn_one(parts, head):
    for element in (1, 3, 16, 17, 34):
        seen = Seen(parts["p3_sixty"], element=element, **using(head))
        (angle,) = degrees(np.array(seen.attitudes(VERTICES, plot.solid)))
        assert re.findall(r"turn of (\d+)°", seen.result) == [str(round(angle))]
        traded = head == "second solution" and ANGLES[element] in (72, 144)
        assert (f"where the die has {ANGLES[element]}°" in seen.result) == traded
        assert ("second solution" in seen.result + seen.caption) == (head == "second solution")
        assert not traded or abs(angle + ANGLES[element] - 216) < 3


def test_no_control_names_an_angle_that_a_head_may_trade(parts):
    for name, control in (("p3_sixty", "element"), ("p4_order", "a")):
        assert not re.search(r"\d", "".join(parts[name].illustration.controls[control].groups))


def test_a_dot_on_the_die_chooses_the_rotation_that_takes_the_paint_there(parts):
    (studs,) = Seen(parts["p3_sixty"], element=12).bodies(plot.studs)
    assert len(studs.points) > 20
    for point, (_, element) in zip(studs.points, studs.buttons, strict=True):
        (paint,) = Seen(parts["p3_sixty"], element=element).bodies(plot.facets)
        assert np.allclose(paint.points.mean(axis=0), point)


@pytest.mark.parametrize("head", HEADS[2:])
def test_training_claims_a_football_and_a_surprise_only_when_it_has_them(parts, head):
    seen = Seen(parts["p5_learn"], run=using(head)["run"])
    assert ("football" in seen.result) == (head in ("finished", "second solution"))
    assert ("turns by 144°, twice as far" in seen.result) == (head == "second solution")


@pytest.mark.parametrize("share", [0.5, 1.5, 2])
@pytest.mark.parametrize("head", ["overlay", "finished", "second solution"])
def test_the_ideal_outline_moves_with_what_it_outlines(parts, head, share):
    typed = {"source": head} if head == "overlay" else using(head)
    for a, b in ((1, 12), (3, 8), (11, 16), (13, 59)):  # half turns could go either way round
        dice = Seen(parts["p4_order"], a=a, b=b, moves=share, **typed)
        pairs = zip(
            dice.attitudes(VERTICES, plot.solid),
            dice.attitudes(VERTICES, plot.wires, "kept"),
            strict=True,
        )
        assert all(0 < between(*pair) < 3 for pair in pairs)
    flight = Seen(parts["p1_carry"], walk=2.3 + share, **typed)
    drawn, outlines = (
        flight.attitudes(planes.SHAPE, *kind) for kind in ([plot.facets], [plot.wires, "kept"])
    )
    assert all(0 < between(*pair) < 3 for pair in zip(drawn, outlines, strict=True))
    summed = Seen(parts["p2_computation"], **typed)
    ((path,), (end,)) = summed.bodies(plot.wires, "kept"), summed.bodies(plot.beads, "kept")
    assert 0 < np.linalg.norm(path.points[-1] - end.points[0]) < 15


def test_yours_without_a_head_says_whose_is_shown(parts):
    assert "You have no head yet" in Seen(parts["p3_sixty"], source="yours").caption


@pytest.mark.parametrize(
    ("size", "words"),
    [
        (1, "the scans need 40 multiplications and listing needs 0, so for selections this small"),
        (3, "the scans need 200 multiplications and listing needs 2,280."),
    ],
)
def test_the_cost_says_which_count_is_whose(parts, size, words):
    assert words in Seen(parts["p2_computation"], size=size).result


@pytest.mark.parametrize(
    ("token", "size", "arrows", "strides"), [(4, 3, 21, 3), (1, 3, 21, 1), (7, 4, 35, 2)]
)
def test_arrows_and_strides_are_counted_as_drawn_and_end_together(
    parts, token, size, arrows, strides
):
    seen = Seen(parts["p2_computation"], token=token, size=size)
    scene = next(mark for mark in seen.panel.marks if isinstance(mark, plot.scene))
    small, long = (
        np.array(
            [
                body.points
                for body in scene.bodies
                if isinstance(body, plot.ray) and body.tone == tone
            ]
        )
        for tone in ("faint", "after")
    )
    assert np.allclose(small[-1, 1], long[-1, 1])
    assert (len(small), np.count_nonzero(np.ptp(long, axis=1).max(axis=1) > 1e-6)) == (
        arrows,
        strides,
    )
    assert f"in {arrows} selections" in seen.result and f"in {strides} stride" in seen.result


def test_the_diagram_goes_from_x_through_the_weights_to_m(parts):
    part = parts["p2_computation"]
    height = {
        each.text: each.y
        for each in part.view(part.illustration.defaults).lay_out()[1].labels[::-1]
    }
    down = [height[text] for text in ("$X$", "$W_A$, $w_g$", "$M$", "scan $L$", "$Y$")]
    assert down == sorted(down)


def test_the_real_task_ranks_nothing_and_gives_the_reason_beside_the_figure(parts):
    seen = Seen(parts["p6_task"])
    assert "cannot be ranked" in seen.caption and "every possible triple" in seen.caption
    assert "99.2" not in " ".join([*seen.labels, *seen.readouts])
    (level,) = seen.attitudes(planes.SHAPE - planes.SHAPE.mean(axis=0), plot.facets, "kept")
    assert degrees(level) < 1e-6 and "cancels: 3, 6 and 7." in seen.result
