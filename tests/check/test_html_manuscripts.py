import pytest

from companion.check.manuscript import read_manuscript
from tests.support.manuscripts import EPUB, places, read, shown, unread, written, zipped

TEXTS = {
    '<style>i[lang="x"]{font-variant-position:super}</style>2<i lang=x>3</i><i>rd</i>': "2^3 rd",
    '2<b style="transform: translateY(-0.5em)">3</b>': "2^3",
    '<style>.less::before{content:"\\2212"}</style><b class=less>3</b> or <b>4</b>': "−3 or 4",
    "It is $-$5, or $5-$6.": "It is −5, or $5-$6.",
    "<math><semantics><mrow><mn>4</mn><mo>.</mo><mn>9</mn></mrow>"
    "<annotation>4.9</annotation></semantics></math>": "4.9",
    "<m:math><m:msup><m:mn>80</m:mn><m:mn>2</m:mn></m:msup></m:math>": "80^2",
    "<math><mn>2</mn><mfrac><mn>3</mn><mn>4</mn></mfrac></math>": "2 3⁄4",
    "<math><mn>1</mn><mo>−</mo><mo>(</mo><mo>−</mo><mn>2</mn><mo>)</mo></math>": "1 − (−2)",
    "10<sup>2</sup> and 10² and 10<sup>−<i>3</i></sup>": "10^2 and 10² and 10^−3",
    "10<sup>−</sup><sup>3</sup> and 2<sup>3</sup>5": "10^−3 and 2^3 5",
    '1.5<sup><a href="#n">3</a></sup>, 7<a epub:type="noteref">4</a>': "1.5, 7",
    "is <del>11</del><ins>10</ins><!-- 12 --><span hidden>13</span>": "is 10",
    "<title>1</title><style>a{}</style><script>2</script><p>3<p>4": "3 ¶ 4",
    '1<span class="katex-html">1</span>': "1",
    "coef\xadﬁcient \\(\\tfrac{11}{4}\\) for $5 or $6": "coefficient 11⁄4 for $5 or $6",
    'is <script type="math/tex">1 < 2^{3}</script>': "is 1 < 2^3",
    "<pre>1 + $2$</pre>": "1 + $2$",
    "<table><tr><td rowspan=2>a<td colspan=2>b<tr><td><td><p>1<p>2<tr><td>c<td>d<td rowspan=2>e"
    "<tr><td>f<td>g</table>": "a|b| ¶ ||1 2 ¶ c|d|e ¶ f|g|",
    "<table><tr><td>Box<table><tr><td>1<td>2</table></table>": "Box ¶ 1|2",
    # Styles
    '1<b style="TEXT-DECORATION: red line-through">2</b><i style="display : none">3</i>': "1",
    '2<span style="vertical-align:super">3</span> x<i style="vertical-align:-25%">1</i>': "2^3 x_1",
    '2<span style="position:relative;top:-4pt">3</span>': "2^3",
    '2<span style="position:relative;top:-1px">3</span>': "23",
    '<table><tr><td style="vertical-align:super">2<td>3': "2|3",
    '5<span style="float:right">10</span>': "5 10",
    "<style>.a .b, p>i{display:none}</style><p class=a>1<u><b class=b>2</b><i>3</i></u>": "13",
    "<style>#k{display:inline} .a{display:none}</style><b class=a id=k>1</b><b class=a>2": "1",
    "<style>b{display:none!important}</style>1<b style='display:inline'>2": "1",
    "<style>@media print{b{display:none}} b:hover{display:none}</style><b>1": "1",
    "<style>@media screen{b{display:none}}</style>1<b>2": "1",
    # Notes
    '<p>A<a href="#n"><sup>1</sup></a>.<p>B<ol><li id=n>1 in 5 <a href="#r">↩</a></ol>': (
        "A. ¶ 1 in 5 ¶ B"
    ),
    '<p>A<a href="#n">[1]</a><p>B<p><sup><a name=n href="#r">1</a></sup> Is 2.<p>C': (
        "A ¶ Is 2. ¶ B ¶ C"
    ),
    '<p>A<a role=doc-noteref href="#n">1</a><p>B</p><aside hidden id=n>1. Is 2.</aside>': (
        "A ¶ Is 2. ¶ B"
    ),
    '<p>1 +<span class="sidenote">Is 2.</span> 1': "1 + 1 ¶ Is 2.",
    '<p>A<a class="footnote-ref" data-content="<p>Is 2.</p>"><sup>1</sup></a>.': "A. ¶ Is 2.",
    '<p>Step <a href="#s">3</a>.<p>B<p id=s>C': "Step 3. ¶ B ¶ C",
}


@pytest.mark.parametrize("html", TEXTS)
def test_html_gives_what_a_reader_sees(tmp_path, html):
    assert shown(read(tmp_path / "book.html", html)) == TEXTS[html]


def test_a_label_may_have_its_value_in_the_next_cell(proofreader):
    html = (
        "<h1>S-1</h1><dl><dt>Terms</dt><dd>4</dd></dl><table><tr><td><p>Total</p><td><p>9</table>"
    )
    assert [f["verdict"] for f in proofreader.findings(html, "", "a.html")] == ["echo", "wrong"]


def test_every_numeral_has_its_line(tmp_path):
    html = "<p>1\n2 <math>\n<mn>3</mn><mo>+</mo>\n<mn>4</mn></math> \\(x +\n5\\)<pre>\n6\n7</pre>"
    assert [place.line for place in places(read(tmp_path / "a.html", html)).values()] == [
        *range(1, 8)
    ]


def test_code_drawings_and_pictures_are_recorded_as_unread(tmp_path):
    html = """<link rel=stylesheet href=gone.css><p><img src=figure.png></p>
<p><img alt=7> is <img></p>
<pre><code class="language-r">f(<b>1</b>,
2)</code></pre><svg><style>a{top:4}</style>
<text>5</text></svg>"""
    manuscript = read(tmp_path / "a.html", html)
    assert shown(manuscript) == "� is �"
    assert [record[1:] for record in unread(manuscript)] == [
        (1, "", "a missing file"),
        (2, "7", "a picture in a sentence"),
        (2, "", "a picture in a sentence"),
        (3, "f(1,", "code"),
        (4, "2)", "code"),
        (5, "5", "a drawing"),
    ]


def test_linked_sheets_and_their_imports_apply(tmp_path):
    sheets = {"css/a.css": '@import "b.css";', "css/b.css": "@import url(a.css); .u{display:none}"}
    (tmp_path / "old.css").write_bytes(b"/* \xa9 */ i{display:none}")
    html = '<link rel=stylesheet href="css/a.css?v=1"><link rel=stylesheet href=old.css>'
    html += "2<span class=u>3</span><i>4</i>"
    assert shown(read(written(tmp_path, sheets) / "a.html", html)) == "2"


def test_an_epub_is_read_in_the_order_of_its_spine(tmp_path):
    lock = {"META-INF/encryption.xml": '<encryption><CipherReference URI="a.otf"/></encryption>'}
    manuscript = read_manuscript(zipped(tmp_path / "a.epub", EPUB | lock))
    assert shown(manuscript) == "First ¶ Second"
    assert str(manuscript.place(manuscript.text.index("Second"))).endswith("a.epub, a/b.xhtml:2")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_epub_has_its_styles_and_its_notes_in_other_files(tmp_path, encoding):
    files = {
        "s.css": ".up { vertical-align: super }",
        "a/z one.xhtml": '<link rel="stylesheet" href="../s.css"/><p>2<i class="up">3</i> is'
        '<a class="up" href="b.xhtml#n">1</a></p><p>Next</p>',
        "a/b.xhtml": '<h1>Notes</h1>\n<p id="n"><a href="z%20one.xhtml#r">1</a> Or 9.</p>',
    }
    members = EPUB | {name: text.encode(encoding) for name, text in files.items()}
    manuscript = read_manuscript(zipped(tmp_path / "a.epub", members))
    assert shown(manuscript) == "2^3 is ¶ Or 9. ¶ Next ¶ Notes"
    assert str(places(manuscript)["9"]).endswith("a/b.xhtml:2")
