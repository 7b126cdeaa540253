"""Two illustrations with the same cues: S-1's total is 10, and S-2's is 15."""

import pytest

from tests.support.books import MARKDOWN, PYTHON

OTHER = "## One more term\n\nThey add up to 15.\n\n"


@pytest.fixture(autouse=True)
def second(book):
    book.write("chapters/one/two/illustration.py", PYTHON.replace("int = 4", "int = 5"))
    slide = MARKDOWN.replace("S-1", "S-2").replace("Triangular numbers", "One more term")
    book.write("chapters/one/two/slide.md", slide)
    book.write("chapters/one/two/claims.txt", "add up to {total}")


@pytest.mark.parametrize(
    "layout",
    [
        "Triangular numbers\n\n{0}\n\nOne more term\n\n{1}",
        "Illustration S-1\n\n{0}\n\nIllustration S–2\n\n{1}",
        "{0}\n\nSource: S-1.\n\n{1}\n\nSource: s-2.",
        "{0}\n\nFigure 1.1: Triangular numbers\n\n{1}\n\nFigure 1.2: One more\nterm",
        "ONE MORE TERM\n{1}\nS-2\n\nTriangular numbers\n{0}\nS-1",
        "S-1 Triangular numbers ... 1\nS-2 One more term ... 2\n\nS-1\n{0}\n\nS-2\n{1}",
        "S-1\n{0}\n\nS-2\n{1}\n\nTriangular numbers\n\nOne more term",
        "Triangular numbers\n\nTerms: 4, unlike in S-2. {0}\n\nOne more term\n\n{1}",
        "S-1\nTerms: 4\n\nS-2\nTerms: 5\n\nAnswers\n\nS-1: {0}\n\nS-2: {1}",
    ],
)
def test_each_is_found_wherever_its_name_stands(proofreader, layout):
    def claimed(first, second):
        text = layout.format(f"They add up to {first}.", f"They add up to {second}.")
        found = proofreader.findings(text)
        return [(each["id"], each["verdict"]) for each in found if each["kind"] == "claim"]

    assert claimed(10, 15) == [("S-1", "ok"), ("S-2", "ok")]
    assert claimed(15, 10) == [("S-1", "wrong"), ("S-2", "wrong")]


def test_a_passage_that_is_only_in_the_contents_is_lost(proofreader):
    found = proofreader.findings("S-1 ... 1\nS-2 ... 2\n\nS-1\nThey add up to 10.")
    assert [(each["kind"], each["verdict"]) for each in found][1:] == [("passage", "lost")]


def test_both_copies_of_a_passage_are_checked(proofreader):
    text = "S-1\nThey add up to 10.\nS-2\nThey add up to 15.\nS-1\nThey add up to 11."
    assert sorted(f["verdict"] for f in proofreader.findings(text)) == ["ok", "ok", "wrong"]


def test_a_section_ends_at_the_next_heading_of_its_rank(proofreader):
    text = "## One more term\nThey add up to 15.\n## Totals\nThey add up to 10.\n"
    text += "## Dice\nTwo dice add up to 12."
    found = proofreader.findings(text, "heading: Totals\nadd up to {total}", name="book.md")
    assert [each["verdict"] for each in found] == ["ok", "ok"]


def claims_of_the_first(proofreader, text, claims="add up to {total}", name="book.md"):
    found = proofreader.findings(text, claims, name)
    return [f["verdict"] for f in found if f["id"] == "S-1" and f["kind"] in ("claim", "passage")]


@pytest.mark.parametrize("name", ["book.md", "book.txt"])
@pytest.mark.parametrize("between", [OTHER, ""])
@pytest.mark.parametrize(
    ("answer", "verdicts"),
    [
        ("They add up to 10.", ["ok"]),
        ("They add up to 11.", ["wrong"]),
        ("They add to 11.", ["wrong"]),
        ("What do they add up to?", []),
    ],
)
def test_a_short_copy_at_the_back_is_checked(proofreader, name, between, answer, verdicts):
    claims = "add up to {total}\ntwice that is {2 * total}\nhalved, it is {total / 2}"
    text = "## Triangular numbers\n\nThey add up to 10. Twice that is 20. Halved, it is 5.\n\n"
    text += f"{between}# Answers\n\n## Triangular numbers\n\n{answer}\n"
    assert claims_of_the_first(proofreader, text, claims, name) == ["ok"] * 3 + verdicts


def test_a_title_that_runs_into_its_answer_names_that_paragraph(proofreader):
    text = f"## Triangular numbers\nThey add up to 10.\n{OTHER}## Answers\n"
    text += "1. **Triangular numbers.** They add up to 11.\n\n2. Dice add up to 12."
    assert claims_of_the_first(proofreader, text) == ["ok", "wrong"]


def test_an_id_in_a_subsection_does_not_end_the_section(proofreader):
    text = "## Triangular numbers\nTotal: 10\n### Slide\nS-1\n### Again\nTotal: 11\n"
    assert [f["verdict"] for f in proofreader.findings(text + OTHER, "", "book.md")][:2] == [
        "ok",
        "wrong",
    ]


def test_a_copy_that_no_claim_fits_has_its_numbers_listed(proofreader):
    text = f"## Triangular numbers\nThey add up to 10.\n{OTHER}## Triangular numbers\n11"
    passage = proofreader.edition(text, name="book.md")["passages"][0]
    assert [each["printed"] for each in passage["unclaimed"]] == ["11"]


@pytest.mark.parametrize(
    ("name", "title", "later"),
    [
        ("book.md", "## Triangular numbers", "## Dice"),
        ("book.md", "## Dots\n\nIllustration S-1.", "# Dice"),
        ("book.md", "## Triangular numbers", "## Dice\n\nUnlike those of S-1, dice are cubes."),
        ("book.txt", "2.1 Triangular numbers", "2.2 Throwing dice"),
    ],
)
def test_a_later_section_cannot_satisfy_a_cue(proofreader, name, title, later):
    text = f"{title}\n\nPut together, all of the dots in the four rows make 11 dots, no more.\n\n"
    text += f"{later}\n\nTwo fives add up to 10.\n"
    assert claims_of_the_first(proofreader, text, name=name) == ["lost"]


def test_where_no_heading_is_marked_a_reworded_cue_is_not_passed_over(proofreader):
    text = "Triangular numbers\n\nThey add to 11.\n\nDice\n\nTwo fives add up to 10.\n"
    assert claims_of_the_first(proofreader, text, name="book.txt") == ["wrong", "ok"]


@pytest.mark.parametrize(("opening", "status"), [("", 1), ("### More\n", 1), ("## Dice\n", 0)])
def test_a_passage_goes_on_in_the_next_file(proofreader, opening, status):
    book = proofreader.book
    book.write("next.md", f"{opening}Total: 11")
    text = f"{OTHER}## Triangular numbers\nThey add up to 10."
    more = ("--text", book.root / "next.md")
    assert proofreader.run(text, "add up to {total}", *more, name="book.md")[0] == status


def test_readouts_without_claims_need_their_passage_too(proofreader):
    text = f"## Renamed\nTotal: 11\n\n{OTHER}"
    assert claims_of_the_first(proofreader, text, "") == ["lost"]
    assert claims_of_the_first(proofreader, text, "Passage: none") == []
    assert claims_of_the_first(proofreader, OTHER, "") == []  # the book leaves it out


def test_a_chapter_whose_cues_are_there_is_not_taken_for_left_out(proofreader):
    book = proofreader.book
    book.edit(
        "book.toml", "[chapters.one]", '[chapters.two]\nnumber = 2\ntitle = "B"\n[chapters.one]'
    )
    (book.root / "chapters/two").mkdir()
    (book.root / "chapters/one/two").rename(book.root / "chapters/two/two")
    book.edit("slide.md", "- Total:", "- Dots in all:")
    assert claims_of_the_first(proofreader, OTHER, "") == []
    assert claims_of_the_first(proofreader, f"## Renamed\nDots in all: 11\n{OTHER}", "") == ["lost"]
