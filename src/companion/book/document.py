"""`slide.md`: a title, a few facts, then one `##` heading for each section."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise

from markdown_it.token import Token

from companion.book import markdown
from companion.book.comments import Uncommented
from companion.book.lists import guesses, hints, items, split_at_colon
from companion.book.placeholders import check_syntax
from companion.book.references import References
from companion.book.sections import ACTIVITIES, HELD, LISTS, NEEDS, SECTIONS
from companion.core.problems import Problem, suggest
from companion.core.slide import Part

FACTS = ("ID", "Kind", "From", "Predict at", "Hold back", "Precompute")
LIKE_A_SECTION = 0.8
KINDS = ("Identity", "Illustration")
# Option-space on a Mac, still held from typing #. Markdown would not see a heading or an item.
_HARD_SPACE = re.compile(r"^( *(?:#+|[-*+]|\d+\.))\xa0", re.MULTILINE)
_ID = re.compile(r"(?im)^ *(?:[-*+]|\d+\.)\s+id\s*:\s*(\S+)")


@dataclass(frozen=True)
class Document:
    """`parts` follow the controls and `activities` do not. `guesses` says which one is right.
    What is `held` waits for the reader's prediction. `headings` are those of the author's own
    sections, by the names of their parts."""

    title: str
    id: str
    id_line: int
    kind: str
    book_sections: str
    parts: dict[str, Part]
    activities: dict[str, Part]
    guesses: list[bool]
    predict_at: tuple[str, int]
    held: tuple[str, ...] = ()
    headings: dict[str, str] = field(default_factory=dict)
    precompute: bool = False
    tight_placeholders: tuple[tuple[int, str], ...] = ()


def read_id(text: str) -> str:
    """At a glance, so that every ID is known before the first link is followed."""
    try:
        found = _ID.search(Uncommented(text).text)
    except Problem:  # reading the whole file will report it, and links to it must not fail first
        found = _ID.search(text)
    return found[1] if found else ""


def parse_document(text: str, file: str, references: References) -> Document:
    with tokens_of(text, file, references) as tokens:
        return _document(tokens)


def fixed_html(tokens: list[Token]) -> str:
    compiler = markdown.Compiler()
    part = compiler.part(compiler.blocks(tokens), 1)
    if len(part["lines"]) > 1:
        remedy = "Only the text of a slide.md's sections has values. Type the number instead."
        raise Problem("a placeholder cannot be used here", remedy, line=part["lines"][1])
    return part["template"]


@contextmanager
def tokens_of(text: str, file: str, references: References) -> Iterator[list[Token]]:
    try:
        yield markdown.parse(Uncommented(_HARD_SPACE.sub(r"\1 ", text)), references)
    except Problem as problem:
        problem.file = file
        raise


def title_of(tokens: list[Token]) -> str:
    if not tokens or tokens[0].tag != "h1" or not tokens[1].content:
        raise Problem("there is no title", "Start the file with '# Its title'.", line=1)
    if any(child.type not in ("text", "softbreak") for child in tokens[1].children or []):
        remedy = "It also names the browser's tab: leave out equations, placeholders and emphasis."
        raise Problem("the title is not plain text", remedy, line=tokens[0].meta["line"])
    return "".join(child.content or " " for child in tokens[1].children or [])


def _document(tokens: list[Token]) -> Document:
    title, tight = title_of(tokens), tuple(markdown.tight_placeholders(tokens))
    starts = [i for i, token in enumerate(tokens) if _opens_section(token) and i] + [len(tokens)]
    facts = _facts(tokens[3 : starts[0]])

    parts: dict[str, Part] = {}
    activities: dict[str, Part] = {}
    right: list[bool] = []
    lines: dict[str, int] = {}
    headings: dict[str, str] = {}
    for start, end in pairwise(starts):
        heading, line = tokens[start + 1].content, tokens[start].meta["line"]
        name = " ".join(heading.lower().rstrip(":").split())
        if name not in SECTIONS:
            _require_no_typo(name, heading, line)
            name = f"section {len(headings) + 1}"
            headings[name] = fixed_html([tokens[start + 1]])
        if name in lines:
            raise Problem(f"a second '{heading}' section", "Merge the two.", line=line)
        if not (body := tokens[start + 3 : end]):
            continue
        lines[name] = line
        if name == "guesses":
            listed, right = guesses(body, line)
            activities |= listed
        elif name == "hints":
            activities |= hints(body)
        else:
            (activities if name in ACTIVITIES else parts)[name] = _part(name, body, line)
    parts = {name: part for name, part in parts.items() if part["template"]}

    if "description" not in parts:
        remedy = "Add '## Description', and say what the figure shows for those who cannot see it."
        raise Problem("the slide has no description", remedy, line=1)
    for name, needed in NEEDS.items():
        if name in lines and needed not in lines:
            cause, remedy = f"this section needs its '{needed}'", f"Add '## {needed.capitalize()}'."
            raise Problem(cause, remedy, line=lines[name])
    return Document(
        title=title,
        id=facts["ID"][0],
        id_line=facts["ID"][1],
        kind=facts.get("Kind", ("Illustration",))[0].capitalize(),
        book_sections=facts.get("From", ("",))[0],
        parts=parts,
        activities=activities,
        guesses=right,
        predict_at=facts.get("Predict at", ("", 1)),
        held=_held(facts.get("Hold back"), "predict" in parts),
        headings=headings,
        precompute=_yes_or_no(*facts.get("Precompute", ("no", 1))),
        tight_placeholders=tight,
    )


def _require_no_typo(name: str, heading: str, line: int) -> None:
    """A misspelt section of ours would quietly become one of the author's own."""
    if not name:
        raise Problem("this section has no heading", "Write one after the ##.", line=line)
    if close := get_close_matches(name, SECTIONS, 1, LIKE_A_SECTION):
        remedy = f"Did you mean '{close[0].capitalize()}'? A heading of your own must differ more."
        raise Problem(f"unknown section '{heading}'", remedy, line=line)


def _yes_or_no(text: str, line: int) -> bool:
    if text.lower() not in ("yes", "no"):
        raise Problem(f"'{text}' is neither yes nor no", "Write '- Precompute: yes'.", line=line)
    return text.lower() == "yes"


def _held(fact: tuple[str, int] | None, predicts: bool) -> tuple[str, ...]:
    if not fact:
        return HELD if predicts else ()
    text, line = fact
    if not predicts:
        raise Problem("nothing is held back without a prediction", "Add '## Predict'.", line=line)
    names = [name for name in re.findall(r"\w+", text.lower()) if name != "and"]
    for name in names:
        if name not in (*HELD, "nothing"):
            raise Problem(f"cannot hold back '{name}'", suggest(name, HELD), line=line)
    return tuple(name for name in HELD if name in names)


def _opens_section(token: Token) -> bool:
    return token.type == "heading_open" and token.tag in ("h1", "h2")


def _facts(tokens: list[Token]) -> dict[str, tuple[str, int]]:
    names = {name.lower(): name for name in FACTS}
    facts = {}
    for token in items(tokens, "- ID: C01-D01"):
        key, _, value = (text.strip() for text in token.content.partition(":"))
        line = token.meta["line"]
        if key.lower() not in names:
            raise Problem(
                f"unknown item '{key}' in the list under the title", suggest(key, FACTS), line=line
            )
        if names[key.lower()] in facts:
            raise Problem(f"'{key}' is given twice", "Keep one.", line=line)
        facts[names[key.lower()]] = " ".join(value.split()), line
    identifier, line = facts.get("ID", ("", 1))
    if not re.fullmatch(r"\w[\w.-]*", identifier):
        remedy = "Put a line like '- ID: C01-D01' under the title: letters, digits and hyphens."
        raise Problem("the slide has no usable ID", remedy, line=line)
    kind, line = facts.get("Kind", (KINDS[0], 1))
    if kind.capitalize() not in KINDS:
        raise Problem(f"unknown kind '{kind}'", suggest(kind, KINDS), line=line)
    return facts


def _part(name: str, tokens: list[Token], line: int) -> Part:
    compiler = markdown.Compiler()
    if name in LISTS:
        # A readout's label may hold a colon of its own, and so may a symbol's meaning.
        colon = -1 if name == "readouts" else 0
        pairs = [split_at_colon(item, colon) for item in items(tokens, "- Label: value")]
        html = "".join(
            f"<div><dt>{compiler.inline(label)}</dt><dd>{compiler.inline(value)}</dd></div>"
            for label, value in pairs
        )
    else:
        html = compiler.blocks(tokens)
    part = compiler.part(html, line)
    check_syntax(part)
    return part
