import json
import re

from tests.support.reader import ROOT


def type_in(book, page):
    guide = (ROOT / "docs" / page).read_text("utf-8")
    book.root = book.root.with_name("typed")
    for path, text in re.findall(
        r"```\w+\n(?:#|<!--) (\S+\.\w+)[^\n]*\n(.*?)```", guide, re.DOTALL
    ):
        book.write(path, text)


def test_the_worked_example_builds_and_checks(book):
    type_in(book, "example.md")
    assert book.build()[0] == 0
    status, report, _ = book.run("check", book.root)
    assert (status, ": 5 confirmed" in report) == (0, True), report


def test_the_authors_example_builds_and_gives_its_numbers(book):
    type_in(book, "authoring.md")
    assert book.build()[0] == 0
    shown = book.run("show", "C01-D01", "amplitude=0.5", "--format", "json", "--book", book.root)
    assert json.loads(shown[1])["result"].endswith("is 0.125. At amplitude 2 it is 2.")


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), ROOT / "docs/gallery/README.md"]:
        prose = re.sub(r"(?s)```.*?```|`[^`\n]+`", "", page.read_text("utf-8"))
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (page.parent / target).exists(), (page.name, target)
