import json

import pytest


def test_text(book):
    status, printed, _ = book.show("n=10")
    assert status == 0
    assert "The first 10 numbers add up to 55." in printed
    assert "gauss  holds" in printed


def test_json_is_clean_though_the_author_prints(book):
    book.edit("illustration.py", "total = terms", "print('debug'); total = terms")
    report = json.loads(book.show("--format", "json", "n=3")[1])
    assert (report["state"], report["values"]) == ({"n": 3}, {"total": 6})
    assert report["readouts"] == {"Total": "6"}


def test_a_broken_law_exits_with_1(book):
    book.edit("illustration.py", "// 2", "// 2 + 3")
    status, printed, _ = book.show()
    assert status == 1
    assert "gauss  FAILS (gap 3)" in printed


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["n=11"], "It takes 1 to 10"),
        (["nn=1"], "Did you mean 'n'?"),
        (["n"], "name=value"),
        (["n=1", "n=2"], "twice"),
    ],
)
def test_a_bad_setting_exits_with_2(book, settings, cause):
    status, _, complaint = book.show(*settings)
    assert status == 2
    assert cause in complaint


def test_an_unknown_id_suggests_the_nearest(book):
    assert "Did you mean 'S-1'?" in book.run("show", "S-2", "--book", book.root)[2]


def test_an_equation_keeps_its_powers_and_fractions(book):
    book.edit("slide.md", "{{ total }}.", r"$10^{-34} < \frac{ {{ total }} }{4}$.")
    assert "add up to 10^−34 < 10⁄4." in book.show()[1]


def test_a_law_is_tested_and_shown_only_where_it_is_claimed(book):
    book.edit("illustration.py", "@triangle.law", "@triangle.law(n=3)")
    book.edit("illustration.py", "n * (n + 1) // 2", "2 * n")
    assert book.run("check", book.root, "--text", book.path("slide.md"))[1].count("0 broken") == 1
    assert ["gauss  holds" in book.show(f"n={n}")[1] for n in (3, 4)] == [True, False]
