"""Every word of the interface comes from the catalogue, in each language that we ship."""

import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from companion.book.config import read_config
from companion.book.load import load_book
from companion.core.activities.workbench import reply
from companion.resources import STATIC
from tests.support.hosting import hosted

ENGLISH = json.loads((STATIC / "js/words.json").read_bytes())
TOML = """\
title = "Summen"
language = "de-AT"

[manuscripts]
Erstausgabe = "text.md"

[chapters.eins]
number = 1
title = "Zählen"
"""
PYTHON = """\
from companion import Equal, Slider, View, illustration, own, plot

WERTE = own("Werte", [1.5, 2])


@illustration(n=Slider("Faktor", 0, 2000, step=62.5))
def summe(n=62.5):
    return View(plot.panel(plot.dots(n, 1), x=(0, 2000)), summe=n * WERTE.sum())


@summe.law
def positiv(n):
    return Equal(abs(WERTE), WERTE)
"""
SECTIONS = (
    "Description, Predict, Why it matters, Calculation, Equations, Assumptions, Check, Answer"
)
MARKDOWN = (
    "# Summen\n\n- ID: S-1\n- Kind: Identity\n- From: 1\n\n## Readouts\n\n- Summe: {{ summe }}\n\n"
    "## Guesses\n\n- [x] Eins: Gut\n- [ ] Zwei: Schade\n\n"
    + "".join(f"## {name}\n\nSatz\n\n" for name in SECTIONS.split(", "))
)
AUTHORS = "Summen Erstausgabe Zählen Werte Faktor Summe Eins Gut Zwei Schade Satz illustration py"


@pytest.fixture
def german(book):
    book.write("chapters/book.toml", TOML)
    book.path("slide.md").write_text(MARKDOWN, "utf-8")
    book.path("illustration.py").write_text(PYTHON, "utf-8")
    (book.root / "chapters/one").rename(book.root / "chapters/eins")
    book.write("text.md", "# S-1\n\nSumme: 218,75. 1.000 + 190 = 1.191.")
    return book


def places(phrase):
    forms = phrase.values() if isinstance(phrase, dict) else [phrase]
    return isinstance(phrase, dict), {frozenset(re.findall(r"\{\w*\}", form)) for form in forms}


def test_each_translation_has_every_phrase_with_its_places():
    translations = {path.name: path for path in STATIC.glob("js/words.*.json")}
    assert {"words.de.json", "words.es.json"} <= translations.keys()
    wanted = {key: places(phrase) for key, phrase in ENGLISH.items()}
    for name, path in translations.items():
        phrases = json.loads(path.read_bytes())
        assert {key: places(phrase) for key, phrase in phrases.items()} == wanted, name
        assert name == f"words.{phrases['language']}.json"


def test_no_script_has_a_sentence_of_its_own():
    sentence = re.compile(r"""["`] ?[A-Z][a-z]+(?: [a-z]+|[.…]["`])""")
    for path in STATIC.glob("js/**/*.js"):
        code = re.sub(r"(?s)/\*.*?\*/|//[^\n]*|Error\([^\n]*", "", path.read_text("utf-8"))
        assert sentence.findall(code) == [], path


def words_met(html):
    html = re.sub(r"(?s)<(script|style)\b.*?</\1>", "", html)
    spoken = re.findall(r'(?:aria-label|title|alt|placeholder|description" content)="(.*?)"', html)
    return words_in(unescape(" ".join([re.sub(r"<[^>]*>", " ", html), *spoken])))


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text))


def test_a_german_book(german, browser):
    german.write("static/js/words.json", '{"page.licences": "Rechtliches"}')
    status, complaint = german.build()
    assert status == 0 and "translation" not in complaint
    phrases = json.loads((STATIC / "js/words.de.json").read_bytes())
    said = [phrase for key, phrase in phrases.items() if "." in key]
    forms = " ".join(" ".join(p.values()) if isinstance(p, dict) else p for p in said)
    known = words_in(re.sub(r"\{\w+\}", "", forms) + f" {AUTHORS} Rechtliches")
    pages = {path: path.read_text("utf-8") for path in german.out.rglob("*.html")}
    assert len(pages) >= 9
    for path, html in pages.items():
        assert words_met(html) - known == set(), path
    checked = pages[german.out / "checked/erstausgabe/index.html"]
    assert "<strong>1.190</strong>" in checked and "Rechtliches" in checked
    assert (
        "Führen Sie alle"
        in json.loads((german.out / "eins/sum/S-1.ipynb").read_bytes())["cells"][0]["source"]
    )

    with hosted(german.out) as address, browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.route("**/runtime/**", lambda route: None)  # the box needs no Python
        page.goto(f"{address}eins/sum/")
        box, slider = page.locator(".stage .typed"), page.locator(".stage [name=n]")
        expect(box).to_have_value("62,5")
        for typed, value in {"1.062,5": "1062.5", "187.5": "187.5", "1.000": "1000"}.items():
            box.fill(typed)
            box.press("Enter")
            expect(slider).to_have_value(value)
        box.fill("0,1")
        box.press("Enter")
        expect(page.locator(".slider .remark")).to_contain_text("in Schritten von 62,5.")


def test_a_laws_verdict(german):
    slide = load_book(german.root).find("S-1").open()
    request = {"state": {}, "edits": {}, "typed": {"your-werte": "1; -2,5"}}
    assert (
        "Gilt nicht: 2,5 ist nicht −2,5 (Eintrag 1)." in reply(slide, request)["frame"]["verdicts"]
    )


def test_a_language_without_a_translation_is_in_english_until_the_book_has_one(book):
    book.edit("book.toml", "\n", '\nlanguage = "fr"\n')
    book.write("static/js/words.json", '{"heading.predict": "Prédisez", "value.yes": "oui"}')
    config = read_config(book.root)
    assert (config.headings["predict"], config.headings["answer"]) == (
        "Prédisez",
        "Show the answer",
    )
    assert book.says("{{ true }}") == "oui"
    assert "no translation for 'fr'" in config.warnings[0]
    book.write("static/js/words.json", json.dumps(ENGLISH))
    assert read_config(book.root).warnings == []
