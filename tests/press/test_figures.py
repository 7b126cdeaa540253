import csv
import os
import re
import subprocess
import sys
from contextlib import closing
from urllib.parse import parse_qsl, urlsplit
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
import zxingcpp
from PIL import Image

from companion.book.load import load_book
from companion.commands.cli import main
from companion.core.plot.tex import spans
from companion.press.qr import link_to
from tests.support.reader import ROOT

PANEL = "plot.dots(n, 1), x=(0, 11)"


def draw(book, *arguments):
    """As SVG, which is the quickest, unless the arguments say otherwise."""
    return book.run("figures", "--format=svg", *arguments, "--book", book.root, "--out", book.out)


def read_pdf(path):
    """Its size in points, its text, and its picture."""
    with closing(pypdfium2.PdfDocument(path)) as document:
        (page,) = document
        picture = page.render(scale=3).to_pil().convert("RGB")
        return page.get_size(), page.get_textpage().get_text_range(), picture


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return {row["name"]: row["value"] for row in csv.DictReader(file)}


def test_every_illustration_of_our_book_is_drawn_with_its_labels(tmp_path):
    assert main(["figures", "--book", str(ROOT), "--out", str(tmp_path)]) == 0
    for entry in load_book(ROOT).entries:
        slide, stem = entry.open(), entry.document.id
        text = "".join(read_pdf(tmp_path / f"{stem}.pdf")[1].split())
        for panel in slide.view(slide.illustration.defaults).panels:
            for label in panel.lay_out().labels:
                words = "".join(span.text for span in spans(label.text))
                assert "".join(words.split()) in text, (stem, label.text)
        assert rows(tmp_path / f"{stem}.csv")


def test_each_format_is_as_wide_as_the_column(book):
    points = 180
    for format, width in {"pdf": "63.5mm", "svg": "180 PT", "png": "2.5in"}.items():
        assert draw(book, "--width", width, "--format", format)[0] == 0
    assert read_pdf(book.out / "S-1.pdf")[0][0] == pytest.approx(points)
    assert ElementTree.parse(book.out / "S-1.svg").getroot().get("width") == f"{points}pt"
    with Image.open(book.out / "S-1.png") as picture:
        assert picture.width / picture.info["dpi"][0] * 72 == pytest.approx(points, abs=0.2)


@pytest.mark.parametrize(
    ("width", "size"),
    [("60mm", "90 mm, text 6.4"), ("100mm", "127 mm, text 9.0"), ("13cm", "47 mm")],
)
def test_panels_stack_in_a_narrow_column(book, width, size):
    book.edit("illustration.py", "View(", "View(plot.panel(plot.dots(1, 1)), ")
    assert f" × {size}" in draw(book, "--width", width)[1]


def test_text_stays_text_in_embedded_fonts(book):
    title = r"$5 or $\bad −1×2° x₁₀² 10⁻⁹ αβΩ ő Жук ≤ → ᵀ <&>"
    book.edit("illustration.py", PANEL, f"plot.text((5, 1), {title!r}), {PANEL}")
    assert draw(book, "--format=pdf")[0] == 0
    assert title.replace(" ", "") in "".join(read_pdf(book.out / "S-1.pdf")[1].split())
    data = (book.out / "S-1.pdf").read_bytes()
    assert data.count(b"/FontFile2") == data.count(b"/Type /FontDescriptor") > 1
    assert b"/Type3" not in data
    assert b"LastResort" not in data


def test_grey_has_no_colour_and_keeps_the_tones_apart(book):
    bars = 'plot.bars(2, 1, "after", width=3), plot.bars(8, 1, "kept", width=3), x=(0, 10)'
    book.edit("illustration.py", PANEL, bars)
    draw(book, "--format=pdf"), draw(book, "--format=pdf", "--grey")
    colour, grey = (np.array(read_pdf(book.out / n)[2], int) for n in ("S-1.pdf", "S-1_grey.pdf"))
    assert np.ptp(colour, axis=2).max() > 50
    assert np.ptp(grey, axis=2).max() == 0
    row = grey[len(grey) // 2, :, 0]
    assert abs(row[len(row) * 3 // 10] - row[len(row) * 7 // 10]) > 50


def test_marks_are_cut_off_at_the_axes_and_lie_where_the_layout_puts_them(book):
    book.edit("illustration.py", PANEL, 'plot.bars(1, 99, "after", width=1), x=(0, 4), y=(0, 1)')
    draw(book, "--width=3in", "--format=pdf"), draw(book, "--width=3in", "--format=png")
    slide = load_book(book.root).find("S-1").open()
    drawing = slide.view({"n": 4}).panels[0].lay_out()
    left, bottom, right = drawing.marks[0].runs[0][:3]
    with Image.open(book.out / "S-1.png") as png:
        for picture in (png, read_pdf(book.out / "S-1.pdf")[2]):
            ys, xs = np.nonzero(np.ptp(np.array(picture), axis=2) > 50)
            found = np.array([xs.min(), xs.max(), ys.min(), ys.max()]) * 344 / picture.width - 2
            assert found == pytest.approx([left, right, drawing.clip.top, bottom], abs=1)


def test_the_qr_code_opens_that_setting(book):
    book.edit("book.toml", "\n", '\nurl = "https://example.org/sums"\n')
    assert draw(book, "s-1", "n=7", "--qr", "--width=60mm", "--format=pdf")[0] == 0
    (code,) = zxingcpp.read_barcodes(read_pdf(book.out / "S-1_n=7.pdf")[2])
    assert code.text == "https://example.org/sums/one/sum/?n=7"


def test_a_link_to_a_lab_names_every_control_but_an_idle_task_and_then_the_part(parts):
    entry, illustration = load_book(ROOT).find("LAB-H5"), parts["p5_learn"].illustration
    link = urlsplit(link_to("https://example.org/", entry, illustration, illustration.defaults))
    assert (link.path, link.fragment) == ("/labs/holonomy/", "p5_learn")
    assert set(dict(parse_qsl(link.query))) == set(illustration.controls) - {"run"}
    assert illustration.state(dict(parse_qsl(link.query))) == illustration.defaults


def test_a_task_can_be_run_to_its_end(book):
    task = "def count(n=4):\n    yield from ({'k': k} for k in range(n))\n\n@illustration("
    book.edit("illustration.py", "Choice", "Task")
    book.edit("illustration.py", "@illustration(", f'{task}run=Task("Run", count), ')
    book.edit("illustration.py", "n: int = 4", "n: int = 4, run=None")
    book.edit("illustration.py", "total=total", "total=total, last=run and run['k']")
    assert draw(book, "run=end", "n=7")[0] == 0
    assert rows(book.out / "S-1_n=7_run=end.csv") == {"n": "7", "total": "28", "last": "6"}
    book.edit("book.toml", "\n", '\nurl = "https://example.org/"\n')
    assert draw(book, "run=2", "--qr", "--format=pdf")[0] == 0
    (code,) = zxingcpp.read_barcodes(read_pdf(book.out / "S-1_run=2.pdf")[2])
    assert code.text == "https://example.org/one/sum/?run=2&n=4"


def test_a_part_that_shows_a_tasks_result_follows_another_parts_control(book):
    python = """from companion import Slider, Task, View, illustration, plot
def count(n=4):
    yield {"k": 2 * n}
@illustration(run=Task("Run", count).result)
def shown(run=None):
    return View(plot.panel(plot.dots(1, 1)), last=run["k"] if run else 0)
"""
    book.write("chapters/one/two/illustration.py", python)
    book.write("chapters/one/two/slide.md", "# Two\n- ID: S-2\n## Description\nA dot.")
    assert draw(book, "run=end", "n=7")[0] == 0
    assert rows(book.out / "S-2_n=7_run=end.csv") == {"last": "14"}


def test_the_csv_has_every_value_and_no_formula(book):
    values = """total=total, grid=np.eye(2) / -3, z=1 - 2j, tiny=1e-17, noise=np.sin(np.pi),
        big=3**50,
        words=["=1+1", " @x", "-2+3", 'a,"b"'], named={"k": True}, thing=object()"""
    book.edit("illustration.py", "total=total", values)
    draw(book, "n=10")
    assert rows(book.out / "S-1_n=10.csv") == {
        "n": "10",
        "total": "55",
        "grid[0][0]": "-0.333333333333",
        "grid[0][1]": "0",
        "grid[1][0]": "0",
        "grid[1][1]": "-0.333333333333",
        "z.real": "1",
        "z.imag": "-2",
        "tiny": "1e-17",
        "noise": "0",
        "big": str(3**50),
        "words[0]": "'=1+1",
        "words[1]": "' @x",
        "words[2]": "'-2+3",
        "words[3]": 'a,"b"',
        "named.k": "True",
        "thing": "object",
    }


def test_settings_that_no_file_name_can_hold_stay_apart(book):
    book.edit("illustration.py", "(n=", '(how=Choice("How", ["a", "../b", "..?b"]), n=')
    book.edit("illustration.py", "n: int = 4", 'n: int = 4, how="a"')
    draw(book, "how=../b"), draw(book, "how=..?b")
    assert sorted(rows(path)["how"] for path in book.out.glob("*.csv")) == ["../b", "..?b"]


def test_another_process_with_other_settings_writes_the_same_bytes(book, tmp_path):
    book.edit("illustration.py", PANEL, f"plot.text((5, 1), 'x₁ and α'), {PANEL}")
    formats = ("pdf", "svg", "png")
    for format in formats:
        draw(book, "--width=50mm", "--format", format)
    (tmp_path / "matplotlibrc").write_text("savefig.bbox: tight\nsvg.fonttype: none\n")
    script = f"""from companion.commands.cli import main
for format in {formats}:
    main(["figures", "--width=50mm", "--format", format, "--book", {str(book.root)!r}])"""
    changed = {"PYTHONHASHSEED": "7", "SOURCE_DATE_EPOCH": "1000000000"}
    subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | changed, check=True
    )
    again = {book.out / path.name: path.read_bytes() for path in (tmp_path / "figures").iterdir()}
    assert again == book.site_files()


def test_it_keeps_earlier_figures_and_overwrites_nothing_of_anyone_elses(book):
    draw(book), draw(book, "n=2")
    (book.out / "S-1_n=3.svg").write_text("mine")
    before = book.site_files()
    assert {book.out / "S-1.svg", book.out / "S-1_n=2.svg"} < set(before)
    status, _, complaint = draw(book, "n=3")
    assert (status, book.site_files()) == (2, before)
    assert "S-1_n=3.svg is in the way" in complaint


@pytest.mark.parametrize(
    ("arguments", "panel", "message"),
    [
        (["--width=12"], PANEL, "'12' is not a width"),
        (["--width=2m"], PANEL, "'2m' is not a width"),
        (["--width=0mm"], PANEL, "Choose from 40mm to 300mm"),
        (["S-2"], PANEL, "Did you mean 'S-1'"),
        (["nn=2"], PANEL, "Did you mean 'n'"),
        (["n=11"], PANEL, "n cannot be 11"),
        (["n=1", "n=2"], PANEL, "set twice"),
        (["--qr"], PANEL, r"book.toml:1: a QR code needs the site's address"),
        ([], f"{PANEL}, size=(340, 1e6)", "illustration.py: the figure would be over"),
        ([], rf"{PANEL}, title='\U0010fffd'", r"illustration.py: no font has .*U\+10FFFD"),
        ([], "plot.dots(n, 1 / 0)", "illustration.py:10: ZeroDivisionError"),
    ],
)
def test_bad_input_gets_one_message_and_writes_nothing(book, arguments, panel, message):
    book.edit("illustration.py", PANEL, panel)
    status, _, complaint = draw(book, *arguments)
    assert status == 2
    assert re.search(message, complaint)
    assert not book.out.exists()
