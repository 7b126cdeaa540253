"""The page and Python take the same spellings of a control's value, and read them alike."""

import re
from random import Random
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from companion.book.load import load_book
from companion.core.controls import spell
from companion.resources import STATIC
from tests.support.hosting import hosted
from tests.support.reader import assert_shows, wait_for_frames

PYTHON = """\
from companion import Choice, Grid, Menu, Picks, Seed, Slider, Task, Timeline, View
from companion import Checkbox, LogSlider, Point, illustration, plot


def count():
    yield {"done": 1}


@illustration(
    n=Slider("Whole", -20, 20, step=2),
    quarter=Slider("Quarters", -1.5, 1.5, step=0.25),
    tiny=Slider("Tiny", 0, 1e-6, step=1e-7),
    large=Slider("Large", 0, 10**9, step=10**6),
    third=Slider("Thirds", 0, 5, step=5 / 3),
    time=Timeline("Time", 3),
    seed=Seed("Seed"),
    number=Choice("Number", [1.5, -90, 0, 1e-7, 10, 16, 1e21, 0.1 + 0.2]),
    word=Choice("Word", ["Smooth", "two words", "a, b", "−1 turn", "Ünï", "7", "Infinity", ""]),
    grid=Grid("Grid", {"small": [0, 1, 7], "large": [10, 16]}),
    menu=Menu("Menu", {"small": [0, 1, 7], "large": [10, 16]}),
    picks=Picks("Picks", 12),
    run=Task("Run", count),
    ticked=Checkbox("Ticked"),
    rate=LogSlider("Rate", 1e-6, 20.0),
    point=Point("Point", (-1, 1, 0.25), (0, 9)),
)
def every_kind(
    n=4, quarter=1.0, tiny=1e-7, large=0, third=0.0, time=0.0, seed=1, number=0, word="Smooth",
    grid=0, menu=0, picks=(1,), run=None,
    ticked=True, rate=0.1, point=(0.5, 2),
):
    marks = plot.dots(n, quarter), plot.handle('point')
    return View(plot.panel(marks, x=(-21, 21), y=(-2, 2)), total=number + n)
"""

# For each text, what the control holds once it has taken it; null if it was refused.
TAKE = """async ([name, texts, kinds]) => {
    await Promise.all(kinds.map(kind => import(`/sources/js/controls/kinds/${kind}`)));
    const { Controls } = await import("/sources/js/controls/controls.js");
    const controls = new Controls(document.querySelector(".controls").cloneNode(true));
    return texts.map(text => {
        const before = controls.state[name];
        if (controls.set(name, text)) return controls.state[name];
        return controls.state[name] === before ? null : "refused, but changed";
    });
}"""

KINDS = [path.name for path in (STATIC / "js/controls/kinds").iterdir()]
ODD = [
    *["", " ", "1.50", "+1", "1e1", "1E1", "0x10", "0b1", "0o7", "1_0", "007", "-0", "−0.0", "1."],
    *[".5", ".", "-", "--2", "+-2", "- 2", "–2", "1e", "1e-07", "1e-7", "0.0000001", "1e-400"],
    *["1e999", "1e308", "Infinity", "-Infinity", "inf", "nan", "NaN", "None", "none", "true"],
    *["١", "７", "1,5", "1,000", "45°", "2n", "1/2", "0.3", "1e+21", "9999", "10000", "{}", " {}"],
    *["()", "[]", "(1,)", "[1, 2]", "[(3 1]", "1,,2", "2,2", "1;2", "1,(2)", "1,13", "( 1 )"],
    *["end", "End", "12", "012", "999999999", "1000000000", "TRUE", "False", "1,2,3", "0.5,"],
]
SPACES = [
    "",
    "",
    "",
    " ",
    "\t",
    "\n",
    "\xa0",
    "\u2009",
    "\u3000",
    "\ufeff",
    "\x1f",
    "\x85",
    "\u200b",
]


def respelled(dice, control, value):
    """Often the same value, and often just not."""
    text = spell(value)
    if isinstance(value, tuple):
        words = [dice.choice(["{}", "{}", "0{}", "{}.0", "+{}"]).format(pick) for pick in value]
        dice.shuffle(words)
        between = dice.choice([",", ", ", dice.choice(SPACES)])
        text = dice.choice(["{}", "({})", "[{}]", "{{{}}}"]).format(between.join(words))
    elif not isinstance(value, str | bool):
        unit = getattr(control, "step", value * 1e-7)
        near = value + unit * dice.choice([0, 0, 0, 0, 1e-6, -1e-6, 1e-4, 0.5, 1, -1])
        text = dice.choice(["{}", "{}", "{:+}", "{:.2f}", "{:.9f}", "{:.14e}", "{:07}"]).format(
            near
        )
    text = dice.choice([text, text, text.upper(), text.lower(), text.replace("-", "−")])
    return dice.choice(SPACES) + text + dice.choice(SPACES)


@pytest.fixture
def every_kind(book):
    book.path("illustration.py").write_text(PYTHON, encoding="utf-8")
    assert book.build()[0] == 0
    with hosted(book.out) as address:
        yield f"{address}one/sum/", load_book(book.root).find("S-1").open()


def serve_source(route):
    route.fulfill(path=STATIC / route.request.url.partition("/sources/")[2])


def test_the_page_and_python_read_every_spelling_alike(page, every_kind):
    address, slide = every_kind
    page.route("**/sources/**", serve_source)  # a site has only the bundle
    page.goto(address)
    dice, unlike = Random(0), []
    for name, control in slide.illustration.controls.items():
        values = [*control.extremes(), *dice.choices(control, k=300)]
        texts = [*ODD, *map(spell, values), *(respelled(dice, control, each) for each in values)]
        spellings = {}
        for text, held in zip(texts, page.evaluate(TAKE, [name, texts, KINDS]), strict=True):
            value = control.find(text)
            agrees = value is not None and held is not None and control.find(held) == value
            if not (agrees or value is held is None) or spellings.setdefault(value, held) != held:
                unlike.append((name, text, value, held))
        assert None in spellings and len(spellings) > 2
    assert unlike == []


def test_any_spelling_in_a_link_finds_its_precomputed_frame(page, every_kind):
    address, slide = every_kind
    page.add_init_script("Object.defineProperty(navigator.connection, 'saveData', {value: true})")
    query = {"n": "−2e1", "quarter": "1.00", "tiny": "1e-07", "seed": "001", "word": " SMOOTH"}
    page.goto(f"{address}?{urlencode(query)}")
    wait_for_frames(page)
    assert_shows(page, slide, n=-20)
    expect(page.locator("#link-notice")).to_be_hidden()

    tiny = page.locator(".slider", has_text="Tiny").locator(".typed")
    tiny.fill(tiny.input_value().replace("1 ×", "3 ×"))  # as the page prints it
    tiny.press("Enter")
    expect(page).to_have_url(re.compile("&tiny=3e-7&"))
    expect(tiny).to_have_value("3 × 10⁻⁷")
