"""A reader's own numbers and code."""

import re
import sys

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from companion import plot
from companion.book.load import load_book
from companion.book.markup import plain_text, readouts
from companion.core.activities.workbench import reply

NAMES = [f"d0{number}" for number in range(1, 9)]


def tried(slide, typed=None, edit=None, **state):
    file = slide.bundle["python"]
    edits = {file: slide.bundle["sources"][file].replace(*edit)} if edit else {}
    return reply(slide, {"kind": "workbench", "edits": edits, "typed": typed or {}, "state": state})


@pytest.mark.parametrize("name", NAMES)
def test_the_books_numbers_typed_back_give_the_slide(slides, name):
    slide = slides[name]
    typed = {key: field.text for key, field in slide.fields.declared.items()}
    frame, original = tried(slide, typed)["frame"], slide.render(slide.illustration.defaults)
    assert (frame["figure"], frame["readouts"]) == (original["figure"], original["readouts"])


@pytest.mark.parametrize("name", [name for name in NAMES if name != "d02"])
@settings(max_examples=25)
@given(data=st.data())
def test_no_numbers_in_range_break_a_law(slides, name, data):
    slide, typed = slides[name], {}
    for key, field in slide.fields.declared.items():
        scale = 1 if field.whole else data.draw(st.sampled_from([1, 10, 1000]))
        number = st.integers(field.low * scale, field.high * scale)
        count = data.draw(st.integers(*field.lengths)) * field.default[0].size
        typed[key] = ", ".join(str(data.draw(number) / scale) for _ in range(count))
    controls = slide.illustration.controls.items()
    answer = tried(slide, typed, **{k: data.draw(st.sampled_from(list(c))) for k, c in controls})
    assert "mistake" not in answer
    for complaint in answer.get("complaints", {}).values():
        assert "in one place" in complaint or "one scalar" in complaint
    assert "fails" not in answer.get("laws", {})


@pytest.mark.parametrize(
    ("name", "typed", "state", "readout"),
    [
        ("d01", {"your-corners": "(0,0), (3,4), (0,9)"}, {"angle": 90}, "(−4, 3)"),
        ("d03", {"your-weights": "0,5; 0,25"}, {}, None),
        ("d03", {"your-weights": "1/2 1/2"}, {}, "(0.5, 0.5)"),
        ("d04", {"your-items": "3\r\n\r\n4.5\r\n"}, {}, "29.25"),
        ("d03", {"your-weights": "1/3,1/3,1/3"}, {}, "(0.333, 0.333, 0.333)"),
        ("d05", {"your-pattern": "0.1, 0.3, 0.1, 0.3"}, {}, "no phase"),
        ("d07", {"your-channels": "10 10 0 0"}, {"channels": 0}, "1,600"),
        ("d08", {"your-atoms": "0 0 0\n1.2 0 0"}, {}, "0 to 0"),
        ("d08", {"your-atoms": "0 0 0\n1.2 0 0\n0.6 0.6*sqrt(3) 0"}, {}, "0 to 0"),
        ("d06", {"your-filter": "1 1 1 1 1 1 1 1 1"}, {"turn": 180}, "2"),
    ],
)
def test_own_numbers_reach_the_readouts(slides, name, typed, state, readout):
    answer = tried(slides[name], typed, **state)
    if readout:
        assert readout in dict(readouts(answer["frame"]["readouts"])).values()
    else:
        assert "two ways" in answer["complaints"]["your-weights"]


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("d04", "1, two, x", "“x” does not read as a number"),
        ("d04", "1, NaN", "“NaN” does not read"),
        ("d04", "1, 2i", "not a real number"),
        ("d04", "1e9", "outside the range −100 to 100"),
        ("d04", "1 " * 9, "1 to 8 numbers, and you gave 9"),
        ("d04", "1 " * 9999, "over 2,000 characters"),
        ("d04", " ", "Type a number"),
        ("d04", "()", "you gave 0"),
        ("d01", "1 2 3\n4 5 6", "3 rows of 2 numbers, and you gave 3 + 3"),
        ("d07", "1 2 3 4.5", "not a whole number"),
        ("d08", "0 0 0\n1 1 1\n0 0 0", "Atoms 1 and 3 are in one place"),
    ],
)
def test_bad_numbers_get_a_message_and_no_figure(slides, name, text, complaint):
    (key,) = slides[name].fields.declared
    answer = tried(slides[name], {key: text})
    assert complaint in answer["complaints"][key]
    assert "frame" not in answer


def test_another_f_keeps_the_symmetry_and_loses_the_closed_form(slides):
    answer = tried(
        slides["d02"], edit=("x[..., 0] ** 4 + 2 *", "40 * x[..., 0] ** 3 * x[..., 1] +")
    )
    assert answer["laws"]["fails"] == ["Matches the closed form"]
    assert set(answer["frame"]) == {"figure", "readouts", "verdicts"}


D02_F = "x[..., 0] ** 4 + 2 * x[..., 1] ** 2"
coordinates = st.sampled_from(["x[..., 0]", "x[..., 1]", "2 * x[..., 0]", "np.arctan2(*x.T).T"])
JUMPS = ("1.0 * ({} > 0)", "1.0 * ({} == {})", "np.sign({})", "np.floor({})", "({} % 0.5)")
forms = st.sampled_from([*JUMPS, "np.copysign(1, {})", "1e17 * {}", "{} * {}", "({} - {})"])
rough = st.recursive(coordinates, lambda f: st.builds(str.format, forms, f, f), max_leaves=4)


@settings(max_examples=30)
@given(rough, st.sampled_from([0, 30, 45, 90, 180]))
@example("x[..., 0] > 0", 0)
@example("np.sign(x[..., 1])", 90)
@example("np.floor(x[..., 0])", 0)
@example("1", 0)
def test_no_function_stops_the_average_from_repeating(slides, f, angle):
    laws = tried(slides["d02"], edit=(D02_F, f), angle=angle)["laws"]
    assert "Repeats every quarter turn" in laws["holds"]


@settings(max_examples=15)
@given(rough, st.sampled_from(["0.1 0.2 0.7", "0.7 0.1 0.2 -1 1e-9"]))
def test_no_treatment_of_the_items_lets_their_order_show(slides, phi, items):
    phi = re.sub(r"x\[.*?\]|np.arctan2\(\*x.T\).T", "t", phi)
    edit = "t**2])\n\n\ndef rho(z: Array) -> float:\n    return float(z[1])"
    floored = edit.replace("t**2", phi).replace("z[1]", "np.floor(z[0]) + z[1]")
    laws = tried(slides["d04"], {"your-items": items}, (edit, floored))["laws"]
    assert list(laws) == ["holds"]


def test_bars_stand_on_zero_for_a_function_that_goes_negative(slides):
    figure = tried(slides["d02"], edit=(D02_F, "2 * x[..., 0] + x[..., 1]"))["frame"]["figure"]
    chart = figure[figure.rindex('<svg class="panel"') :]
    outlines = re.search(r'class="bar [^>]* d="([^"]*)"', chart)[1].split("M")[1:]
    levels = [[float(y) for y in re.findall(r"[\d.]+", each)[1::2]] for each in outlines]
    heights = np.array([each[0] - each[2] for each in levels])
    assert np.allclose(heights / heights[0], [1, -0.5, -1, 0.5], atol=0.01)


def test_an_axis_without_numbers_gains_none_when_it_widens():
    panel = plot.panel(plot.dots(0, 9), y=plot.axis(0, 1, ticks=[]))
    panel.widen()
    assert panel.y.range[1] >= 9 and panel.y.ticks == ()


def test_the_figure_follows_an_edit_to_phi(slides):
    frame = tried(slides["d04"], edit=("t**2", "t**3"))["frame"]
    assert "their squares fill 73" in frame["figure"]


def test_here_means_the_setting_on_the_screen(slides):
    raw = tried(slides["d08"], energy="raw")
    assert list(raw["laws"]) == ["unclaimed"]
    said = plain_text(raw["frame"]["verdicts"])
    assert said.count("Fails: ") == said.count("only for “Energy built from” = distances") == 3
    assert list(tried(slides["d08"])["laws"]) == ["holds"]
    broken = tried(slides["d08"], edit=('"distances": 0.0', '"distances": 0.1'), energy="raw")
    assert list(broken["laws"]) == ["fails"]

    # A law that does not take a control says nothing of it.
    last = plain_text(tried(slides["d01"])["frame"]["verdicts"].rpartition("<li")[2])
    assert last.endswith("wherever we tried, but does not look at “Triangle size (scale)”.")


def test_a_molecule_at_rest_breaks_no_law_by_its_rounding_error(slides):
    corners = "0 0 0\n1.2 0 0\n0.6 0.6*√3 0\n0.6 0.2*√3 0.4*√6"
    answer = tried(slides["d08"], {"your-atoms": corners})
    assert list(answer["laws"]) == ["holds"]
    assert not re.search(r"\bbroken", answer["frame"]["figure"] + answer["frame"]["readouts"])


def test_a_readers_small_numbers_are_not_taken_for_rounding_error(slides):
    answer = tried(slides["d04"], {"your-items": "3e-13, 4e-13"})
    assert [value for _, value in readouts(answer["frame"]["readouts"])][:2] == [
        "7 × 10⁻¹³",
        "2.5 × 10⁻²⁵",
    ]


def test_a_law_is_judged_at_the_size_of_a_readers_small_numbers(slides):
    edit = "return f * k[", "return 1e-15 * RING[:, None] + f * k["
    answer = tried(slides["d03"], {"your-signal": "1e-15 " * 8}, edit)
    assert list(answer["laws"]) == ["fails"]


def test_a_small_law_can_fail_on_a_slide_that_prints_nothing_small(book):
    book.edit("illustration.py", "sum(range(n + 1)), n * (n + 1) // 2", "n * 1e-19, n * 1e-19")
    slide = load_book(book.root).entries[0].open()
    assert list(tried(slide, edit=("Equal(n", "Equal(2 * n"))["laws"]) == ["fails"]


def test_a_log_axis_widens_downwards():
    panel = plot.panel(plot.dots(0, 1e-30), y=plot.axis(1e-17, 1e-6, log=True))
    panel.widen()
    assert panel.y.range == (1e-30, 1e-6)


def test_a_deleted_law_is_not_said_to_hold(slides):
    answer = tried(slides["d03"], edit=("@slide_and_filter.law", ""))
    assert answer["laws"] == {"untested": ["The order does not matter"]}


def test_axes_make_room(slides):
    figure = tried(slides["d03"], {"your-signal": "0 0 0 -47 0 0 0 0"})["frame"]["figure"]
    assert "−50" in plain_text(figure)


def test_a_law_that_holds_only_by_luck_is_not_said_to_hold(slides):
    padded = "k[(RING[:, None] - RING) % 8]", "np.tril(k[RING[:, None] - RING])"
    verdicts = tried(slides["d03"], edit=padded, shift=1)["frame"]["verdicts"]
    assert "Holds here, but fails at “Slide by (places)” = 4 and “Filter” = smooth" in verdicts


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("return x +", "invalid syntax"),
        ("return y", "NameError"),
        ("import no_such_package", "ModuleNotFoundError"),
        ("raise SystemExit", "SystemExit"),
        ("return f(x)", "RecursionError"),
    ],
)
def test_a_mistake_shows_at_its_line(slides, new, cause):
    old = "return np.asarray(x[..., 0] ** 4 + 2 * x[..., 1] ** 2)"
    source = slides["d02"].bundle["sources"][slides["d02"].bundle["python"]]
    mistake = tried(slides["d02"], edit=(old, new))["mistake"]
    assert cause in mistake["cause"]
    assert mistake["line"] == source[: source.index(old)].count("\n") + 1


def test_versions_do_not_pile_up(slides):
    sizes = set()
    for number in range(1, 6):
        tried(slides["d04"], {"your-items": str(number)})
        tried(slides["d04"], edit=("ORDERS =", f"{number} / 0; ORDERS ="))
        sizes.add((len(sys.modules), len(sys.meta_path)))
    assert len(sizes) == 1
