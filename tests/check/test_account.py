"""Every numeral ends in one class, and every format says so."""

import json
import random
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from companion.check.checker import check_arithmetic
from companion.check.reports import job_summary

TEXT = """\
In 1999 we had 2 + 3 = 5 and 6 × 7 = 41.

# Triangular numbers

They add up to 10, as Figure 3 shows for 8 cats.

```python
x = 11
y = 12.5
```

# Afterword

Since 0.33 + 0.33 + 0.33 = 1.00, see 1.2.3 too.
"""
# Each holds numerals that a regular expression can count.
PHRASES = """they add up to {}|Total: {}|{} + {} = {}|2 + 2 = 4|Figure {}|x{} is {}|({}, {})|{}²
    |½ of {}|{}\ufffd|1.2.{}|−{}%|{} out of {} ({}%)
    |# Triangular numbers|# Other|```c\nf({}, {})\n```"""


def classes(edition):
    return [tuple(row) for table in edition["numerals"] for row in table["rows"]]


def test_each_numeral_has_its_class_and_place(proofreader):
    edition = proofreader.edition(TEXT, name="book.md")
    assert classes(edition) == [
        ("1999", "outside", 1),
        *[(each, "ok", 1) for each in "235"],
        *[(each, "suspect", 1) for each in "67"],
        ("41", "wrong", 1),
        *[("10", "ok", 5), ("3", "name", 5), ("8", "unclaimed", 5)],
        *[(each, "rounded", 14) for each in ("0.33", "0.33", "0.33", "1.00")],
        *[("1.2.3", "unread", 14), ("11", "unread", 8), ("12.5", "unread", 9)],
    ]
    code = edition["not_read"][0]
    assert (code["reason"], code["place"]["line"], code["last"]["line"]) == ("code", 8, 9)


@pytest.mark.parametrize("seed", range(4))
def test_the_classes_add_up_to_an_independent_count(proofreader, seed):
    rng = random.Random(seed)
    phrases = rng.choices([each.strip() for each in PHRASES.split("|")], k=80)
    lines = "\n\n".join(p.format(*rng.choices([4, 10, 25, 731], k=3)) for p in phrases).split("\n")
    edition = proofreader.edition("\n".join(lines), name="book.md")
    expected = Counter(
        number for number, line in enumerate(lines, 1) for _ in re.findall(r"[\d.]+|[²½]", line)
    )
    assert Counter(line for *_, line in classes(edition)) == expected
    account = Counter(edition["account"])
    assert account.pop("total") == expected.total()
    assert account == Counter(standing for _, standing, _ in classes(edition))


@pytest.mark.parametrize("format", ["text", "junit", "github", "html"])
def test_every_format_gives_the_totals_even_when_quiet(proofreader, format):
    said = proofreader.run(TEXT, "add up to {total}", "--quiet", "--format", format, name="a.md")[1]
    assert (
        "17 numerals: 4 confirmed, 4 rounded, 1 wrong, 2 suspect, 1 unclaimed, 1 in names,"
        " 1 outside any passage, 3 not read."
    ) in said
    assert "Not read (code), 2 numerals in 1 place" in said


def test_what_was_not_read_or_only_rounded_qualifies_the_closing_line(book, monkeypatch):
    book.write("a.md", TEXT.replace("41", "42"))
    monkeypatch.chdir(book.root)
    status, said, _ = book.run("arithmetic", "a.md")
    assert status == 0
    assert said.endswith("Passed, with 1 sum that holds only by rounding, 3 numerals not read.\n")
    assert "a.md, lines 8-9\n" in said and "a.md:14: rounded: printed 1.00" in said
    assert "a.md, line 14 (1.2.3)\n" in said
    assert "Sums: 2 ok, 1 rounded" in said
    quiet = book.run("arithmetic", book.root / "a.md", "--quiet")[1]
    assert "a.md:8." in quiet and "8-9" not in quiet and "printed 1.00" not in quiet


def test_an_unchecked_illustration_qualifies_the_closing_line(proofreader):
    book = proofreader.book
    book.write("chapters/one/two/illustration.py", book.path("illustration.py").read_text())
    book.write(
        "chapters/one/two/slide.md",
        "# Other\n\n- ID: S-2\n\n## Description\n\nA dot.\n\n## Result\n\nNone.\n",
    )
    said = proofreader.run("S-1\n\nThey add up to 10.", "add up to {total}", "--format=github")[1]
    assert said.endswith("Passed, with 1 illustration not checked.\n")
    assert re.search("^::warning .*S-2", said, re.MULTILINE)


def test_several_files_get_a_grand_total(book):
    book.write("a.txt", "1 + 1 = 2")
    book.write("b.txt", "2 + 2 = 4 in 1984")
    run = ("arithmetic", book.root / "a.txt", book.root / "b.txt")
    assert "All 2 files\n  7 numerals: 6 confirmed" in book.run(*run)[1]
    assert json.loads(book.run(*run, "--format=json")[1])["account"]["total"] == 7
    totals = ElementTree.fromstring(book.run(*run, "--format=junit")[1]).iter("property")
    assert [p.get("value") for p in totals if p.get("name") == "numerals.total"] == ["3", "4", "7"]


def test_the_log_and_the_job_summary_have_every_place_as_plain_text(book, monkeypatch):
    slips = [f"::error::<b> ```` ##[group] {n} + 1 = {n}" for n in range(1, 13)]
    book.write("a.txt", "\n\n".join(slips))
    book.write("summary.md", "Earlier.\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(book.root / "summary.md"))
    lines = book.run("arithmetic", book.root / "a.txt", "--format=github")[1].splitlines()
    log = "\n".join(line for line in lines if not re.match("::(error file|notice title)=", line))
    assert "::" not in log and "##[" not in log
    summary = (book.root / "summary.md").read_text("utf-8")
    assert all(f"a.txt:{n}: wrong" in said for said in (log, summary) for n in range(1, 24, 2))
    unfenced = re.sub(r"(?ms)^(`+)text$.*?^\1$", "", summary)
    assert " ".join(unfenced.split()) == "Earlier. ## Failed: 12 problems. ### To fix"
    assert "`````text" in summary


def test_a_job_summary_keeps_within_its_room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "a.txt").write_text("Voilà: 1 + 1 = 3.\n\n" * 50, "utf-8")
    report = check_arithmetic([path.relative_to(tmp_path)], "en", [])
    for room in (0, 100, 1000, 4000):
        summary = job_summary.render(report, False, room)
        assert len(summary.encode()) <= room and summary.count("```") % 2 == 0
    assert summary.count(": wrong: ") == 50
    assert job_summary.render(report, False, 1000).endswith("which is in the log.\n")
