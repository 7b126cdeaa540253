"""The Jinja dialect of live prose: every value goes through the one formatter."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, StrictUndefined, Template, Undefined, nodes, pass_context
from markupsafe import Markup, escape

from companion.core.language import current_language
from companion.core.matrix import is_matrix, matrix
from companion.core.numbers import DIGITS, MINUS, printed
from companion.core.plot.shapes import MEANINGS
from companion.core.worked.notation import MathNotation, Notation
from companion.core.worked.syntax import ProseParser
from companion.core.worked.terms import Term, solved, styled, term_of

SHORT_TUPLE = 28  # characters that are kept on one line
_POWER_OF_TEN = re.compile(" × 10(?=[⁻¹²³⁴-⁹])")
_SPECIAL = re.compile("[<>&'\"]")


def text(value: object) -> str:
    if isinstance(value, Undefined):
        return str(value)  # raises, naming what is missing
    return printed(value)


@pass_context  # or Jinja would print a constant as it compiles, in the first book's language
def _output(_: object, value: object) -> str:
    return str(value) if isinstance(value, Undefined) else printed(value)


def join(items: Iterable[object], separator: str | None = None) -> str:
    shown = [text(item) for item in items]
    return current_language.get().listed(shown) if separator is None else separator.join(shown)


def series(items: Iterable[object]) -> str:
    """1, 2 and 3"""
    return current_language.get().series([text(item) for item in items])


def decimals(value: object, places: int) -> str:
    """0.50"""
    return text(value) if isinstance(value, Undefined) else printed(value, decimals=places)


def plus(terms: Iterable[object]) -> str:
    """1 + 2 − 3"""
    return join(terms, " + ").replace(f"+ {MINUS}", f"{MINUS} ") or "0"


def factor(value: object) -> str:
    """In brackets if a sign would otherwise be misread in a product or a power."""
    shown = text(value)
    return f"({shown})" if shown.startswith(MINUS) or " " in shown else shown


def counted(number: object, singular: str, plural: str = "") -> str:
    """1 place, 2 places"""
    shown = text(number)
    return f"{shown} {singular if shown == '1' else plural or singular + 's'}"


def worked(recipe: tuple[Any, ...], style: Mapping[str, Any], in_maths: bool) -> Markup:
    """What `worked(...)` compiles to. The `style` is that of the result."""
    working, result = solved(term_of(recipe))
    notation = MathNotation() if in_maths else Notation(lambda t, html: str(_span(t, Markup(html))))
    return Markup(notation.line(working, styled(result, **style)))


def worked_result(recipe: tuple[Any, ...]) -> Any:
    """What a manuscript's number is compared with, where a readout is a worked line."""

    def plain(term: Term) -> Any:
        return list(map(plain, term.parts)) if term.operation else term.number

    return plain(solved(term_of(recipe))[1])


def as_maths(value: Any, style: Mapping[str, Any]) -> Markup:
    """What any other placeholder between dollars compiles to."""
    if isinstance(value, Undefined):
        value = str(value)  # raises, naming what is missing
    digits, places, tone = style.get("digits", DIGITS), style.get("decimals"), style.get("tone", "")
    if is_matrix(value):
        rows = [[printed(entry, digits, decimals=places) for entry in row] for row in value]
        return Markup(
            matrix([[f"<mn>{_escaped(each)}</mn>" for each in row] for row in rows], tone)
        )
    shown = printed(value, digits, decimals=places)
    return Markup(f"<mn>{_span(tone, shown) if tone else _escaped(shown)}</mn>")


def _tinted(tone: str) -> Callable[[object], Markup]:
    return lambda value: _span(tone, text(value))


@lru_cache(maxsize=1024, typed=True)  # typed, since Markup and str escape differently
def _span(tone: str, content: str) -> Markup:
    unbroken = " unbroken" if content.startswith("(") and len(content) <= SHORT_TUPLE else ""
    return Markup(f'<span class="{tone}{unbroken}">{escape(content)}</span>')


def _environment() -> Environment:
    # Folding constants would slow the first frame, and speed up no other.
    jinja = Environment(undefined=StrictUndefined, autoescape=True, optimized=False)
    filters: dict[str, Callable[..., Any]] = {
        "join": join,
        "series": series,
        "plus": plus,
        "factor": factor,
        "counted": counted,
        "digits": printed,
        "decimals": decimals,
        "string": _output,
    }
    jinja.filters.update(filters | {tone: _tinted(tone) for tone in MEANINGS})
    return jinja


environment = _environment()


def parse(source: str) -> nodes.Template:
    return ProseParser(environment, source).parse()


@lru_cache(maxsize=256)  # an edit leaves most sections as they were
def compile_template(source: str, filename: str) -> Template:
    """Tracebacks through the template will carry `filename` and the template's own line."""
    tree = parse(source)
    # Jinja's own `finalize` would miss `~`, and constants such as {{ 64 * 64 }}.
    for printing in list(tree.find_all((nodes.Output, nodes.Concat))):
        printing.nodes = [  # type: ignore[attr-defined]
            node
            if isinstance(node, nodes.TemplateData)
            else nodes.Filter(node, "string", [], [], None, None, lineno=node.lineno)
            for node in printing.nodes  # type: ignore[attr-defined]
        ]
    tree.set_environment(environment)
    code = environment.compile(tree, filename=filename)
    template = Template.from_code(environment, code, dict(environment.globals))
    template.root_render_func.__globals__["escape"] = _escaped
    return template


def _escaped(value: str) -> str:
    """Most values are numbers, and the browser's MarkupSafe is slow to find nothing in them."""
    if "×" in value:  # a line must not break inside a number
        value = type(value)(_POWER_OF_TEN.sub("\xa0×\xa010", value))
    return escape(value) if _SPECIAL.search(value) and type(value) is not Markup else value


def render(templates: Mapping[str, Template], names: Mapping[str, Any]) -> dict[str, str]:
    """As `Template.render` for each, without its two copies of the names every time."""
    shared = {**environment.globals, **names}
    try:
        return {
            name: "".join(template.root_render_func(template.new_context(shared, shared=True)))
            for name, template in templates.items()
        }
    except Exception:
        environment.handle_exception()
