import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import plot
from companion.core.plot.svg import svg
from companion.core.plot.tex import as_html, plain, spans
from companion.core.problems import Problem


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        (r"Mean $\mu$ (cm)", "Mean 𝜇 (cm)"),
        (r"$\bar{x} - \mu_0$", "𝑥̄ − 𝜇_0"),
        (r"$e^{-\lambda t}$", "𝑒^−𝜆𝑡"),
        (r"$\frac{a+b}{2} \le \sqrt n$", "(𝑎 + 𝑏)/2 ≤ √𝑛"),
        (r"$\mathcal{N}$, $\mathbb R$, $h$, $\omega\varpi$", "𝒩, ℝ, ℎ, 𝜔𝜛"),
        (r"$\text{per cent}\times 90^\circ$", "per cent × 90°"),
        ("$5 or $10", "$5 or $10"),
        (r"\$a\$", "$a$"),
    ],
)
def test_a_label(label, shown):
    assert plain(label) == shown


@given(st.lists(st.sampled_from([*"$$^_{}x <&\\-", r"\frac", r"\hat", r"\text"])).map("".join))
def test_any_tex_is_set_or_refused_and_stays_text(label):
    try:
        markup = as_html(label)
    except Problem:
        return
    assert markup.striptags().replace(" ", "") == "".join(s.text for s in spans(label)).replace(
        " ", ""
    )


def test_an_unknown_command_is_named():
    with pytest.raises(Problem, match=r"\\alpah\n  Did you mean 'alpha'"):
        spans(r"$\alpah$")


def test_a_figure_raises_and_lowers_and_comes_back():
    drawn = svg(plot.panel(plot.dots(1, 1), title="$x^2$ & $y_1$ m").lay_out())
    assert drawn.count("<tspan") == 4 and "&amp;" in drawn and "$" not in drawn
