"""Warns of arithmetic in a slide's own prose that a reader would find wrong at some setting."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.book.entry import Entry
from companion.book.placeholders import TAG, outputs, with_words, without_words
from companion.cache import memo
from companion.check.arithmetic.face_value import slips
from companion.check.manuscript.html.reader import HtmlReader
from companion.check.manuscript.layers import Layers
from companion.check.manuscript.text import Place, Writer
from companion.core.language import Language, Locale, speaking
from companion.core.problems import Problem
from companion.core.slide import Part
from companion.core.worked.notation import WIDE_COMMA
from companion.core.worked.syntax import IN_MATHS, NAME
from companion.verify.transcript import Transcript

SPOT_CHECKS = 100
_EQUALS = re.compile('=(?!")')  # a quotation mark of the text is escaped, so this is no attribute
_PARAGRAPH_END = re.compile(r"</(?:p|li|tr|dd|h\d)>")
_COMMA_BEFORE_TAG = re.compile(r"<mo>,</mo>\Z")  # it separates no thousands
_MARK = re.compile(r'<wbr tag="(\d+)">')
_ROUNDS_BY_ITSELF = re.compile(r"\b(digits|decimals|round|int|format)\b|//|%(?!\})(?<!\{%)")
_REMEDY = (
    "If rounding is the cause, write the line as {{ worked(a + b) }}, which prints enough digits,\n"
    "  or type ≈ for =. If it is wrong on purpose, add it to false_sums in book.toml."
)


class Fault(NamedTuple):
    """`tag` counts the part's tags up to the result."""

    tag: int
    working: str
    result: str
    recomputed: str
    by_a_zero: bool


@dataclass
class _Tally:
    """One line's faults. The example is from the first setting that has one."""

    example: Fault
    first: int
    settings: set[int] = field(default_factory=set)


def arithmetic_warnings(entry: Entry, transcript: Transcript, false_sums: list[str]) -> list[str]:
    found = []
    for name, part in (entry.document.parts | entry.document.activities).items():
        fixed = name not in transcript.parts  # it has no placeholder
        said = {without_words(part)["template"]: [0]} if fixed else transcript.said(name)
        total = sum(map(len, said.values()))
        for line, tally in _tallies(part, said, false_sums, entry.bundle["locale"]).items():
            _, working, result, recomputed, _ = tally.example
            cause = f"a reader who works out {working} gets {recomputed}, not {result}"
            problem = Problem(cause, _REMEDY, file=entry.bundle["markdown"], line=line)
            if not fixed:
                share = f" (it is off at {len(tally.settings):,} of the {total:,} tried)"
                problem.setting = transcript.settings[tally.first] + share * (total > 1)
            found.append((line, str(problem)))
    return [warning for _, warning in sorted(found)]


def _tallies(
    part: Part, said: dict[str, list[int]], false_sums: list[str], locale: Locale
) -> dict[int, _Tally]:
    pieces = TAG.split(part["template"])
    words, tags = pieces[::2], pieces[1::2]
    if not any(map(_EQUALS.search, (*words, *said))):
        return {}
    words = [_marked(text, number) for number, text in enumerate(words[:-1], 1)] + words[-1:]
    # Worked lines are right by themselves, and what stands beside one spoils it at most settings.
    spread = len(said) // SPOT_CHECKS
    if spread > 1 and _only_worked_lines(words, tags, said):
        some = dict(list(said.items())[::spread])
        if not any(
            memo(_faults, list(each), false_sums, locale) for each in _paragraphs(words, some)
        ):
            return {}
    tallies: dict[int, _Tally] = {}
    for paragraphs in _paragraphs(words, said):
        # One paragraph of the source at a time, so that rewording another checks nothing again.
        for html, faults in memo(_faults, list(paragraphs), false_sums, locale).items():
            for wording in paragraphs[html]:
                for fault in faults:
                    if not fault.by_a_zero or _has_all_digits(
                        fault.result, wording, tags, locale["decimal"]
                    ):
                        line = part["lines"][fault.tag]
                        tally = tallies.setdefault(line, _Tally(fault, said[wording][0]))
                        tally.settings.update(said[wording])
    return tallies


def _only_worked_lines(words: list[str], tags: list[str], said: Iterable[str]) -> bool:
    printing = {tag for wording in said for tag, text in outputs(wording) if _EQUALS.search(text)}
    return not any(map(_EQUALS.search, words)) and all(
        tag < len(tags) and f"{NAME}(" in tags[tag].replace(IN_MATHS, NAME) for tag in printing
    )


def _marked(text: str, tag: int) -> str:
    """With the number of the tag that follows it. An equation has one place, at its start."""
    text = _COMMA_BEFORE_TAG.sub(WIDE_COMMA, text.replace("&#10;", " "))
    at = start if (start := text.rfind("<math")) > text.rfind("</math>") else len(text)
    return f'{text[:at]}<wbr tag="{tag + 1}">{text[at:]}'


def _paragraphs(words: list[str], said: dict[str, list[int]]) -> Iterator[dict[str, list[str]]]:
    """For each paragraph with an equals sign: its distinct forms, and the wordings with each."""
    groups: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for wording in said:
        tag = ""
        for html in _PARAGRAPH_END.split(with_words(wording, words)):
            if _EQUALS.search(html):
                tag = mark[0] if (mark := _MARK.search(html)) else tag
                groups[tag].setdefault(html, []).append(wording)
    yield from groups.values()


def _faults(paragraphs: list[str], false_sums: list[str], locale: Locale) -> dict[str, list[Fault]]:
    found: dict[str, list[Fault]] = defaultdict(list)
    language = Language(locale)
    for html in paragraphs:
        writer, reader, pieces = Writer(""), HtmlReader(Layers("")), ["1", *_MARK.split(html)]
        for line, piece in zip(pieces[::2], pieces[1::2], strict=True):
            reader.read_fragment(piece, Place("", int(line)))
        reader.end_file()
        reader.layers.finish(writer)
        with speaking(language):
            wrong = list(slips(writer.finish(), false_sums))
        for working, result, recomputed, by_a_zero in wrong:
            tag = result.place.line - 1
            found[html].append(Fault(tag, working.text, result.text, recomputed, by_a_zero))
    return dict(found)


def _has_all_digits(result: str, wording: str, tags: list[str], decimal: str) -> bool:
    """Did the formatter print it, so that 3.5 means 3.50? An author may round as they like."""
    digits = re.escape(result.strip("%°$€£ "))
    number = re.compile(rf"(?<![\d{decimal}]){digits}(?![{decimal}]?\d)")
    return any(
        number.search(text) and not _ROUNDS_BY_ITSELF.search(tags[tag])
        for tag, text in outputs(wording)
        if tag < len(tags)
    )
