"""Finds typos in placeholders, also in branches that no tested setting reaches."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from jinja2 import TemplateSyntaxError, meta, nodes

from companion.core.problems import Problem, suggest
from companion.core.prose import environment, parse
from companion.core.slide import Part, Slide

TAG = re.compile(r"(\{\{.*?\}\}|\{%.*?%\})", re.DOTALL)  # in a compiled part, whose text has no {
_FIRST_SIGN = 0xF0000
_NO_SIGN = re.compile("[^\U000f0000-\U000fffff]+")
_SIGN = re.compile(" ?([\U000f0000-\U000fffff]) ?")


def without_words(part: Part) -> Part:
    """Its tags, with a sign of its own for each stretch of text, so that branches still differ."""
    pieces = TAG.split(part["template"])
    pieces[::2] = [f" {chr(_FIRST_SIGN + number)} " for number in range(len(pieces) // 2 + 1)]
    return {"template": "".join(pieces), "lines": [0] * len(part["lines"])}


def with_words(said: str, words: Sequence[str]) -> str:
    """Puts each stretch of text back in the place of its sign."""

    def stretch(sign: re.Match[str]) -> str:
        number = ord(sign[1]) - _FIRST_SIGN
        text = words[number] if number < len(words) else sign[1]
        text = text if sign[0][0] == " " else text.lstrip()  # as {{- and -}} would have
        return text if sign[0][-1] == " " else text.rstrip()

    return _SIGN.sub(stretch, said)


def outputs(said: str) -> Iterator[tuple[int, str]]:
    """What each tag printed in a part without its words, after the tag's number."""
    pieces = _SIGN.split(said)
    return zip((ord(sign) - _FIRST_SIGN for sign in pieces[1::2]), pieces[2::2], strict=True)


def branches(said: str) -> str:
    """Which stretches of text a part without its words has come to."""
    return _NO_SIGN.sub("", said)


def check_syntax(part: Part) -> None:
    try:
        tree = _tree(part["template"])
    except TemplateSyntaxError as error:
        line = part["lines"][min(error.lineno, len(part["lines"])) - 1]
        remedy = "A placeholder holds a value or a formula, then any filters: {{ x | digits(4) }}."
        raise Problem(f"in a placeholder: {error.message}", remedy, line=line) from None
    for used in tree.find_all(nodes.Filter):
        _require(part, used, "filter", used.name, environment.filters)
    for test in tree.find_all(nodes.Test):
        _require(part, test, "test", test.name, environment.tests)


def check_names(slide: Slide, others: Iterable[Part]) -> None:
    state = slide.illustration.defaults
    view = slide.view(state)
    known = slide.names(state, view)
    try:
        for part in [*slide.bundle["parts"].values(), *others]:
            tree, free = _tree(part["template"]), _free_names(part["template"])
            for name in tree.find_all(nodes.Name):
                if name.name in free:
                    _require(part, name, "value", name.name, known)
            for call in filter(_is_at, tree.find_all(nodes.Call)):
                for keyword in call.kwargs:
                    _require(part, call, "control", keyword.key, state)
            for lookup in tree.find_all(nodes.Getattr):
                owner = lookup.node
                if _is_at(owner):
                    _require(part, lookup, "value", lookup.attr, state | view.values)
                elif isinstance(owner, nodes.Name) and owner.name in slide.illustration.examples:
                    example = slide.illustration.examples[owner.name]
                    _require(part, lookup, "value", lookup.attr, example)
    except Problem as problem:
        problem.file = slide.bundle["markdown"]
        raise


@lru_cache(maxsize=256)  # an edit leaves most sections as they were
def _tree(template: str) -> nodes.Template:
    return parse(template)


@lru_cache(maxsize=256)
def _free_names(template: str) -> set[str]:
    return meta.find_undeclared_variables(_tree(template))


def _is_at(node: nodes.Node) -> bool:
    return isinstance(node, nodes.Call) and getattr(node.node, "name", None) == "at"


def _require(part: Part, node: nodes.Node, kind: str, name: str, known: Iterable[str]) -> None:
    if name not in known:
        line, remedy = part["lines"][node.lineno - 1], suggest(name, known)
        if kind == "value" and remedy.startswith("Choose"):
            remedy += "\n  For anything else, work it out in the Python and name it in View(...)."
        raise Problem(f"there is no {kind} '{name}'", remedy, line=line)
