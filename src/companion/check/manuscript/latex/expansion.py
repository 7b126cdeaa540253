"""The commands with which a macro steers its own expansion."""

from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.stream import Stream
from companion.check.manuscript.latex.tokens import INLINE, RUN, Lexeme, typed


def _expand_after(engine: Engine, _: Lexeme) -> None:
    stream, waiting = engine.stream, list[Lexeme]()
    while first := stream.atom(past_spaces=False):
        waiting.append(first)
        second = stream.next()
        if not second or second[0] != "\\expandafter":
            if second and not engine.expand(second):
                stream.pending.append(second)
            break
    stream.push(waiting)


def _cs_name(engine: Engine, token: Lexeme) -> None:
    name = engine.spelled(engine.stream.delimited(["\\endcsname"], within_paragraph=True) or [])
    engine.stream.push([(f"\\{name[:RUN] or 'relax'}", token[1])])


def _as_typed(engine: Engine, token: Lexeme) -> None:
    tokens = engine.stream.argument()
    source, place = typed(tokens), tokens[0][1] if tokens else token[1]
    engine.stream.push(
        [(INLINE + source[at : at + RUN], place) for at in range(0, len(source), RUN)]
    )


def _for_each_item(engine: Engine, token: Lexeme) -> None:
    """Of a list with commas, in the manner of etoolbox."""
    place = token[1]
    action = engine.stream.argument() if token[0] == "\\forcsvlist" else [("\\do", place)]
    items = Stream([[*engine.stream.argument(), (",", place)]], engine.budget)
    calls: list[Lexeme] = []
    while items.peek() and (first := items.atom()) and len(calls) <= engine.budget.left:
        items.push([first])
        item = items.delimited(",")
        calls += [*action, ("{", place), *item, ("}", place)] if item else []
        if item is None:
            break
    engine.stream.push(calls)


def _skip_expl3(engine: Engine, _: Lexeme) -> None:
    """Its macros are written in another syntax, and so stay unknown."""
    if not engine.page.seen:
        engine.stream.until("\\ExplSyntaxOff", "\\ExplSyntaxOff".__eq__)


COMMANDS = {
    "expandafter": Primitive(_expand_after, expands=True),
    "csname": Primitive(_cs_name, expands=True),
    "string detokenize url nolinkurl": Primitive(_as_typed, expands=True),
    "docsvlist forcsvlist": Primitive(_for_each_item, expands=True),
    "ExplSyntaxOn": Primitive(_skip_expl3),
    "relax": Primitive(lambda *_: None, anywhere=True),
}
