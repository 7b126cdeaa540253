"""A manuscript's linear mathematics as HTML: powers raised, fractions built up, roots barred."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup, escape

from companion.core.reading.tokens import OVER

MAX_DEPTH = 20  # brackets within more than these stay as they are
_ATOM = re.compile(r"\d+(?:[.,\u2009\u202f]\d+)*|[^\W\d_]+|\s+|.", re.DOTALL)
_SCRIPTS = {"^": "sup", "_": "sub"}
_ROOTS = {"sqrt": "", "√": "", "∛": "3"}  # with their indices
_UNSEEN = Markup('<span class="unseen">{}</span>')  # for screen readers, and for copying
_CELL = Markup("<span>{}{}</span>")
_ROOT = Markup('<span class="root"><sup>{}</sup>{}<span>{}</span></span>')


class _Glyphs(NamedTuple):
    """`sign` is an atom's own text. A bracket has its content `inside`."""

    html: Markup
    sign: str = ""
    inside: Markup | None = None

    @property
    def is_operand(self) -> bool:
        return not self.sign or self.sign[0].isalnum()

    @property
    def bare(self) -> Markup:
        if self.inside is None:
            return self.html
        return _UNSEEN.format("(") + self.inside + _UNSEEN.format(")")


def typeset(pieces: Iterable[tuple[str, str]]) -> Markup:
    """Each piece is some text, with the class of its mark if it has one."""
    levels: list[list[_Glyphs]] = [[]]
    for atom in _atoms(pieces):
        if atom.sign in ("(", "[") and len(levels) <= MAX_DEPTH:
            levels.append([atom])
        elif atom.sign in (")", "]") and len(levels) > 1:
            opening, *terms = levels.pop()
            levels[-1].append(_bracket(opening, terms, atom))
        else:
            levels[-1].append(atom)
    html = _row([term for level in levels for term in level])
    return Markup(
        re.sub(r'<mark class="(\w+)">(?:[^<]|</mark><mark class="\1">)*', _one_mark, html)
    )


def _one_mark(run: re.Match[str]) -> str:
    return run[0].replace(f'</mark><mark class="{run[1]}">', "")


def _atoms(pieces: Iterable[tuple[str, str]]) -> Iterator[_Glyphs]:
    for text, style in pieces:
        for atom in _ATOM.findall(text):
            shown = " " if atom.isspace() else "/" if atom == OVER else atom
            marked = Markup('<mark class="{}">{}</mark>').format(style, shown)
            yield _Glyphs(marked if style else escape(shown), atom)


def _bracket(opening: _Glyphs, terms: list[_Glyphs], closing: _Glyphs) -> _Glyphs:
    signs = [term.sign for term in terms]
    if "choose" in signs[1:-1]:
        at = signs.index("choose")
        stacked = _stack("binomial", _row(terms[:at]), " choose ", _row(terms[at + 1 :]))
        return _Glyphs(stacked)
    has_words = any(sign[1:].isalpha() and sign not in _ROOTS for sign in signs)
    if ";" in signs and not has_words:
        return _Glyphs(_matrix(terms))
    inside = _row(terms)
    html = opening.html + inside + closing.html
    return _Glyphs(html, inside=inside if opening.sign == "(" else None)


def _matrix(terms: list[_Glyphs]) -> Markup:
    rows = [
        Markup().join(_CELL.format(_row(cell), _UNSEEN.format(",")) for cell in _parted(row, ","))
        for row in _parted(terms, ";")
    ]
    html = Markup().join(Markup("<span>{}</span>").format(row) for row in rows)
    return Markup('<span class="matrix">{}</span>').format(html)


def _parted(terms: list[_Glyphs], sign: str) -> list[list[_Glyphs]]:
    return [list(run) for parts, run in groupby(terms, lambda t: t.sign == sign) if not parts]


def _row(terms: list[_Glyphs]) -> Markup:
    done: list[_Glyphs] = []
    for term in _with_roots_and_scripts(terms):
        if len(done) > 1 and done[-1].sign == OVER and done[-2].is_operand and term.is_operand:
            done[-2:] = [_Glyphs(_stack("fraction", done[-2].bare, "/", term.bare))]
        else:
            done.append(term)
    return Markup().join(term.html for term in done)


def _with_roots_and_scripts(terms: list[_Glyphs]) -> list[_Glyphs]:
    """They bind tighter than a fraction's bar."""
    done: list[_Glyphs] = []
    for term in terms:
        signs = [each.sign for each in done[-2:]]
        if signs and signs[-1] in _ROOTS and term.inside is not None:
            done[-1] = _Glyphs(_ROOT.format(_ROOTS[signs[-1]], _UNSEEN.format("√"), term.bare))
        elif (
            len(signs) == 2 and signs[0] in _SCRIPTS and signs[1] in ("-", "−") and term.is_operand
        ):
            done[-3:] = [_scripted(done[-3:-2], signs[0], done[-1].html + term.html)]
        elif len(signs) == 2 and signs[1] in _SCRIPTS and term.is_operand:
            done[-2:] = [_scripted(done[-2:-1], signs[1], term.bare)]
        else:
            done.append(term)
    return done


def _scripted(base: list[_Glyphs], sign: str, script: Markup) -> _Glyphs:
    tagged = Markup("{0}<{1}>{2}</{1}>").format(_UNSEEN.format(sign), _SCRIPTS[sign], script)
    return _Glyphs(Markup().join(term.html for term in base) + tagged)


def _stack(style: str, above: Markup, between: str, below: Markup) -> Markup:
    stack = Markup('<span class="{}"><span>{}</span>{}<span>{}</span></span>')
    return stack.format(style, above, _UNSEEN.format(between), below)
