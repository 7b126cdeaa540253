import pypdfium2
import pytest

from companion.check.manuscript import limits, read_manuscript
from companion.core.problems import Problem
from companion.reads import are_current, recording
from tests.support.manuscripts import EPUB, places, shown, unread, written, zipped

LOCK = '<encryption><CipherReference URI="{}"/></encryption>'
# The standard security handler, with a password that is not the empty one.
ENCRYPTED_PDF = f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[]/Count 0>> endobj
3 0 obj <</Filter/Standard/V 1/R 2/P -4/O<{"1" * 64}>/U<{"2" * 64}>>> endobj
trailer <</Root 1 0 R/Encrypt 3 0 R/ID[<00><00>]>>"""


# Each book reads 1, 2, 3, and every number is in the file that has its name.
CHAPTERS = {"z1.md": "1", "y/2.qmd": "2", "x3.Rmd": "3", "draft9.md": "9"}
BOOKS = {
    "_quarto.yml": "book:\n  output-file: a\n  chapters:\n    - z1.md\n  # - draft9.md\n"
    "    - part: P\n      chapters: [y/2.qmd]\n  appendices:\n    - 'x3.Rmd'",
    "_bookdown.yml": 'rmd_files:\n  html: ["z1.md", "y/2.qmd",\n    "x3.Rmd"]\n  latex: ["z1.md"]',
    "_toc.yml": "root: z1\nchapters:\n- glob: y/*\n- url: http://a.org/a.md\n- file: >-\n    x3",
    "SUMMARY.md": "# Summary\n[A](z1.md)\n- [B](y/2.qmd)\n"
    "<!--\n[D](draft9.md)-->\n  - [C](./x3.Rmd)",
    "index.md": "```toc\n:maxdepth: 4\n\nz1\n```\n\n```{toctree}\nself\nB <y/2>\n/x3\nz1\n```",
}


@pytest.mark.parametrize("root", BOOKS)
def test_a_book_is_read_in_its_own_order(tmp_path, root):
    written(tmp_path, CHAPTERS | {root: BOOKS[root]})
    for path in (tmp_path, tmp_path / root):
        manuscript = read_manuscript(path)
        assert (shown(manuscript), manuscript.unread) == ("1 ¶ 2 ¶ 3", [])
        assert [place.file for place in places(manuscript).values()] == [
            str(tmp_path / name) for name in list(CHAPTERS)[:3]
        ]


def test_includes_are_read_in_their_place_and_missing_ones_are_recorded(tmp_path):
    main = (
        "A[^n]\n\n{{< include y/_b.qmd >}}\n\n```{r child = c('x3.Rmd', 'gone.Rmd')}\n```\n[^n]: N"
    )
    written(tmp_path, CHAPTERS | {"a.qmd": main, "y/_b.qmd": "```{include} 2.qmd\n```"})
    manuscript = read_manuscript(tmp_path / "a.qmd")
    assert shown(manuscript) == "A ¶ N ¶ 2 ¶ 3"
    assert unread(manuscript) == [("a.qmd", 5, "", "a missing file")]


def test_any_other_folder_is_read_in_natural_order(tmp_path):
    files = {"c10.txt": "3", "C2/a.html": "2", "index.md": "1", "d.rst": "4", "_site/a.html": "9"}
    manuscript = read_manuscript(written(tmp_path, files | {"_quarto.yml": "website: [index.md]"}))
    assert shown(manuscript) == "1 ¶ 2 ¶ 3"
    assert unread(manuscript) == [("d.rst", 0, "", "a file of an unknown kind")]


def test_a_folder_with_one_latex_document_is_that_document(tmp_path):
    main = "\\documentclass{book}\\begin{document}1\\end{document}"
    written(tmp_path, {"main.tex": main, "old.tex": "9", "README.md": "9"})
    assert shown(read_manuscript(tmp_path)) == "1"
    with pytest.raises(Problem, match="several LaTeX documents"):
        read_manuscript(written(tmp_path, {"slides.tex": main}))


@pytest.mark.parametrize("change", ["y/new.md", "z1.md", "_toc.yml"])
def test_a_changed_or_new_file_is_noticed(tmp_path, change):
    with recording() as reads:
        read_manuscript(written(tmp_path, CHAPTERS))
    assert are_current(reads)
    written(tmp_path, {change: "root: z1"})
    assert not are_current(reads)


def test_a_word_hyphenated_at_a_line_end_is_joined(proofreader):
    [finding] = proofreader.findings(
        "S-1\nThe trian-\ngular total is 10.", "triangular total is {total}"
    )
    assert (finding["verdict"], finding["reworded"]) == ("ok", False)


def sparse(path):
    with path.open("wb") as file:
        file.truncate(49_000_000)


def blank_pdf(path):
    document = pypdfium2.PdfDocument.new()
    document.new_page(100, 100).close()
    document.save(path)
    document.close()


UNUSABLE = {
    "empty.txt": (b"", "is empty"),
    "blank.md": (b" \n\n", "holds no text"),
    "latin.txt": (b"one\ncaf\xe9", ":2: this is not UTF-8"),
    "huge.md": (sparse, "over 20 MB"),
    "lines.md": (b"a\n" * (limits.MAX_LINES + 1), "over 500,000 lines"),
    "numbers.txt": (b"1 " * (limits.MAX_NUMBERS + 1), "over 1,000,000 numbers"),
    "wide.md": (b"a|b\n-|-\n" + b"|" * 20_000, "cells in one row"),
    "styled.html": (b"<style>" + b"a{}" * 700_000 + b"</style>", "characters of CSS"),
    "loop.qmd": (b"\n{{< include loop.qmd >}}", ":2: loop.qmd includes itself"),
    "folder": (lambda path: path.mkdir(), "folder holds no text"),
    "deep.html": (b"<sup>1" * 300, "nested too deeply"),
    "cut.ipynb": (b'{\n"cells": [', ":2: this is not JSON"),
    "odd.ipynb": (b'{"cells": [{"cell_type": "markdown", "source": 1}]}', "cell 1 is malformed"),
    "book.odt": (b"text", "cannot be read"),
    "broken.epub": (b"PK\3\4 and no more", "corrupt or encrypted"),
    "locked.docx": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "corrupt or encrypted"),
    "other.docx": (lambda path: zipped(path, {"a.txt": "1"}), "lacks _rels/.rels"),
    "other.epub": (lambda path: zipped(path, {"a.txt": "1"}), "lacks META-INF/container.xml"),
    "bad.epub": (lambda path: zipped(path, EPUB | {"a/p.opf": "<a"}), "corrupt: in a/p.opf"),
    "drm.epub": (
        lambda path: zipped(path, EPUB | {"META-INF/encryption.xml": LOCK.format("a/b.xhtml")}),
        "is encrypted",
    ),
    "bomb.epub": (
        lambda path: zipped(path, EPUB | {"a/b.xhtml": bytes(limits.MAX_TEXT_BYTES)}),
        "over 50 MB",
    ),
    "broken.pdf": (b"%PDF-1.7 and no more", "is corrupt"),
    "locked.pdf": (ENCRYPTED_PDF.encode(), "is encrypted"),
    "scan.pdf": (blank_pdf, "may be a scan"),
    "absent.txt": (lambda path: None, "no such file"),
}


@pytest.mark.parametrize("name", UNUSABLE)
def test_an_unusable_file_gets_one_message(book, tmp_path, name):
    path, (content, cause) = tmp_path / name, UNUSABLE[name]
    content(path) if callable(content) else path.write_bytes(content)
    for command in (["arithmetic", path], ["check", book.root, "--text", path]):
        status, output, complaint = book.run(*command)
        assert (status, output) == (2, "")
        assert complaint.startswith(f"error: {path}")
        assert cause in complaint
        assert len(complaint.splitlines()) == 2
