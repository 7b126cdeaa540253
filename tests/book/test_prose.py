import pytest

from companion.book.load import load_book


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("{{ n*total*n }} and *{{ n }}*", "160 and 4"),
        ("{{ 64 * 64 }}, {{ 2 / 3 }}, {{ -1 }}", "4,096, 0.667, −1"),
        ('{{ (total / 3) ~ "°" }}', "3.33°"),
        ("{{ at(n=10).total }}", "55"),
        ("{{ [1, -2, 0.5] | plus }}", "1 − 2 + 0.5"),
        ("{{ [1, 2, 3000] | series }}", "1, 2 and 3,000"),
        ("{{ (-2) | factor }}", "(−2)"),
        ("{{ (total / 3) | digits(5) }}", "3.3333"),
        ('{{ 1 | counted("place") }}, {{ 0 | counted("index", "indices") }}', "1 place, 0 indices"),
        ("{{ n | counted(“place”) }}", "4 places"),
        ("{% if n > 3 %}\n\nMany.\n\n{% else %}\n\nFew.\n\n{% endif %}", "Many."),
        ("{% for k in range(n) %}{{ k }}{% endfor %}", "0123"),
        (r"$\frac{{a}}{b} = {{ total }}$", "a b = 10"),
        ("{{ n }} cost $5, or $6.", "4 cost $5, or $6."),
        ("`{{ n }}` is {{ n }}", "{{ n }} is 4"),
    ],
)
def test_prose(book, markdown, text):
    assert book.says(markdown) == text


@pytest.mark.parametrize(
    "markdown",
    [
        "<script>{{ n }}</script>",
        '{{ "<script>" }}',
        '{{ "<script>" | kept }}',
        '{{ ["<script>", n] | series }}',
        '{{ (n | kept) ~ "<script>" }}',
        r"$\text{<script>}$ {{ n }}",
        r"$\operatorname{<script>}$ {{ n }}",
        '$x = {{ "<script>" }}$',
    ],
)
def test_text_stays_text(book, markdown):
    book.says(markdown)
    assert "<script" not in book.frame()["result"]


def test_a_placeholder_without_its_spaces_in_an_equation_is_noticed(book):
    tex = r"$T = {{total}} + \frac{{{n}}}{2} + \frac{{a}}{{b}} + x^{{c}} + {{x}^{2}} + {{ n }}$"
    book.edit("slide.md", "{{ total }}.", tex)
    assert load_book(book.root).entries[0].document.tight_placeholders == ((12, "total"), (12, "n"))


def test_a_link_cannot_run_code(book):
    book.says("[{{ n }}](javascript:alert(1))")
    assert "href" not in book.frame()["result"]


def test_a_number_takes_the_colour_of_its_mark(book):
    book.says("{{ total | kept }}")
    assert '<span class="kept">10</span>' in book.frame()["result"]
