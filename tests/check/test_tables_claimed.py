"""The value is [[4, 8, 12], [10, 20, 30]]."""

import pytest

VALUE = "{[[each * k for k in (1, 2, 3)] for each in (n, total)]}"
CLAIM = f"multiples of each {VALUE}"
HEADS = "Kind | Once | Twice | Thrice\n-|-|-|-\n"


def found(proofreader, table, claim=CLAIM, name="book.md"):
    text = f"# Triangular numbers\n\nSee the multiples of each.\n\n{table}\n"
    return [each for each in proofreader.findings(text, claim, name) if each["kind"] == "claim"]


@pytest.mark.parametrize(
    "table",
    [
        HEADS + "Group 1 | 4 | 8 | 12\nGroup 2 | 10 | {} | 30",
        "Year | 2001 | 2002 | 2003\n-|-|-|-\n1 | 4 | 8 | 12\n2 | 10 | {} | 30",
        "x | a | b | c | Total\n-|-|-|-|-\nA | 4 | 8 | 12 | 24\n"
        "B | 10 | {} | 30 | 60\nTotal | 14 | 28 | 42 | 84",
        "| | 1-2 days | 3 days | more\n-|-|-|-\nA | 4 | 8 | 12\nB | 10 | {} | 30",
        HEADS + "0-30 days | €4 | €8 | €12\nLater | 10 kg | {} kg | 30 kg",
        "They are ((4, 8, 12), (10, {}, 30)).",
    ],
)
def test_a_table_is_bound_among_its_heads_and_totals(proofreader, table):
    claim = f"they are {VALUE}" if table.startswith("They") else CLAIM
    [right], [wrong] = (found(proofreader, table.format(cell), claim) for cell in (20, 21))
    assert [number["verdict"] for number in right["numbers"]] == ["ok"] * 6
    assert wrong["fix"] == "Change 21 to 20."


def test_columns_of_plain_text(proofreader):
    table = "Kind   Once  Twice  Thrice\nFew    4     8      12\nMany   10    21     30"
    assert found(proofreader, table, name="book.txt")[0]["fix"] == "Change 21 to 20."


def test_the_placeholder_is_on_the_side_of_its_table(proofreader):
    table = HEADS + "A | 4 | 8 | 12\nB | 10 | 20 | {}\n\n"
    tables = f"{table.format(30)}Both in full.\n\n{table.format(31)}"
    assert found(proofreader, tables, f"{VALUE} both in full")[0]["verdict"] == "ok"
    assert found(proofreader, tables, f"both in full {VALUE}")[0]["verdict"] == "wrong"


@pytest.mark.parametrize(
    ("rows", "verdict", "message"),
    [
        ("A | 4 | 8 | 12", "lost", "this table has 1 by 3 numbers, and the claim has 2 by 3"),
        ("A | 4 | 8 | 12\nB | 10 | | 30", "wrong", "recomputed 10, 20, 30"),
        ("A | 10 | 20 | 30\nB | 4 | 8 | 12", "ambiguous", "printed 10, recomputed 4"),
    ],
)
def test_a_table_that_is_not_the_claims(proofreader, rows, verdict, message):
    [finding] = found(proofreader, HEADS + rows)
    assert finding["verdict"] == verdict
    assert message in finding["message"]


def test_totals_stay_unclaimed(proofreader):
    text = (
        f"S-1\n\nMultiples of each\n\n{HEADS}A | 4 | 8 | 12\nB | 10 | 20 | 30\nSum | 14 | 28 | 42"
    )
    unclaimed = proofreader.edition(text, CLAIM, "book.md")["passages"][0]["unclaimed"]
    assert [each["printed"] for each in unclaimed] == ["14", "28", "42"]
