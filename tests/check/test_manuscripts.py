import zipfile

import pypdfium2
import pytest

from companion.check.manuscript import limits, pdf, read_manuscript
from tests.support.editions import export

CONTAINER = '<container><rootfiles><rootfile full-path="a/p.opf"/></rootfiles></container>'
PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf"><manifest>
<item id="1" href="z%20one.xhtml" media-type="application/xhtml+xml"/>
<item id="2" href="b.xhtml" media-type="application/xhtml+xml"/>
</manifest><spine><itemref idref="1"/><itemref idref="2"/></spine></package>"""
EPUB = {
    "META-INF/container.xml": CONTAINER,
    "a/p.opf": PACKAGE,
    "a/b.xhtml": "<title/>\n<p>Second</p>",
    "a/z one.xhtml": "<p>First</p>",
}
LOCK = '<encryption><CipherReference URI="{}"/></encryption>'
# The standard security handler, with a password that is not the empty one.
ENCRYPTED_PDF = f"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[]/Count 0>> endobj
3 0 obj <</Filter/Standard/V 1/R 2/P -4/O<{"1" * 64}>/U<{"2" * 64}>>> endobj
trailer <</Root 1 0 R/Encrypt 3 0 R/ID[<00><00>]>>"""


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def text_in(path, content=None):
    if content is not None:
        path.write_text(content, encoding="utf-8")
    return " ".join(read_manuscript(path).text.split())


@pytest.mark.parametrize(
    ("html", "text"),
    [
        (
            "<math><semantics><mrow><mn>4</mn><mo>.</mo><mn>9</mn></mrow>"
            "<annotation>4.9</annotation></semantics></math>",
            "4.9",
        ),
        ("<m:math><m:msup><m:mn>80</m:mn><m:mn>2</m:mn></m:msup></m:math>", "80^2"),
        ("<math><mn>2</mn><mfrac><mn>3</mn><mn>4</mn></mfrac></math>", "2 3⁄4"),
        ("<math><mn>1</mn><mo>−</mo><mo>(</mo><mo>−</mo><mn>2</mn><mo>)</mo></math>", "1 − (−2)"),
        ("10<sup>2</sup> and 10² and 10<sup>−<i>3</i></sup>", "10^2 and 10² and 10^−3"),
        ('1.5<sup><a href="#n">3</a></sup>, 7<a epub:type="noteref">4</a>', "1.5, 7"),
        ("is <del>11</del><ins>10</ins><!-- 12 --><span hidden>13</span>", "is 10"),
        ("<title>1</title><style>a{}</style><script>2</script><p>3<p>4", "3 4"),
        ('1<span class="katex-html">1</span>', "1"),
        ("coef\xadﬁcient \\(\\tfrac{11}{4}\\) for $5 or $6", "coefficient 11⁄4 for $5 or $6"),
    ],
)
def test_html_gives_what_a_reader_sees(tmp_path, html, text):
    assert text_in(tmp_path / "book.html", html) == text


def test_a_label_may_have_its_value_in_the_next_cell(proofreader):
    html = (
        "<h1>S-1</h1><dl><dt>Terms</dt><dd>4</dd></dl><table><tr><td><p>Total</p><td><p>9</table>"
    )
    assert [f["verdict"] for f in proofreader.findings(html, "", "a.html")] == ["ok", "wrong"]


def test_markdown_keeps_its_lines(tmp_path):
    text = "---\na: 1\n---\n# T\n\n$$\n1\n$$\n\n- $a\n  b$ c\n  **d**\n\n"
    text += "|e|\n|-|\n|f|\n\n```\ng\n```\n"
    (tmp_path / "a.md").write_text(text)
    manuscript = read_manuscript(tmp_path / "a.md")
    assert [manuscript.place(manuscript.text.index(c)).line for c in "Tcdfg"] == [4, 11, 12, 16, 19]


def test_an_epub_is_read_in_the_order_of_its_spine(tmp_path):
    fonts_only = {"META-INF/encryption.xml": LOCK.format("a/font.otf")}
    manuscript = read_manuscript(zipped(tmp_path / "a.epub", EPUB | fonts_only))
    assert manuscript.text.split() == ["First", "Second"]
    assert str(manuscript.place(manuscript.text.index("Second"))).endswith("a.epub, a/b.xhtml:2")


def test_a_docx_is_read_with_its_tracked_changes_accepted(tmp_path):
    with zipfile.ZipFile(export("It is HERE now.", tmp_path / "a.docx")) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change = (
        '</w:t></w:r><w:del w:id="1" w:author="A"><w:r><w:delText>11</w:delText></w:r></w:del>'
        '<w:ins w:id="2" w:author="A"><w:r><w:t>10</w:t></w:r></w:ins>'
        '<w:r><w:t xml:space="preserve">'
    )
    members["word/document.xml"] = members["word/document.xml"].replace(b"HERE", change.encode())
    assert text_in(zipped(tmp_path / "b.docx", members)).endswith("It is 10 now.")


def test_a_pdf_keeps_powers_and_fractions_and_loses_its_running_heads(tmp_path, browser):
    text = "It is 80<sup>2</sup> or $\\tfrac{11}{4}$ of H<sub>2</sub>O. " + "On it goes. " * 700
    expected = "It is 80^2 or 11⁄4 of H_2 O. " + "On it goes. " * 700
    assert text_in(export(text, tmp_path / "a.pdf", browser)) == expected.strip()
    assert read_manuscript(tmp_path / "a.pdf").places[-1].page > 2


def test_a_word_hyphenated_at_a_line_end_is_joined(proofreader):
    [finding] = proofreader.findings(
        "S-1\nThe trian-\ngular total is 10.", "triangular total is {total}"
    )
    assert (finding["verdict"], finding["reworded"]) == ("ok", False)


def test_a_pdf_reads_the_same_in_several_processes(tmp_path, browser, monkeypatch):
    path = export("\n\n".join(f"Line {n} of many." for n in range(99)), tmp_path / "a.pdf", browser)
    alone = read_manuscript(path)
    for name in ("PAGES_WORTH_A_PROCESS", "BATCH"):
        monkeypatch.setattr(pdf, name, 2)
    monkeypatch.setattr(pdf, "cores", lambda: 2)
    shared = read_manuscript(path)
    assert shared.places[-1].page >= 4
    assert (shared.text, shared.starts, shared.places) == (alone.text, alone.starts, alone.places)


def blank_pdf(path):
    document = pypdfium2.PdfDocument.new()
    document.new_page(100, 100).close()
    document.save(path)
    document.close()


UNUSABLE = {
    "empty.txt": (b"", "is empty"),
    "blank.md": (b" \n\n", "holds no text"),
    "latin.txt": (b"one\ncaf\xe9", ":2: this is not UTF-8"),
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
