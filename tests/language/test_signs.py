"""Numbers are printed, read back and checked with the signs of the book's language."""

import json

import numpy as np
import pytest

from companion import Ask, own, printed
from companion.book.load import load_book
from companion.book.markup import plain_text
from companion.check.prose import arithmetic_warnings
from companion.core.activities.data import read_field
from companion.core.activities.marking import as_typed, mark
from companion.core.own import Fields, listening
from companion.core.problems import Problem
from companion.core.prose import join, series
from companion.verify.survey import survey
from tests.support.languages import spoken

SENTENCE = "The first {{ n }} numbers\nadd up to {{ total }}."


def translate(book, tag):
    book.edit("book.toml", "\n", f'\nlanguage = "{tag}"\n')


@pytest.mark.parametrize(
    ("tag", "expected"),
    [
        ("en-GB", "(1,190, −0.25, 1.5 × 10⁻⁹, yes) 1.5, 2 and 3"),
        ("de", "(1.190; −0,25; 1,5 × 10⁻⁹; ja) 1,5; 2 und 3"),
        ("es", "(1.190; −0,25; 1,5 × 10⁻⁹; sí) 1,5; 2 y 3"),
        ("es_MX", "(1,190, −0.25, 1.5 × 10⁻⁹, sí) 1.5, 2 y 3"),
        ("de-CH", "(1'190, −0.25, 1.5 × 10⁻⁹, ja) 1.5, 2 und 3"),
        ("fr", "(1\u202f190; −0,25; 1,5 × 10⁻⁹; yes) 1,5; 2 et 3"),
        ("pt-BR-x-mine", "(1.190; −0,25; 1,5 × 10⁻⁹; yes) 1,5; 2 e 3"),
        ("qqq", "(1,190, −0.25, 1.5 × 10⁻⁹, yes) 1.5, 2 and 3"),
    ],
)
def test_numbers_and_lists(tag, expected):
    with spoken(tag):
        said = f"{printed([1190, -0.25, 1.5e-9, True])} {series([1.5, 2, 3])}"
    assert said.replace("’", "'") == expected  # releases of CLDR differ in the apostrophe


def test_commas_part_what_has_none_of_its_own():
    with spoken("de"):
        assert series(["rot", "grün", "blau"]) == "rot, grün und blau"
        assert (join([1, 2]), join([1, 2.5]), join([1, 2.5], " | ")) == (
            "1, 2",
            "1; 2,5",
            "1 | 2,5",
        )


def test_two_books_in_one_process(book):
    book.edit("illustration.py", "x=(0, 11)", "x=(0, 2500), y=(0, 1.5)")
    book.edit("slide.md", SENTENCE, "{{ 0.5 | kept }} {{ worked((1.25, 1190) / 3) }} ${{ 0.5 }}$")
    english = book.frame()
    translate(book, "de")
    german = book.frame()
    assert plain_text(german["result"]) == "0,5 (1,25 / 3; 1.190 / 3) = (0,417; 397) 0,5"
    assert {"2.500", "0,5"} < set(plain_text(german["figure"]).split())
    assert {"2,500", "0.5"} < set(plain_text(english["figure"]).split())
    book.edit("book.toml", '"de"', '"en"')
    assert book.frame() == english


def test_settings_and_json_keep_the_point(book):
    translate(book, "de")
    book.edit("illustration.py", "1, 10)", "1, 10, step=0.5)")
    book.edit("illustration.py", "sum(range(n + 1)), n * (n + 1) // 2", "n, n")
    shown = json.loads(book.show("n=1.5", "--format", "json")[1])
    assert shown["state"] == {"n": 1.5} and "1,5" in shown["result"]


@pytest.mark.parametrize(
    ("tag", "answer", "typed", "expected"),
    [
        ("de", 2**0.5, "1,414", "1,414 ist richtig."),
        ("de", 1600, "1.600", "1.600 ist richtig."),
        ("de", 0.25, "0.25", "0,25 ist richtig."),
        ("de", 2**0.5, "1.414", "mit Komma"),
        ("de", (1.5, 2), "1,5 und 2", "(1,5; 2) ist richtig."),
        ("de", (1, 2), "(1,2)", "(1; 2) ist richtig."),
        ("de", (1, 5, 2), "1,5; 2", "eingegeben haben Sie 2."),
        ("de", 0.5, "-0,5", "Nicht −0,5. Nur ein Vorzeichen"),
        ("de", 1, "<b>", "„&lt;b&gt;“ lässt sich nicht"),
        ("de-CH", 2**0.5, "1,414", "1.414 ist richtig."),
        ("fr", 2**0.5, "1.414", "1,414 is right."),
    ],
)
def test_typed_answers(tag, answer, typed, expected):
    with spoken(tag):
        assert expected in mark(Ask("x", answer), typed, {})["note"]


@pytest.mark.parametrize("tag", ["de", "de-CH", "es", "fr", "sv", "ja"])
@pytest.mark.parametrize("answer", [[1234567], [1.125], [1190, -2.5, 1.125], [0.5 - 1.25j]])
def test_an_answer_as_the_page_prints_it_is_right(tag, answer):
    with spoken(tag):
        assert (
            mark(Ask("x", answer), as_typed(list(map(complex, answer)), 12), {})["verdict"]
            == "right"
        )


def test_a_readers_own_numbers():
    fields = Fields({})
    token = listening.set(fields)
    with spoken("de"):
        own("Werte", [1.125, 2], count=(1, 8))
        listening.reset(token)
        [field] = fields.declared.values()
        for typed, meant in {"1,125; 2": [1.125, 2], "3,5": [3.5], "3,5,8": [3, 5, 8]}.items():
            assert np.array_equal(read_field(field, typed), meant)
        with pytest.raises(Problem, match="100,5 liegt nicht im Bereich"):
            read_field(field, "100,5")
        assert read_field(field, "1.125, 2").tolist() == [1.125, 2]  # as the last release saved it
        with pytest.raises(Problem, match="1125 oder 1,125"):
            read_field(field._replace(high=5000), "1.125, 2")
    assert (field.text, field.wanted) == ("1,125; 2", "1 bis 8 Zahlen")


@pytest.mark.parametrize("tag", ["de", "de-CH", "fr"])
def test_a_slides_own_arithmetic_is_still_read(book, tag):
    translate(book, tag)
    right = "{{ 1000 * n }} + {{ n / 2 }} - {{ 1000 * n }} = {{ n / 2 }}"
    off = "$\\sqrt{ {{ (n / 2) ** 2 }} } = {{ n / 2 }}$"
    book.edit("slide.md", SENTENCE, f"{right}\n\n{{{{ worked((n / 7, 1190) * 1.5) }}}}\n\n{off}")
    entry = load_book(book.root).find("S-1")
    [warning] = arithmetic_warnings(entry, survey(entry.without_words()).transcript, [])
    assert "sqrt(12.3) gets 3.51, not 3.5" in warning.replace("3,5", "3.5").replace("2,3", "2.3")


def test_readouts_are_checked_against_the_manuscript(book):
    translate(book, "de")
    readouts = "- Summe: {{ total * 119 }}\n- Anteil bei 0.5: ${{ (total / 8) | decimals(1) }}$"
    book.edit("slide.md", "- Total: {{ total }}", readouts)
    book.write("text.md", "# S-1\n\nSumme: 1.190. Anteil bei 0,5: 1,25.")
    assert book.run("check", book.root, "--text", book.root / "text.md")[0] == 0
    book.write("text.md", "# S-1\n\nSumme: 1.191. Anteil bei 0,5: 1,35.")
    status, said, _ = book.run("check", book.root, "--text", book.root / "text.md")
    assert status == 1 and "recomputed 1.190" in said and "recomputed 1,25" in said
