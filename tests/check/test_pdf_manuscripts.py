from companion.check.manuscript import pdf, read_manuscript
from tests.support.editions import export
from tests.support.manuscripts import shown

PICTURE = "q 200 0 0 200 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q"


def typeset(path, *pages):
    """Each page is a content stream, with the font /F."""
    font = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica"
    font += "/Encoding<</Differences[126/uniE001]>>>>>>>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 300]{font}{contents}>>")
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    body = "".join(f"{n} 0 obj {each} endobj\n" for n, each in enumerate(objects, start=1))
    path.write_text(f"%PDF-1.4\n{body}trailer <</Root 1 0 R>>")
    return path


def line(y, text, size=10):
    """Text between carets is raised."""
    runs = [
        f"/F {size * (0.7 if n % 2 else 1)} Tf {n % 2 * 4} Ts ({run}) Tj"
        for n, run in enumerate(text.split("^"))
    ]
    return f"BT 20 {y} Td {' '.join(runs)} ET\n"


def test_a_pdf_keeps_powers_and_fractions_and_loses_its_running_heads(tmp_path, browser):
    text = "It is 80<sup>2</sup> or $\\tfrac{11}{4}$ of H<sub>2</sub>O. " + "On it goes. " * 700
    manuscript = read_manuscript(export(text, tmp_path / "a.pdf", browser))
    assert (
        " ".join(manuscript.text.split()) == "It is 80^2 or 11⁄4 of H_2 O." + " On it goes." * 700
    )
    assert manuscript.places[-1].page > 2


def test_a_footnote_follows_its_paragraph_and_its_mark_is_no_power(tmp_path):
    page = line(250, "Here 3^2^ is nine.^2^") + line(238, "So it is.")
    page += line(200, "Another one") + line(188, "goes on") + line(40, "^2^Or 9.", 8)
    manuscript = read_manuscript(typeset(tmp_path / "a.pdf", page, line(250, "to here.")))
    assert shown(manuscript) == "Here 3^2 is nine. So it is. ¶ Or 9. ¶ Another one goes on to here."


def test_scanned_pages_and_unknown_glyphs_are_recorded(tmp_path):
    manuscript = read_manuscript(typeset(tmp_path / "a.pdf", line(250, "It is ~5."), "", PICTURE))
    assert shown(manuscript) == "It is �5."
    assert [(each.place.page, each.reason) for each in manuscript.unread] == [
        (1, "a character of an unknown font"),
        (3, "a scanned page"),
    ]


def test_a_pdf_reads_the_same_in_several_processes(tmp_path, monkeypatch):
    path = typeset(tmp_path / "a.pdf", *(line(250, f"Page {n} of many.") for n in range(5)))
    alone = read_manuscript(path)
    for name in ("PAGES_WORTH_A_PROCESS", "BATCH"):
        monkeypatch.setattr(pdf, name, 2)
    monkeypatch.setattr(pdf, "cores", lambda: 2)
    shared = read_manuscript(path)
    assert shared.places[-1].page == 5
    assert (shared.text, shared.starts, shared.places) == (alone.text, alone.starts, alone.places)
