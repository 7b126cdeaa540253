"""The commands that declare an environment to be verbatim, code or a comment."""

from functools import partial

from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.tokens import CODE, HIDDEN, LINE, Lexeme, typed


def _new_verbatim(engine: Engine, _: Lexeme, kind: str, arguments: int) -> None:
    name = engine.name()
    while engine.stream.optional() is not None:
        pass
    settings = "".join(typed(engine.stream.argument()) for _ in range(arguments))
    is_highlighted = "language" in settings or "commandchars" in settings
    is_code = is_highlighted or engine.sources.verbatim["lstlisting"] == CODE
    if kind != HIDDEN or not engine.guessing:
        engine.sources.verbatim[name] = CODE if kind == LINE and is_code else kind


def _include_comment(engine: Engine, _: Lexeme) -> None:
    engine.sources.verbatim.pop(engine.name(), None)


def _set_listings(engine: Engine, _: Lexeme) -> None:
    if "language" in typed(engine.stream.argument()):
        engine.sources.verbatim["lstlisting"] = CODE


COMMANDS = {
    "lstnewenvironment DefineVerbatimEnvironment": Primitive(
        partial(_new_verbatim, kind=LINE, arguments=2)
    ),
    "excludecomment excludeversion": Primitive(partial(_new_verbatim, kind=HIDDEN, arguments=0)),
    "includecomment includeversion": Primitive(_include_comment),
    "lstset": Primitive(_set_listings),
}
