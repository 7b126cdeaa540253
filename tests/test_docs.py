import re

from companion.book.load import load_book
from companion.book.markup import plain_text
from companion.core.prose import compile_template, render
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
    assert (status, ": 3 confirmed" in report) == (0, True), report


def test_the_authors_example_builds_and_gives_its_numbers(book):
    type_in(book, "authoring.md")
    assert book.build()[0] == 0
    shown = book.run("show", "C01-D01", "amplitude=0.5", "--book", book.root)[1]
    assert f"amplitude=0.5\n{shown}```" in (ROOT / "docs/authoring.md").read_text("utf-8")


def test_placeholders_print_what_the_manual_says(book):
    type_in(book, "authoring.md")
    guide = (ROOT / "docs/authoring.md").read_text("utf-8")
    rows = re.findall(r"^\| `([^`]*\{[{%] (?!static)[^`]*)` \| ([^|]*) \|", guide, re.MULTILINE)
    slide = load_book(book.root).entries[0].open()
    state = slide.illustration.defaults
    names = slide.names(state, slide.view(state))
    names |= {"values": [1.0551, 1.5856] * 2, "v": [3, -4], "side": 3.5, "third": 1 / 3}
    templates = {typed: compile_template(typed.replace("\\|", "|"), "row") for typed, _ in rows}
    assert len(rows) > 15
    assert [(typed, plain_text(said)) for typed, said in render(templates, names).items()] == rows


def test_the_readmes_illustration_runs(book):
    (python,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))
    book.path("illustration.py").write_text(python)
    book.path("slide.md").write_text("# Wave\n- ID: S-1\n## Description\nThe power is {{ power }}.")
    assert plain_text(book.frame(amplitude="2")["description"]) == "The power is 2."


def without_code(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def test_links_between_pages_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "docs/gallery/README.md"]:
        prose = re.sub(r"`[^`\n]+`", "", without_code(page))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / (path or page.name)
            assert target.exists(), (page.name, path)
            headings = re.findall(r"(?m)^#+ (.*)", without_code(target)) if anchor else [""]
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, (page.name, path, anchor)
