"""Nothing that a student has typed is lost, or replaced without their seeing it."""

import json

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

from companion.book.markup import readouts
from companion.core.activities.practice import Question
from companion.core.numbers import printed
from tests.support.reader import button, fold, move_to

PATIENCE = 60_000
D04 = "ch05/d04/#d04-own"
FIGURE = "chapters/ch05/d04/figure.py"
COPY = """() => new Promise(copied => {
    navigator.clipboard.writeText = async text => copied(text);
    document.querySelector(".workbench .copy-link").click();
})"""


def come_back(turn_to, path):
    turn_to("checked/")
    return turn_to(path)


def append(page, words):
    code = page.get_by_label("Python", exact=True)
    code.fill(code.input_value() + words)
    return code.input_value()


def test_an_unfinished_exercise_comes_back_and_counts_once(turn_to, slides):
    page = turn_to("ch05/d05/")
    button(page, "Try another").click()
    coefficient, size = page.get_by_label("New coefficient"), page.get_by_label("Its size")
    asks = Question(slides["d05"], 1).exercise.asks
    root = f"sqrt({printed(abs(asks[1].answer[0]) ** 2)})"
    coefficient.fill("x")
    size.fill(root)
    button(page, "Check").click()
    said = ["Write it like 2 − 3i", "which is right"]
    expect(page.locator(".practice .remark")).to_contain_text(said)
    question = page.locator(".posed").inner_text()
    page.keyboard.press("ArrowLeft")
    assert page.locator("body[aria-busy]").count() == 0 and "/d05/" in page.url

    for leave in (lambda: come_back(turn_to, "ch05/d05/"), page.reload):
        leave()
        expect(size).to_have_value(root, timeout=PATIENCE)
        expect(page.locator(".practice .remark")).to_contain_text(said)
        assert page.locator(".posed").inner_text() == question
    coefficient.fill(printed(asks[0].answer[0]))
    for _ in range(2):
        button(page, "Check").click()
        expect(page.locator(".practice")).to_contain_text("1 solved so far")
    come_back(turn_to, "ch05/d05/")
    button(page, "Try another").click()
    expect(page.locator(".posed")).not_to_have_text(question)


def test_a_classmates_link_leaves_ones_own_numbers_alone(turn_to, address):
    page = turn_to(D04)
    items, total = page.locator("[data-field]"), page.locator(".workbench dd").first
    at_the_books = page.evaluate(COPY).removeprefix(address)
    items.fill("5, 6")
    come_back(turn_to, at_the_books)
    expect(total).to_have_text("7")
    assert "your-items=1" in page.url  # so that a reload shows the same

    come_back(turn_to, "ch05/d04/?your-items=9")
    expect(page.locator(".borrowed")).to_contain_text("Your own are still saved")
    items.fill("9, 9")
    button(page, "Reset the numbers").click()
    expect(total).to_have_text("7")
    button(page, "Bring my numbers back").click()
    expect(total).to_have_text("18")
    button(page, "Show my own").click()
    expect(total).to_have_text("11")

    come_back(turn_to, "ch05/d04/?your-items=9")
    button(page, "Keep these instead").click()
    come_back(turn_to, D04)
    expect(items).to_have_value("9")
    button(page, "Bring my numbers back").click()
    expect(items).to_have_value("5, 6")


def test_a_reset_takes_one_file_and_can_be_undone_later(turn_to):
    page = turn_to(D04)
    page.locator("[data-field]").fill("5, 6")
    fold(page, "Read and edit the Python").click()
    code, files = page.get_by_label("Python", exact=True), page.get_by_label("File")
    original, main = code.input_value(), append(page, "# main")
    files.select_option(FIGURE)
    figure = append(page, "# figure")
    files.select_option(label="illustration.py (edited)")
    button(page, "Reset this file").click()
    button(page, "Reset the numbers").click()

    come_back(turn_to, D04)
    expect(code).to_have_value(original)
    button(page, "Undo the reset").click()
    expect(code).to_have_value(main)
    files.select_option(FIGURE)
    expect(code).to_have_value(figure)
    button(page, "Bring my numbers back").click()
    expect(page.locator("[data-field]")).to_have_value("5, 6")


def test_the_notebook_has_their_setting_numbers_and_code(turn_to, tmp_path, monkeypatch):
    page = turn_to(D04)
    page.locator("[data-field]").fill("5,\n6")
    move_to(page, {"order": "reversed", "copies": 1})
    fold(page, "Read and edit the Python").click()
    code = page.get_by_label("Python", exact=True)
    code.fill(code.input_value().replace("t**2", "t**3"))
    page.get_by_label("File").select_option(FIGURE)
    code.fill(code.input_value().replace('"the list"', r'''"it's \"mine\""'''))
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as a notebook").click()
    assert download.value.suggested_filename == "C05-D04.ipynb"
    notebook = nbformat.read(download.value.path(), 4)
    nbformat.validate(notebook)
    notebook.cells.insert(-2, notebook.cells[-3])  # a cell may be run twice
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    NotebookClient(notebook).execute()
    html = notebook.cells[-2].outputs[0].data["text/html"]
    assert [value for _, value in readouts(html)] == ["15", "405", "31", "3"]
    assert "mine" in html and 'class="fails"' not in html


def test_a_refused_save_is_said_and_the_work_lasts_the_visit(turn_to):
    page = turn_to(D04)
    page.evaluate("""() => {
        window.setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError") };
    }""")
    leaving = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
    try:
        page.locator("[data-field]").fill("5, 6")
        expect(page.locator(".yours .unkept")).to_contain_text("would not save your work")
        come_back(turn_to, D04)
        expect(page.locator("[data-field]")).to_have_value("5, 6")
        assert page.evaluate(leaving)
    finally:
        page.evaluate("() => { Storage.prototype.setItem = setItem }")
    page.locator("[data-field]").fill("5, 7")
    expect(page.locator(".yours .unkept")).to_be_hidden()
    assert not page.evaluate(leaving)


def test_two_tabs_show_each_others_work(turn_to):
    page = turn_to(D04)
    with page.context.new_page() as other:
        other.goto(page.url)
        for tab in (page, other):
            fold(tab, "Read and edit the Python").click()
        page.locator("[data-field]").fill("5, 6")
        written = append(page, "# one")
        expect(other.locator("[data-field]")).to_have_value("5, 6")
        expect(other.get_by_label("Python", exact=True)).to_have_value(written)
        expect(other.locator(".editor .remark")).to_contain_text("in another tab")
        append(other, "# two")
        expect(page.get_by_label("Python", exact=True)).to_have_value(f"{written}# two")

        button(page, "Try another").click()
        page.get_by_label("Mean").fill("3")
        button(other, "Try another").click()
        expect(other.get_by_label("Mean")).to_have_value("3", timeout=PATIENCE)
        other.get_by_label("Mean").fill("34")
        expect(page.get_by_label("Mean")).to_have_value("34")


def test_edits_outlive_a_change_to_the_book_and_a_link_does_not_replace_saved_numbers(turn_to):
    """The record is of format 1, as readers' browsers hold it."""
    file = "chapters/ch05/d04/illustration.py"
    record = {
        "version": 1,
        "predicted": True,
        "seed": 7,
        "solved": 3,
        "typed": {"your-items": "5, 6"},
        "edits": {file: {"text": "mine", "original": "older"}, "gone.py": {"text": "also mine"}},
    }
    page = turn_to("")
    page.evaluate(
        "record => localStorage.setItem(`companion ${location.href} C05-D04`, record)",
        json.dumps(record),
    )
    turn_to("ch05/d04/?your-items=7+8+%3Cb%3E")
    expect(page.locator(".yours .remark")).to_contain_text("“<b>” does not read", timeout=PATIENCE)
    turn_to("ch05/")
    expect(page.locator(".progress").nth(3)).to_have_text("Predicted · 3 solved")
    turn_to("ch05/d04/#d04-own")
    expect(page.locator(".workbench dd").first).to_have_text("11")
    expect(page.locator(".editor .remark")).to_contain_text("has changed since")
    expect(page.locator(".code textarea")).to_have_value("mine")
    page.get_by_label("File").select_option("gone.py")
    expect(page.locator(".code textarea")).to_have_value("also mine")
