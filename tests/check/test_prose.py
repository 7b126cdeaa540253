"""The build warns of a slide's own arithmetic, where a reader's calculator would disagree."""

import pytest

from companion.book.load import load_book
from companion.check.prose import arithmetic_warnings
from companion.core.problems import Problem
from companion.verify.survey import survey

SENTENCE = "The first {{ n }} numbers\nadd up to {{ total }}."
VALUES = """a=n / 7, b=-(n**0.5), side=n / 2, big=5.972e24 / n**0.5, small=1.602e-19 * n**0.5,
        share=round(100 * n / 7, 1), v=np.array([n / 7, n / 9]), total=total"""


@pytest.fixture
def warnings(book):
    book.edit("illustration.py", "total=total", VALUES)

    def of(markdown, false_sums=()):
        book.edit("slide.md", SENTENCE, markdown)
        entry = load_book(book.root).find("S-1")
        return arithmetic_warnings(entry, survey(entry.without_words()).transcript, [*false_sums])

    return of


OFF = [
    "They add up to {{ [a, b, a, b] | plus | after }} = {{ 2 * (a + b) }}.",
    "It is of length $\\sqrt{ {{ side ** 2 }} } = {{ side }}$.",
    "It is √{{ side ** 2 }} = {{ side }} long.",
    "It gives ({{ a }} × 9, {{ b }} × 9) = {{ (9 * a, 9 * b) }}.",
    "It gives $({{ n }}, {{ a }} \\times 6) = ({{ n }}, {{ 6 * a }})$.",
    "So $z = \\frac{ {{ a }} - 1 }{ {{ side }} } = {{ (a - 1) / side }}$.",
    "The force is {{ a }} × 9.81 = {{ a * 9.81 }} N.",
    "Then {{ big | factor }} × {{ small | factor }} = {{ big * small }}.",
    "So {{ b | factor }}³ = {{ b ** 3 }}.",
    "That is 100 × {{ a }} / 3 = {{ 100 * a / 3 }}%.",
    "Plainly {{ n }} + {{ n }} = {{ 2 * n + (n == 7) }}.",
    "| x | y |\n| - | - |\n| one | {{ a }} × 6 = {{ 6 * a }} |",
    "Twice that is 2 × {{ worked(a + 1) }}.",
    "As typed, 2 + 2 = 5.",
]
SOUND = [
    "They add up to {{ worked(sum([a, b, a, b]) | after) | kept }}.",
    "It is of length ${{ worked(sqrt(value(side ** 2))) }}$.",
    "It gives {{ worked(9 * v) }} and ${{ worked(9 * v) | kept }}$.",
    "Then ${{ worked((n, 100 + 10 * n)) }}$, or $({{ n }}, {{ 100 }} + 5) = ({{ n }}, {{ 105 }})$.",
    "So $$z = {{ worked((a - 1) / (side / sqrt(n))) }}$$",
    "The force is {{ worked(6.674e-11 * big * 70 / 6371000.0 ** 2) }} N.",
    "Then {{ worked(big * small / -b ** 3) }} and ${{ worked(small / big - small ** 2) }}$.",
    "That is {{ worked(100 * a / 3) }}%, or {{ worked(1000 * (1 + a / 100) ** n) }} dollars.",
    "They add up to {{ a }} + {{ b | factor }} ≈ {{ a + b }}.",
    "Roughly, {{ n }} / 7 = {{ a | digits(2) }} and 3.14 × {{ n }} = {{ (3.14 * n) | round(1) }}.",
    "As a share, {{ n }} / 7 = {{ share }}% and {{ n }} / 7 × 100 = {{ share }}%.",
    "As typed, 1/3 = 0.33, 22/7 = 3.1, 1.57 × 4 = 6.3 and 2/3 = 67%.",
    "Then 6.63 × 10⁻³⁴ / 9.11 × 10⁻³¹ = 7.28 × 10⁻⁴.",
    "With $x + {{ a }} + 1 = {{ side }}$, $f({{ a }} + 1) = {{ b }}$ and $n = {{ n }}$.",
    "So $\\operatorname{rank} {{ a }} + 1 = {{ side }}$ and $f(1 + 1, {{ n }}) = (3, {{ a }})$.",
    "On a clock, {{ n }} + 11 = {{ (n + 11) % 12 }}.",
    "So {{ n }} × 500 = {{ side }} km, and 1/{{ n }} + 1/{{ n }} = 2/{{ n }}.",
    "Step by step, 3 × {{ a }} + 1 = {{ 3 * a }} + 1.",
    "Then {{ n }} × 1,237 × 1,009 = {{ n * 1237 * 1009 }}.",
    "Then {{ n }}0,000 / 7 = {{ n * 1e4 / 7 }}.",
]


@pytest.mark.parametrize("markdown", OFF)
def test_a_line_that_is_off(warnings, markdown):
    assert len(warnings(markdown)) == 1


@pytest.mark.parametrize("markdown", SOUND)
def test_no_false_alarm(warnings, markdown):
    assert warnings(markdown) == []


def test_a_sum_may_be_false_on_purpose(warnings):
    assert warnings("Orwell's 2 + 2 = 5.", ["2+2=5"]) == []


def test_a_spoilt_worked_line_is_counted_at_every_setting(book, warnings):
    book.edit("illustration.py", "1, 10", "1, 300")
    assert "300 of the 300" in warnings("It is 2 × {{ worked(n + 1) }}.")[0]


def test_feedback_and_solutions_are_read_too(book, warnings):
    book.write(
        "chapters/one/sum/practice.py",
        "from companion import Ask, Exercise\n\n"
        "def exercise(dice):\n    k = dice.randint(1, 9)\n    return Exercise(Ask('k', k), k=k)\n",
    )
    found = warnings(
        "Yes.\n\n## Predict\n\nWhich?"
        "\n\n## Guesses\n\n- [x] This: {{ n }} + 1 = 9.\n- [ ] That: No."
        "\n\n## Practice\n\nSay {{ k }}.\n\n## Solution\n\nSo {{ k }} / 7 = {{ k / 7 + 1 }}."
    )
    assert [each.split(":")[1] for each in found] == ["19", "28"]
    assert "seed=0 (it is off at 50 of the 50 tried)" in found[1]


@pytest.mark.parametrize(
    ("markdown", "cause"),
    [
        ("{{ worked(n + totl) }}", "there is no value 'totl'"),
        ("${{ worked(n, 2) }}$", "worked(...) takes one argument"),
        ("{{ worked(n + n | factor) }}", "cannot calculate with '4'"),
        ("{{ worked(v * [1, 2, 3]) }}", "pairs lists of 2 and 3 numbers"),
        ("{{ worked(1 / (n - 1)) }}", "ZeroDivisionError"),
    ],
)
def test_a_mistake_in_a_worked_line(warnings, markdown, cause):
    with pytest.raises(Problem) as raised:
        warnings(markdown)
    assert cause in raised.value.cause


def test_the_build_warns_and_goes_on_and_warns_again(book):
    book.edit(
        "slide.md", "{{ total }}.", "{{ total }},\nand $\\sqrt{ {{ n * n / 4 }} } = {{ n / 2 }}$."
    )
    first = book.build()
    assert first[0] == 0
    assert (
        "warning: chapters/one/sum/slide.md:13: "
        "a reader who works out sqrt(12.3) gets 3.51, not 3.5\n"
        "  Setting: n=7 (it is off at 2 of the 10 tried)\n  If rounding is the cause, write"
    ) in first[1]
    assert "slide.md:13" in book.build()[1]
    book.edit("slide.md", "One dot.", "A dot,\nand no more.")
    assert "slide.md:14" in book.build()[1]
    book.edit(
        "slide.md",
        "\\sqrt{ {{ n * n / 4 }} } = {{ n / 2 }}",
        "{{ worked(sqrt(value(n * n / 4))) }}",
    )
    status, complaint = book.build()
    assert (status, "warning" in complaint) == (0, False)
