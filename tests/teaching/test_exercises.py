"""Marking: every ordinary spelling of the right answer passes, and wrong answers do not."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import Ask, printed
from companion.core.activities.marking import mark
from companion.core.activities.practice import Question, reply
from tests.support.languages import spoken

NAMES = [f"d0{number}" for number in range(1, 9)]


@pytest.fixture(autouse=True, scope="module")
def in_english():
    with spoken("en"):
        yield


def verdict(answer, typed):
    return mark(Ask("x", answer), typed, {})["verdict"]


def spellings(answer):
    """Written without the page's formatter, but for the first."""
    yield printed(answer[0] if len(answer) == 1 else answer)
    if answer.imag.any():
        re, im = answer[0].real, answer[0].imag
        yield from (f"{re:g}{im:+g}i", f"({re:g}{im:+g}j)", f"{im:g}i {re:+g}")
        yield f"{re:g}{im:+g}i".replace(".", ",").replace("-", "−")
        return
    values = [round(value, 10) + 0.0 for value in answer.real.tolist()]
    plain = [f"{value:.6g}" for value in values]
    yield from (", ".join(plain), f"({','.join(plain)})", f" [{' '.join(plain)}] ")
    yield ", ".join(plain).replace("-", "−") + "."
    yield "; ".join(plain).replace(".", ",")
    yield ", ".join(f"{value:,.5f}" for value in values)
    exact = [Fraction(value).limit_denominator(20) for value in values]
    if all(abs(fraction - value) < 1e-9 for fraction, value in zip(exact, values, strict=True)):
        yield ", ".join(map(str, exact))


@pytest.mark.parametrize("name", NAMES)
def test_200_seeds(slides, name):
    questions = set()
    for seed in range(200):
        question = Question(slides[name], seed)
        questions.add(question.frame["practice"])
        hints = {slip: f"<{slip}>" for ask in question.exercise.asks for slip in ask.slips}
        for ask in question.exercise.asks:
            for typed in spellings(ask.answer):
                assert mark(ask, typed, hints)["verdict"] == "right", (seed, typed)
            off = ask.answer.copy()
            off[seed % len(off)] += 1
            for wrong in (off, -ask.answer, ask.answer * 1.02, *ask.slips.values()):
                if abs(wrong - ask.answer).max() > 0.01 * abs(ask.answer).max() or wrong is off:
                    marked = mark(ask, printed(wrong[0] if len(off) == 1 else wrong, 6), hints)
                    assert marked["verdict"] == "wrong", (seed, wrong)
                    if any(wrong is slip for slip in ask.slips.values()):
                        assert marked["note"].endswith(">")
    assert len(questions) > 30


@pytest.mark.parametrize(
    ("answer", "typed", "expected"),
    [
        ((0, -3), "(0,-3)", "right"),
        ((0, -3), "0, −3", "right"),
        ((0, -3), "0 and - 3", "right"),
        ((100, 200), "100,200", "right"),
        ((1600, 2), "1,600, 2", "right"),
        ((0.5, 1.5), "0,5 1,5", "right"),
        (2.75, "11/4", "right"),
        (2.75, "2¾", "right"),
        (2.75, "2,75", "right"),
        (1600, "1,600", "right"),
        (1600, "1 600", "right"),
        (1234.5, "1,230", "right"),
        (3, "three", "right"),
        (-0.5 + 0.5j, "-0.5+0.5i", "right"),
        (-1j, "-i", "right"),
        (0.5**0.5, "0,707", "right"),
        (2**0.5, "1,414", "unread"),
        (1600, "1.600", "unread"),
        (2**0.5, "1.4", "wrong"),
        (2**0.5, "1.42", "wrong"),
        (1600, "1601", "wrong"),
        (2, "2.001", "wrong"),
        (0, "0.0001", "wrong"),
        ((0, -3), "-3", "unread"),
        (3, "1 + 2", "unread"),
        (3, "tan(90) + π", "wrong"),
        (1.76e-14, "1.76e-14 J", "unread"),
        (1.76e-14, "1.76e-14J", "unread"),
        (1e-3j, "1e-3j", "right"),
        *((1, text, "unread") for text in ("", "NaN", "inf", "1/0", "9^9^9", "1e399", "1" * 9999)),
    ],
)
def test_what_people_type(answer, typed, expected):
    assert verdict(answer, typed) == expected


@pytest.mark.parametrize(
    ("answer", "right", "unfinished"),
    [
        (8**0.5, "√8|sqrt(8)|2√2|2*SQRT 2|the root of 8|√8 = 2.83", "sqrt(2^2+2^2)|abs(2+2i)"),
        (0.5**0.5, "√2/2|1/√2|sqrt(1/2)", "√(1/4+1/4)"),
        (-0.5 - 0.5j, "-1/2 - i/2|(-1-i)/2|-.5j-.5", "(-i)*(0.5-0.5i)|-1*(0.5+0.5i)"),
        (2 - 2j, "2 - 2*i|2(1-I)", "(2+2i)/i"),
        (1 + 3**0.5 * 1j, "1+√3i|2e^(iπ/3)|1 + 1.732*i", "1+√(1+2)i"),
        ((-6, 8), "<-6, 8>|x=-6, y=8|[[-6],[8]]|(-6, 8", "(-2*3, 8)"),
        ((0.5**0.5, 1.366025403784), "(√2/2, (1+√3)/2)|√2/2, (1 + √3)/2", "1/√2, (2-1+√3)/2"),
        (1600, "1.6×10^3", "40^2|40²|16*100|3200/2"),
        (5, "five", "√25|2+3|√5*√5"),
        (7.5, "30/4|7 1/2", "(10+20)/4"),
        (6.02214e23, "6.02e23|6.022×10²³", "6.02214e20*1000"),
        (299_792_458.0, "3.00e8", "299792457+1"),
    ],
)
def test_any_finished_form_is_right_and_a_sum_is_no_answer(answer, right, unfinished):
    for typed in right.split("|"):
        assert verdict(answer, typed) == "right", typed
    for typed in unfinished.split("|"):
        assert "still to be worked out" in mark(Ask("x", answer), typed, {})["note"], typed


def test_the_questions_own_expression_is_no_answer():
    question = "<p>Find <math><msqrt><mn>8</mn></msqrt></math> to three digits.</p>"
    marks = [mark(Ask("x", 8**0.5), typed, {}, question) for typed in ("sqrt(8)", "2.83")]
    assert [each["verdict"] for each in marks] == ["unread", "right"]


@pytest.mark.parametrize(
    ("answer", "typed", "said"),
    [
        (1, "√7", "Read as about 2.64575, which is not right."),
        (0.5j, "1/2i", "Read as 0.5i, which is right."),
        (1, "x", "like −3, 0.25, 11/4 or sqrt(2)."),
        (1 + 0j, "x", "like 2 − 3i"),
        ((1, 2), "x, y", "like (1, −0.5)."),
    ],
)
def test_the_note_says_how_it_was_read_or_what_fits_the_box(answer, typed, said):
    assert said in mark(Ask("x", answer), typed, {})["note"]


@pytest.mark.parametrize(
    ("typed", "hint"), [("0.333, 3", "sign"), ("-3, 1/3", "order"), ("0.33, -3", "rounded")]
)
def test_common_slips_need_no_author(typed, hint):
    assert hint in mark(Ask("x", (1 / 3, -3)), typed, {})["note"]


@given(st.text(max_size=20) | st.text("0123456789,.;-+/^ie() \n<>√π!|=%", max_size=20))
def test_any_text_gets_a_mark_and_stays_text(typed):
    for answer in (1, (1, 2)):
        assert "<" not in mark(Ask("x", answer), typed, {})["note"]


def test_another_question_is_never_the_same_one(slides):
    for seed in range(100):
        dealt = reply(slides["d02"], {"kind": "practice", "seed": seed})["frame"]
        assert dealt != Question(slides["d02"], seed).frame
