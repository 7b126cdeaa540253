"""The commands with which a macro steers its own expansion."""

from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.tokens import INLINE, Lexeme, typed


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
    engine.stream.push([(f"\\{name or 'relax'}", token[1])])


def _as_typed(engine: Engine, token: Lexeme) -> None:
    if source := typed(engine.stream.argument()):
        engine.stream.push([(INLINE + source, token[1])])


def _skip_expl3(engine: Engine, _: Lexeme) -> None:
    """Its macros are written in another syntax, and so stay unknown."""
    if not engine.page.seen:
        engine.stream.until("\\ExplSyntaxOff", "\\ExplSyntaxOff".__eq__)


COMMANDS = {
    "expandafter": Primitive(_expand_after, expands=True),
    "csname": Primitive(_cs_name, expands=True),
    "string detokenize url nolinkurl": Primitive(_as_typed, expands=True),
    "ExplSyntaxOn": Primitive(_skip_expl3),
    "relax": Primitive(lambda *_: None, anywhere=True),
}
