"""Units and uncertainties. The scratch book's total is 10."""

import pytest

# What a claim ends with, what the text prints, and the correction if that is wrong.
UNITS = """
{total * 50} nm | 500 nm |
{total * 50} nm | 0.5 µm |
{total * 50} nm | 0.5 micrometres |
{total * 50} nm | $0.5\\,\\mu\\text{m}$ |
{total * 50} nm | 5,000 Å |
{total * 50} nm | 500 µm | 500 nm
{total * 50} nm | 500 m | 500 nm
{total * 50} nm | 0.6 µm | 0.5 µm
{total * 50} nm | 500 ns | 500 nm
{total} mW | 10 MW | 10 mW
{total} K | 10 °C | 10 K
{total} eV | 1.602e-18 J |
{total} eV | 1.602e-19 J | 1.602 × 10⁻¹⁸ J
{total} m/s | 36 km/h |
{total} m/s | 10 m s⁻¹ |
{total} m/s | 10 km/s | 10 m/s
{total} m/s | 10 m/ms | 10 m/s
{total} cm^2 | 1,000 mm² |
{total} J/(kg K) | 0.01 J/(g K) |
{total} N m | 10 J |
{total} mol/L | 10 mM | 10 mol/L
{total * 8.29999} mol | 83 mol |
{total} m | 10 m A |
{total / 3 to 0.1} km | 3,300 m |
{total / 3 to 0.1} km | 3,330 m | 3,300 m
{[total, 2 * total]} m | 0.01 and 0.02 km |
"""
MEASURED = """
{total / 3e31} kg | 3.333(28) × 10⁻³¹ kg |
{total / 3e31} kg | 3.333(28) × 10⁻³⁰ kg | 3.333 × 10⁻³¹
{total / 3e31} kg | 3.333(28)e-28 g |
{total / 3e31} kg | $3.333e-31$ kg |
{total / 3e31} kg | 3.333 333 3333(28) × 10⁻³¹ kg |
{total / 3e31} kg | 3.333 333 033 × 10⁻³¹ kg | 3.333333333 × 10⁻³¹
{total * 1.1e6} m | (1.10 ± 0.02) × 10⁷ m |
{total * 1.1e6} m | 1.10 ± 0.02 × 10⁷ m |
{total * 1.1e6} m | (1.10 ± 0.02) × 10⁶ m | 1.1 × 10⁷
{total * 120} m | 1,200 ± 3 × 10² |
{total} m | 10 ± 2 km | 10 m
{total} m | (10 ± 2) km | 10 m
({total * 1.1e6} ± {total * 2e4}) m | (1.10 ± 0.02) × 10⁷ m |
({total * 0.11} ± {total / 500}) × 10^7 | (1.10 ± 0.02) × 10⁷ |
{[total, 2 * total]} | (1, 2) × 10¹ |
"""


@pytest.mark.parametrize("table", [UNITS, MEASURED], ids=["units", "measured"])
def test_a_quantity_is_compared_as_a_whole(proofreader, table):
    cases = [[cell.strip() for cell in row.split("|")] for row in table.strip().split("\n")]
    endings = [a + b for a in "bc" for b in "abcdefghijklmnop"]
    words = [f"first{ending} next{ending} last{ending}" for ending in endings]
    claims = [f"{opening} {case[0]}" for opening, case in zip(words, cases, strict=False)]
    text = [f"{opening} {case[1]}." for opening, case in zip(words, cases, strict=False)]
    found = proofreader.findings("\n\n".join(["S-1", *text]), "\n".join(claims), "book.md")
    outcomes = [
        "" if each["verdict"] == "ok" else each["numbers"][0]["recomputed"] for each in found
    ]
    assert [[*case[:2], outcome] for case, outcome in zip(cases, outcomes, strict=True)] == cases


def test_an_uncertainty_is_not_confirmed_with_its_value(proofreader):
    edition = proofreader.edition("S-1\n\nThey add up to 1.00(25) × 10¹.")
    rows = [row[:2] for row in edition["numerals"][0]["rows"]][1:]
    assert rows == [["1.00", "ok"], ["25", "unclaimed"], ["10", "ok"], ["¹", "ok"]]


def test_claims_that_differ_only_in_their_unit_keep_their_own_places(proofreader):
    claims = "that is {total} km\nthat is {total * 1000} m"
    assert proofreader.verdicts("So that is 10 km, and that is 10,000 m.", claims) == ["ok", "ok"]


def test_a_readouts_unit_may_follow_its_value_or_head_its_column(proofreader):
    proofreader.book.edit("slide.md", "- Total: {{ total }}", "- Total: {{ total }} m")
    text = "Total: 0.01 km\n\nTotal: 10 km\n\nTerms\tTotal (km)\n4\t10"
    assert proofreader.verdicts(text, "") == ["ok", "wrong", "echo", "wrong"]


def test_a_unit_that_goes_on_past_the_claims_is_shown(proofreader):
    _, output, _ = proofreader.run("S-1\n\nIt moves at 10 m/s².", "moves at {total} m/s")
    assert "reads “moves at {total} m/s”, and the text “moves at 10 m/s²”" in output


def test_a_readouts_joules_are_not_imaginary(book):
    book.edit("slide.md", "Total: {{ total }}", "Total: {{ total / 1000 }} J")
    for printed, status in (("10 mJ", 0), ("10 J", 1)):
        book.write("text.md", f"S-1\n\nTotal: {printed}")
        assert book.run("check", book.root, "--text", book.root / "text.md")[0] == status


def test_a_power_of_ten_counts_with_its_number(book):
    book.write("text.md", "S-1\n\nTotal: 1.0 × 10²")
    assert " 1 wrong, " in book.run("check", book.root, "--text", book.root / "text.md")[1]
