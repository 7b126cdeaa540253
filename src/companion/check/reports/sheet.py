"""The proof sheet: each passage in full, with its numerals coloured by class. One file."""

import re
from collections.abc import Iterator

from markupsafe import Markup

from companion.book.colours import PALETTE, as_css
from companion.check.findings import Edition, Report, Stretch
from companion.check.reports import text, wording
from companion.check.reports.typeset import typeset
from companion.core.reading.tokens import OVER
from companion.resources import STATIC, page_environment

_MARK = Markup('<mark class="{}" title="{}">{}</mark>')
_CORRECTION = Markup("<ins>{}</ins>")


def render(report: Report) -> str:
    styles = "".join((STATIC / name).read_text("utf-8") for name in ("page.css", "checked.css"))
    styles += as_css(PALETTE)
    styles = re.sub(r"@font-face \{[^}]*\}\n", "", styles)  # the fonts do not travel with it
    jinja = page_environment()
    jinja.globals.update(wording=wording, by_file=text.by_file)
    jinja.globals.update(account=_account, galley=Galley, equation=_equation)
    return jinja.get_template("proof-sheet.html").render(report=report, styles=styles)


def _account(editions: list[Edition]) -> dict[str, int]:
    return {each: count for each, count in wording.account(editions).items() if count}


def _equation(at: Stretch) -> Markup:
    return typeset([(wording.lead_in(at) + at.manuscript.text[at.start : at.end], "")])


class Galley:
    def __init__(self, edition: Edition) -> None:
        self._ledgers = edition.ledgers
        self._notes: dict[tuple[object, int], str] = {}
        self._corrections: dict[tuple[object, int], str] = {}
        for at, claim in (each for passage in edition.passages for each in passage.unclaimed):
            self._note(at, f"Try the claim: {claim}" * bool(claim))
        findings = [finding for _, finding in edition.named_findings()]
        for finding in sorted(findings, key=lambda each: each.verdict != "ok"):
            for at, recomputed, verdict in finding.numbers:
                self._note(at, f"{verdict}: recomputed {recomputed}, by {finding.subject}")
                if verdict in ("wrong", "known"):
                    last = self._ledgers[at.manuscript].within(at.start, at.end)[-1:]
                    self._corrections |= {(at.manuscript, index): recomputed for index in last}

    def _note(self, at: Stretch, note: str) -> None:
        for index in self._ledgers[at.manuscript].within(at.start, at.end):
            self._notes[at.manuscript, index] = note

    def paragraphs(self, stretch: Stretch) -> list[Markup]:
        html = Markup().join(self._pieces(stretch)).replace(OVER, "/")
        return [Markup(each) for each in re.split(r"\n\s*\n", html) if each.strip()]

    def _pieces(self, stretch: Stretch) -> Iterator[str]:
        manuscript, position, stop = stretch
        ledger = self._ledgers[manuscript]
        for index in ledger.within(position, stop):
            start, end, standing = ledger.starts[index], ledger.ends[index], ledger.standings[index]
            yield manuscript.text[position:start]
            note = self._notes.get((manuscript, index)) or wording.MEANINGS[standing]
            yield _MARK.format(standing, note, " ".join(manuscript.text[start:end].split()))
            if correction := self._corrections.get((manuscript, index)):
                yield _CORRECTION.format(correction)
            position = end
        yield manuscript.text[position:stop]
