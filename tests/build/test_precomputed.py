"""Slides that run without Python, and the prose around slides."""

import gzip
import json
import re

import pytest

from companion.build import pieces, render
from companion.serve.draft import Draft

PY = "illustration.py"


@pytest.fixture
def ahead(book, monkeypatch):
    monkeypatch.setattr(render, "draw_preview", no_preview)
    book.edit("slide.md", "- ID: S-1", "- ID: S-1\n- precompute: Yes")
    return book


def no_preview(*_):
    return b""


def lines(data):
    return [json.loads(line) for line in gzip.decompress(data).splitlines()]


@pytest.mark.parametrize(
    "words", ["{%- if n > 2 %} x {% endif -%}", "{% filter upper %}up {{ n }}{% endfilter %}"]
)
def test_the_pieces_hold_every_frame_and_the_site_no_python(ahead, monkeypatch, words):
    monkeypatch.setattr(pieces, "PIECE_CHARACTERS", 6000)
    ahead.edit("slide.md", "add up to", f"{words} add up to")
    status, said, _ = ahead.run("build", ahead.root, "--out", ahead.out)
    assert status == 0 and "S-1: 10 settings in" in said and "as its slide.md asks for it" in said
    (first,) = ahead.out.glob("frames/*/frames.bin")
    index, *near = lines(first.read_bytes())
    count = len(list(first.parent.iterdir())) - 1
    every = [f for n in range(count) for f in lines((first.parent / f"{n}.bin").read_bytes())]
    assert count > 2 and every == [ahead.frame(n=n) for n in range(1, 11)]
    assert index["order"][0] == 3 and near == [every[n] for n in index["order"]]
    assert not (ahead.out / "runtime").exists()


@pytest.mark.parametrize(
    "controls",
    ["n=Slider('Terms', 0, 6000)", "n=Slider('Terms', 0, 100), m=Slider('M', 0, 9, step=0.01)"],
)
def test_too_many_settings_names_a_step_that_is_coarse_enough(ahead, controls):
    ahead.edit(PY, 'n=Slider("Terms", 1, 10)', controls)
    ahead.edit(PY, "n: int = 4", "n=0, m=0" if "m=" in controls else "n=0")
    status, said = ahead.build()
    assert (
        status == 2
        and f"{PY}:6: every setting is computed ahead" in said
        and "limit is 5,000" in said
    )
    ((name, count, step),) = re.findall(r"'(\w)' has ([\d,]+) values: write step=([\d.]+)\.", said)
    assert (name, count, step) == (("m", "901", "0.2") if "m=" in controls else ("n", "6,001", "2"))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("terms.sum()", "np.random.default_rng().random()", "another result each time"),
        ("terms.sum()", "open('terms.csv')", 'data_file("name.csv")'),
        ("n * (n + 1) // 2", "n * (n + 1) // 2 + (n == 9)", "the law gauss fails"),
    ],
)
def test_a_mistake(ahead, old, new, complaint):
    ahead.edit(PY, old, new)
    assert complaint in ahead.build()[1]


def test_a_draft_makes_each_frame_when_it_is_asked_for(ahead):
    draft = Draft(ahead.root)
    draft.refresh()
    folder = re.search(r"frames/\w+", draft.read("one/sum/index.html").decode())[0]
    assert lines(draft.read(f"{folder}/7.bin")) == [ahead.frame(n=8)]


def test_sections_of_ones_own_a_chapters_text_and_files_that_nothing_uses(ahead):
    ahead.edit("slide.md", "## Equations", "## On $n$ <b>\n\nHalf is {{ n / 2 }}.\n\n## Equations")
    ahead.write("chapters/one/Chapter.md", "Before.\n\n![](S-1)\n\nAfter the okapi.")
    for name in ("one/notes.md", "one/sum/old.png", "one/_draft.md"):
        ahead.write(f"chapters/{name}", "private")
    status, said, _ = ahead.run("build", ahead.root, "--out", ahead.out)
    assert status == 0
    assert re.findall(r"(?m)^  chapters/(.*)", said) == ["one/notes.md", "one/sum/old.png"]
    slide, chapter = (
        (ahead.out / path / "index.html").read_text("utf-8") for path in ("one/sum", "one")
    )
    assert re.search(r"(?s)<h2>On <math>.*&lt;b&gt;</h2>.*Half is 2\.", slide)
    assert re.search(r'(?s)Before\..*name="n".*After the okapi', chapter)
    assert not any(
        b"private" in data for path, data in ahead.site_files().items() if path.suffix == ".html"
    )
    found = json.loads(gzip.decompress((ahead.out / "search.bin").read_bytes()))
    assert ["okapi" in text for *_, text in found] == [True, False] and "Half is 2" in found[1][3]
