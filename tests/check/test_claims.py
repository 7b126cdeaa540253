import pytest

WITH_MEAN = "total=total, mean=terms.mean() / 3, terms=terms)"  # the mean is 0.8333


@pytest.fixture
def richer(proofreader):
    proofreader.book.edit("illustration.py", "total=total)", WITH_MEAN)
    return proofreader


@pytest.mark.parametrize(
    ("passage", "verdict"),
    [
        ("They add up to 10.", "ok"),
        ("They ADD up\nto ten.", "ok"),
        ("They add up to 10.0.", "ok"),
        ("They add up to 11.", "wrong"),
        ("They add up to −10.", "wrong"),
        ("They add up to minus 10.", "wrong"),
        ("They add up to 10².", "wrong"),
        ("They add up to 10%.", "wrong"),
        ("They add up to 10 million.", "wrong"),
        ("They add up to 10k.", "wrong"),
        ("They add up to 10‰.", "wrong"),
        ("They add up to 10·5.", "ambiguous"),
        ("They add up to $0\\cdot10$.", "ambiguous"),
        ("They add up to 10 per thousand.", "wrong"),
        ("They add up to 10/3.", "wrong"),
        ("They add up to 10 + 2i.", "wrong"),
        ("They add up to - 10.", "ambiguous"),
        ("They add up to -$10.", "ambiguous"),
        ("They add up to 10,0.", "ambiguous"),
        ("They add up to $10\\unknown$.", "ambiguous"),
        ("They add up to 10, or they add up to 11.", "ambiguous"),
        ("They add up to. 10 is next.", "lost"),
        ("They add up to sqrt(10).", "lost"),
        ("They add up to . Others add nearly to 10.", "lost"),
        ("Nothing in these many words is like the claim at all, though it does hold 10.", "lost"),
    ],
)
def test_verdicts(proofreader, passage, verdict):
    assert sorted(proofreader.verdicts(f"Terms: 4. {passage}")) == sorted(["echo", verdict])


@pytest.mark.parametrize(
    ("printed", "verdict"),
    [(printed, "ok") for printed in ("0.8", "0.8333", "5/6", "83%", "8.3 × 10⁻¹")]
    + [(printed, "wrong") for printed in ("0.84", "0.830", "1", "about 1", "4/5", "83")],
)
def test_numbers_compare_at_their_printed_precision(richer, printed, verdict):
    assert richer.verdicts(f"Terms: 4. The mean is {printed}.", "mean is {mean}")[1:] == [verdict]


@pytest.mark.parametrize(
    ("value", "stated", "right", "wrong"),
    [
        (510, "", "about 500", "about 1,000"),
        (960, "", "roughly 1,000", "1,000"),
        (510_000, "", "0.5 million", "1 million"),
        (1.8, "", "about 2", "about 1"),
        (1.51, "", "about 1.5", "about 2"),
        (0.024, "", "about 2%", "about 3%"),
        (510, "", "5 × 10²", "1 × 10³"),
        (0.0006, "", "0.001", "1 × 10⁻³"),
        (-0.657, "", "负0.657", "0.657"),
        (657, "", "0.657k", "0.657"),
        (0.657, "", "0·657", "0.657‰"),
        (0.657, "", "about two thirds", "two thirds"),
        (0.657, "", "about 70%", "about three quarters"),
        (0.48, "", "about half of them", "about a third"),
        (36.32, "", "the 36th percentile", "the 37th percentile"),
        (36.32, " to 1", "36", "37"),
        (1250, " to 100", "1,200", "1,400"),
        (0.04567, " to 2 digits", "4.6%", "0.05"),
        (-0.6579, " down to 0.001", "−0.657", "−0.658"),
        (384.1, " UP to 1", "385", "384"),
        (510, " ± 15", "500", "about 490"),
        (510, " +/- 2%", "520", "521"),
    ],
)
def test_rounding_as_books_do_it_and_as_claims_state_it(proofreader, value, stated, right, wrong):
    claim = f"it comes to {{total * {value} / 10{stated}}}"
    assert proofreader.verdicts(f"It comes to {right}.", claim) == ["ok"]
    assert proofreader.verdicts(f"It comes to {wrong}.", claim) == ["wrong"]


def test_the_correction_follows_the_book(proofreader):
    def fix(printed, claim):
        return proofreader.findings(f"S-1\nIt is {printed}.", f"it is {claim}")[0]["fix"]

    assert fix("1,400", "{total * 123 to 100}") == "Change 1,400 to 1,200."
    assert fix("1.1 million", "{total * 120_000}") == "Change 1.1 million to 1.2 million."
    assert "If that is a unit, write it in the claim" in fix("10K", "{total}")
    assert fix("10K", "{total}K") == fix("10th", "{total}th") == ""
    assert fix("12%", "{total * 1.23}%") == ""
    assert "Change" not in fix("now 11", "{total}")


@pytest.mark.parametrize("name", ["Z_97.5", "Z_{97.5}", "Z_{total + 87.5}"])
def test_a_subscript_names_a_value(proofreader, name):
    passage = "We have $Z_{95} = 9$ and $Z_{97.5} = 10$."
    assert proofreader.verdicts(passage, f"{name} = {{total}}") == ["ok"]


@pytest.mark.parametrize(
    ("passage", "claim"),
    [
        ("这些数的总和为{}，3个数不够。", "总和为 {total}"),
        ("它们的总和大约{}。", "总和{total}"),
        ("これらの合計は{}です。", "合計は{total}です"),
        ("「总和」：{}、其余不计。", "总和 {total}"),
    ],
)
def test_cues_in_scripts_without_spaces(proofreader, passage, claim):
    assert proofreader.verdicts(passage.format(10), claim) == ["ok"]
    assert proofreader.verdicts(passage.format(-10), claim) == ["wrong"]


def test_a_readout_is_compared_with_all_its_digits(richer):
    richer.book.edit("slide.md", "- Total: {{ total }}", "- Mean: {{ mean | kept }}")
    assert richer.verdicts("Mean: 0.83333", "") == ["ok"]
    [finding] = richer.findings("S-1\nMean: 0.83300", "")
    assert finding["fix"] == "Change 0.83300 to 0.83333."


@pytest.mark.parametrize(
    ("printed", "verdict"),
    [
        ("(1, 2, 3, 4)", "ok"),
        ("1, 2, 3 and 4", "ok"),
        ("1, 2, 3, 4, and one more thing", "ok"),
        ("\t1\t2\t3\t4\n\nOthers\t5", "ok"),
        ("1 2 3 4", "ok"),
        ("1, 3, 2, 4", "wrong"),
        ("1, 2, 3", "wrong"),
        ("1, 2, 3, 4, 5", "wrong"),
    ],
)
def test_lists(richer, printed, verdict):
    assert richer.verdicts(f"They are {printed}.", "they are {terms}") == [verdict]


def test_a_typed_input_picks_among_like_places_and_is_itself_checked(proofreader):
    claims = "{at(n=2).total} for 2 terms\n{at(n=3).total} for 3 terms"
    assert proofreader.verdicts("It is 3 for 2 terms and 6 for 3 terms.", claims) == ["ok", "ok"]
    assert proofreader.verdicts("It is 6 for 2 terms and 3 for 3 terms.", claims) == ["wrong"] * 2
    assert proofreader.verdicts("It is 3 for 2 terms and 6 for 5 terms.", claims) == ["ok", "wrong"]


def test_the_right_number_elsewhere_does_not_steer_the_match(proofreader):
    [finding] = proofreader.findings("S-1\nOthers add neatly up to 10.\nThese add up to 11.")
    assert (finding["verdict"], finding["place"]["line"]) == ("wrong", 3)


def test_a_rewording_passes_and_is_shown(proofreader):
    text = "S-1\nTerms: 4. They do add up to 10."
    status, output, _ = proofreader.run(text, "they do all add up to {total}")
    assert status == 0
    assert "reads “they do all add up to {total}”, and the text “They do add up to 10”" in output


def test_a_lost_negation_does_not_pass(proofreader):
    found = proofreader.verdicts("They do add up to 10.", "they do not add up to {total}")
    assert found == ["ambiguous"]


@pytest.mark.parametrize(
    ("passage", "verdicts"),
    [
        ("Terms: 4\nTotal: 10", ["echo", "ok"]),
        ("Terms: 5 · Total: 10\n\nTotal: 11", ["wrong", "ok", "wrong"]),
        ("Terms\t4\nTotal    12", ["echo", "wrong"]),
        ("Total: 1 + 2 + 3 + 4 = 10", ["ok"]),
        ("Terms: 4\nTotal:\n\nMore text.", ["echo", "lost"]),
        ("Total: 10\n\nThe rest (total): 3, and so\ntotal 4.", ["ok"]),
        ("Total: 10. For one die, total: 6.", ["ok"]),
        ("Total: 10. We now work out the Total:\n\nAdd them.", ["ok"]),
        ("Take the last row (total: 4) away.", []),
        ("Terms\tTotal (dots)\n4\t11", ["echo", "wrong"]),
        ("Total:\n\n11", ["wrong"]),
        ("Total: 10\nTotal:\n\n12", ["ok", "lost"]),
        ("Total\t7\t8", ["ambiguous"]),
        ("Total = 11 dots", ["wrong"]),
        ("Terms = 4, Total = 11.", ["echo", "ambiguous"]),
        ("Total = 4 × n\n\nTotal = first + last\n\nWith total = 7, stop.", []),
        ("Terms\n\n4\n\nTotal\n11", ["echo", "ambiguous"]),
        ("Total\n\n0\n\n5\n\nTotal\n\n3 people came to see it.", []),
        ("Total\t10 dots", ["ok"]),
        ("Terms\tTotal\n\n4\t11", ["echo", "wrong"]),
        ("Terms   Total\n-----   -----\n4       11", ["echo", "wrong"]),
        ("Terms\tTotal\n3\t6\n4\t11\n5\t10", ["echo", "wrong"]),
        ("Name\tTotal\nOne\t6\nOther\t11", ["ambiguous"]),
        ("Total: 10. The grand total: 99. Total 7 of them.", ["ok"]),
    ],
)
def test_labels_bind_without_claims(proofreader, passage, verdicts):
    assert proofreader.verdicts(passage, "") == verdicts


def test_a_readout_that_goes_missing_among_others_fails_unless_it_is_declared(richer):
    richer.book.edit("slide.md", "- Total: {{ total }}", "- Total: {{ total }}\n- Mean: {{ mean }}")
    assert sorted(richer.verdicts("Total: 10\nAverage: 7", "")) == ["lost", "ok"]
    assert richer.verdicts("Total: 10", "Unprinted: mean") == ["ok"]


def test_a_choice_is_checked_as_a_word(proofreader):
    book = proofreader.book
    book.edit("illustration.py", "1, 10))", '1, 10), way=Choice("Way", ["up", "down"]))')
    book.edit("illustration.py", "int = 4", 'int = 4, way: str = "up"')
    assert proofreader.verdicts("Way: up\nTotal: 10", "") == ["echo", "ok"]
    assert proofreader.verdicts("Way: down\nTotal: 10", "") == ["wrong", "ok"]


def test_fitted_values_never_count_as_ok_and_can_still_be_wrong(proofreader):
    claims = "fitted: total\nadd up to {2 * total / 2}"
    passage = "Terms: 4. Total: 10. They add up to {}."
    assert proofreader.verdicts(passage.format(10), claims) == ["echo", "fitted", "fitted"]
    assert proofreader.verdicts(passage.format(12), claims) == ["echo", "fitted", "wrong"]


def test_coverage_offers_claims_that_work_when_pasted(richer):
    text = "S-1\nSee Chapter 7. They add up to 10. We use (1, 2, 3, 4) with a mean of 0.83, not 77."
    unclaimed = richer.edition(text)["passages"][0]["unclaimed"]
    assert [(each["printed"], each["claim"]) for each in unclaimed] == [
        ("1, 2, 3, 4", "We use ({terms})"),
        ("0.83", "a mean of {mean}"),
        ("77", None),
    ]
    pasted = "\n".join(each["claim"] for each in unclaimed[:2])
    assert richer.edition(text, pasted)["numbers"]["ok"] == 5


def test_a_broken_law_fails(proofreader):
    proofreader.book.edit("illustration.py", "// 2)", "// 2 + (n == 7))")
    status, output, _ = proofreader.run("S-1\nThey add up to 10.")
    assert status == 1
    assert "illustration.py:13: wrong: the law gauss fails at n=7: 28 is not 29" in output


@pytest.mark.parametrize("text", ["A different book, with 2 + 2 = 4.", "S-1\n" + "words " * 40])
def test_finding_nothing_to_check_fails(proofreader, text):
    status, output, _ = proofreader.run(text, "")
    assert (status, "nothing to check" in output) == (1, True)


@pytest.mark.parametrize(
    ("claim", "complaint"),
    [
        ("add up to 10", "has no placeholder"),
        ("add up to {10}", "is a constant"),
        ("add up to {sum([4, 6])}", "is a constant"),
        ("add up to {totl}", "Did you mean 'total'?"),
        ("add up to {at(n=2).totl}", "Did you mean 'total'?"),
        ("add up to {at(n=99).total}", "n cannot be 99"),
        ("add up to {total", "no partner"),
        ("add up to {total +}", "cannot read the placeholder"),
        ("add up to {n / 0}", "ZeroDivisionError"),
        ("add up to {triangle}", "is not a number"),
        ("{total}", "has no words"),
        ("add up to {total to none}", "cannot read the precision"),
        ("add up to {total ± -1}", "cannot read the precision"),
        ("add up to {total to 0.5 digits}", "cannot read the precision"),
        ("fitted: totl", "Did you mean 'total'?"),
        ("unprinted: Totl", "Did you mean 'total'?"),
        ("so " * 200 + "{total}", "over 300 characters"),
    ],
)
def test_a_mistaken_claim_gets_one_message(proofreader, claim, complaint):
    status, output, message = proofreader.run("S-1\nTotal: 10", f"# A comment\n{claim}")
    assert (status, output) == (2, "")
    assert message.startswith("error: chapters/one/sum/claims.txt:2: ")
    assert complaint in message


def test_claims_as_people_save_them(proofreader):
    typed = "\ufeffFITTED : n\r\n\r\n  Add\xa0up to {{ at(n=“4”).total }}.  \r\n"
    assert proofreader.verdicts("They add up to 10.", typed) == ["ok"]


TITLE = "Triangular numbers"


@pytest.mark.parametrize(
    "opening",
    [
        "**{}** — ",
        "**{}** ",
        "**{}** (p. 3). ",
        "**Solution to {}.** ",
        "## {} (continued)\n\n",
        "## More on {}\n\n",
        "Hints for {}\n\n",
    ],
)
def test_an_answer_at_the_back_is_found_by_its_title_and_its_cues(proofreader, opening):
    def verdicts(answer):
        text = f"# {TITLE}\n\nThey add up to 10.\n\n# Answers\n\n{opening.format(TITLE)}{answer}"
        return [finding["verdict"] for finding in proofreader.findings(text, name="book.md")]

    assert verdicts("They add up to 11.") == ["ok", "wrong"]
    assert verdicts("There are 11 ways.") == ["ok"]


def test_a_longer_title_with_a_like_control_is_another_passage(proofreader):
    text = f"# {TITLE}\n\nThey add up to 10.\n\n# {TITLE} of cubes\n\nTerms: 7"
    assert [finding["verdict"] for finding in proofreader.findings(text, name="book.md")] == ["ok"]


@pytest.mark.parametrize(
    ("other", "verdicts"),
    [
        ("They add up now to 11.", ["ambiguous", "ok"]),
        ("They add up now to 10.", ["ok"]),
        ("They add up to less than 11.", ["ok"]),
        ("We add 3 more.", ["ok"]),
        ("Two terms add up only to 3.", ["ok", "ok"]),
    ],
)
def test_an_exact_match_does_not_hide_a_near_repeat(proofreader, other, verdicts):
    claims = "add up to {total}" + "\nterms add up only to {at(n=2).total}" * ("Two" in other)
    assert proofreader.verdicts(f"{other} Recall that they add up to 10.", claims) == verdicts


@pytest.mark.parametrize(
    ("passage", "claim", "verdict"),
    [
        ("The sum is less than 10.", "sum is {total}", "ambiguous"),
        ("The sum is not 10.", "sum is {total}", "ambiguous"),
        ("The sum is double 10.", "sum is {total}", "ambiguous"),
        ("It is twice 10 dots in all.", "makes {total} dots in all", "ambiguous"),
        ("总和不为10。", "总和为{total}", "ambiguous"),
        ("The sum is this time 10.", "sum is {total}", "ok"),
        ("The sum is not now 10.", "sum is not {total}", "ok"),
    ],
)
def test_a_word_that_changes_the_sense_confirms_nothing(proofreader, passage, claim, verdict):
    assert proofreader.verdicts(passage, claim) == [verdict]


@pytest.mark.parametrize(("third", "verdict"), [(3, "ok"), (7, "wrong")])
@pytest.mark.parametrize("row", ["a\t{}", "9\t{}\t8"])
def test_a_list_down_a_column(richer, row, third, verdict):
    rows = [row.replace("9", "Day").replace("8", "Rank").format("Heights")]
    rows += map(row.format, (1, 2, third, 4))
    assert richer.verdicts("\n".join(rows), "heights {terms}") == [verdict]


def test_a_value_without_a_numeral_is_in_the_account(proofreader):
    account = proofreader.edition("S-1\nThey add up to about a thousand.")["account"]
    assert account["wrong"] == 1


@pytest.mark.parametrize(("language", "hinted"), [("en", True), ("en-ZA", False)])
def test_many_decimal_commas_bring_a_hint(book, language, hinted):
    book.write("book.txt", "It is 0,5 m long. " * 5 + "So 1 + 2 = 3.")
    _, output, _ = book.run("arithmetic", book.root / "book.txt", "--language", language)
    assert ("--language" in output, "0 not read" in output) == (hinted, not hinted)


def test_a_readout_is_traced_to_its_own_line(proofreader):
    proofreader.book.edit("slide.md", "- Total:", "- Double: {{ 2 * total }}\n- Total:")
    lines = proofreader.book.path("slide.md").read_text("utf-8").split("\n")
    found = proofreader.findings("S-1\nDouble: 20\nTotal: 10", "")
    assert [lines[each["origin"]["line"] - 1][:5] for each in found] == ["- Dou", "- Tot"]
