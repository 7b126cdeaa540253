import pytest

from companion.check.manuscript import read_manuscript
from tests.support.editions import export
from tests.support.manuscripts import places, shown, zipped

STYLES = """<style w:styleId="Gone"><rPr><vanish/></rPr></style>
<style w:styleId="Key"><basedOn w:val="Gone"/></style>
<style w:styleId="U2"><name w:val="heading 2"/></style>"""


def document(folder, body, footnotes="", endnotes=""):
    spaces = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    spaces += " " + spaces.replace("xmlns", "xmlns:w")
    parts = {"styles": STYLES, "footnotes": footnotes, "endnotes": endnotes}
    related = "".join(f'<R Type="a/{name}" Target="{name}.xml"/>' for name in parts)
    members = {
        "_rels/.rels": '<Rs><R Type="a/officeDocument" Target="/w/document.xml"/></Rs>',
        "w/_rels/document.xml.rels": f"<Rs>{related}</Rs>",
    }
    for name, xml in (parts | {"document": f"<body>{body}</body>"}).items():
        members[f"w/{name}.xml"] = f"<{name} {spaces}>{xml}</{name}>"
    return read_manuscript(zipped(folder / "a.docx", members))


def r(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def p(*runs, properties=""):
    return f"<p><pPr>{properties}</pPr>{''.join(runs)}</p>"


def tc(text, properties=""):
    return f"<tc><tcPr>{properties}</tcPr>{p(r(text))}</tc>"


def field(code, result=""):
    step = '<r><fldChar w:fldCharType="{}"/></r>'.format
    code = f"<r><instrText>{code}</instrText></r>"
    return step("begin") + code + step("separate") + result + step("end")


UP = '<vertAlign w:val="superscript"/>'
BOX = f"<txbxContent>{p(r('Box 2'))}</txbxContent>"
TEXTS = {
    "tracked changes": (
        p(
            f"<del>{r(1)}</del><ins>{r(2)}</ins><moveFrom>{r(3)}</moveFrom>",
            properties="<rPr><del/></rPr>",
        )
        + p(r(4)),
        "24",
    ),
    "hidden": (p(r(1, "<vanish/>"), r(2, "<dstrike/>"), r(3, '<strike w:val="0"/>')), "3"),
    "hidden by style": (
        p(r(1, '<rStyle w:val="Key"/>'))
        + p(r(2), r(3, '<vanish w:val="false"/>'), properties='<pStyle w:val="Key"/>'),
        "3",
    ),
    "raised": (
        p(r(10), r("-", UP), r(3, UP), r(" 2"), r(5, '<position w:val="6"/>'))
        + p(r("x"), r(1, '<position w:val="-4"/>')),
        "10^-3 2^5 ¶ x_1",
    ),
    "text box": (
        p(
            r("1 +"),
            f"<r><AlternateContent><Choice><drawing>{BOX}</drawing></Choice>"
            f"<Fallback><pict>{BOX}</pict></Fallback></AlternateContent></r>",
            r(" 1"),
        ),
        "1 + 1 ¶ Box 2",
    ),
    "fields": (p(field("SEQ 9", r(1)), field("NOTEREF _Ref8", r(2, UP))), "1"),
    "symbols": (
        p('<r><noBreakHyphen/><t>2</t><sym w:font="Symbol" w:char="F0B4"/><t>3</t></r>')
        + p(r("\uf02d4", '<rFonts w:ascii="Symbol"/>')),
        "-2×3 ¶ −4",
    ),
    "table": (
        "<tbl><tr>" + tc("a", '<gridSpan w:val="2"/>') + f"{tc('b')}</tr>"
        f"<tr><trPr><del/></trPr>{tc(9)}</tr>"
        f'<tr><trPr><gridBefore w:val="1"/></trPr>{tc("")}{tc(1)}</tr></tbl>',
        "a||b ¶ ||1",
    ),
}


@pytest.mark.parametrize("name", TEXTS)
def test_word_gives_what_a_reader_sees(tmp_path, name):
    body, text = TEXTS[name]
    assert shown(document(tmp_path, body)) == text


def test_notes_follow_their_paragraph_and_every_part_has_its_place(tmp_path):
    calls = '<r><footnoteReference w:id="7"/></r><r><endnoteReference w:id="7"/></r>'
    body = p(r("On 1"), properties='<pStyle w:val="U2"/>') + p() + p(r(2), calls) + p(r(5))
    notes = [
        f'<{kind} w:id="7">{p(f"<r><{kind}Ref/></r>", r(text))}</{kind}>'
        f'<{kind} w:id="8">{p(r(9))}</{kind}>'
        for kind, text in (("footnote", 3), ("endnote", 4))
    ]
    manuscript = document(tmp_path, body, *notes)
    assert shown(manuscript) == "On 1 ¶ 2 ¶ 3 ¶ 4 ¶ 5"
    assert manuscript.headings == [(0, 2)]
    assert [str(place).rpartition(", ")[2] for place in places(manuscript).values()] == [
        "paragraph 1",
        "paragraph 2",
        "footnote 1",
        "endnote 1",
        "paragraph 3",
    ]


def test_what_cannot_be_read_is_recorded(tmp_path):
    runs = '<r><object/><drawing><inline/></drawing><sym w:font="Odd" w:char="F081"/></r>'
    manuscript = document(tmp_path, p(r("Is "), runs, field("EQ \\f(1,2)")))
    assert shown(manuscript) == "Is ����"
    assert [(each.text, each.reason) for each in manuscript.unread] == [
        ("", "an embedded object"),
        ("", "a picture in a sentence"),
        ("", "a character of an unknown font"),
        ("EQ \\f(1,2)", "an embedded object"),
    ]


EQUATIONS = r"""
$\frac{1}{4} + 2^{3} = 8.25$, $\sqrt{4} \times \sqrt[3]{8}$, $\binom{5}{2}$, $\ln(2)$,
$\left(1 - 3\right)^2$, $x_{12}$, $1{,}000 \text{ cats}$, $\log_2 8$

$$\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}$$

$$\begin{aligned} 1 + 2 &= 3 \\ &= 6/2 \end{aligned}$$
"""


def test_equations_read_as_they_do_in_tex(tmp_path):
    word, tex = (read_manuscript(export(EQUATIONS, tmp_path / name)) for name in ("a.docx", "a.md"))
    assert shown(word).replace(" ", "").endswith(shown(tex).replace(" ", ""))
