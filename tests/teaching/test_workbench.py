"""A reader's own numbers and code."""

import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
    assert answer.get("broken", []) == []


@pytest.mark.parametrize(
    ("name", "typed", "state", "readout"),
    [
        ("d01", {"your-corners": "(0,0), (3,4), (0,9)"}, {"angle": 90}, "(−4, 3)"),
        ("d03", {"your-weights": "0,5; 0,25"}, {}, None),
        ("d03", {"your-weights": "1/2 1/2"}, {}, "(0.5, 0.5)"),
        ("d04", {"your-items": "3\r\n\r\n4.5\r\n"}, {}, "29.3"),
        ("d05", {"your-pattern": "0.1, 0.3, 0.1, 0.3"}, {}, "no phase"),
        ("d07", {"your-channels": "10 10 0 0"}, {"channels": 0}, "1,600"),
        ("d08", {"your-atoms": "0 0 0\n1.2 0 0"}, {}, "0 to 0"),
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
        ("d04", "1, two, x", "“x” does not read as one number"),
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
    assert answer["broken"] == ["Matches the closed form"]
    assert set(answer["frame"]) == {"figure", "readouts", "verdicts"}


def test_axes_make_room(slides):
    figure = tried(slides["d03"], {"your-signal": "0 0 0 -47 0 0 0 0"})["frame"]["figure"]
    assert "−50" in plain_text(figure)


def test_a_law_that_holds_only_by_luck_is_not_said_to_hold(slides):
    padded = "k[(RING[:, None] - RING) % 8]", "np.tril(k[RING[:, None] - RING])"
    verdicts = tried(slides["d03"], edit=padded, shift=1)["frame"]["verdicts"]
    assert "Holds here, but fails at shift=" in verdicts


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
