"""The commands that define a macro or an environment."""

import re
from collections.abc import Callable
from dataclasses import replace

from companion.check.manuscript.latex.engine import Engine, Meaning, Primitive
from companion.check.manuscript.latex.macros import (
    Macro,
    Parameter,
    from_pattern,
    from_signature,
    standard_macro,
    texts,
)
from companion.check.manuscript.latex.standard import STRUCTURAL
from companion.check.manuscript.latex.tokens import (
    HIDDEN,
    LINE,
    PAR,
    Lexeme,
    is_typed_there,
    typed,
)

_OPENS_VERBATIM = re.compile(r"\\(?:(comment)|[vV]erbatim|VerbatimEnvironment|lstlisting) ")


def define(engine: Engine, name: str, meaning: Meaning, is_global: bool = False) -> None:
    """What is known of a standard command is worth more than a definition by TeX's internals."""
    standard, old = engine.standard.get(name), engine.meanings.get(name)
    if name[:1] != "\\" or name[1:] in STRUCTURAL or (standard and "@" in name):
        return
    if standard and (isinstance(meaning, str) or _uses_internals(meaning)):
        return
    if engine.guessing and old != meaning:
        meaning, is_global = _either(old, meaning), True
    engine.scopes.define(name, meaning, is_global)


def _uses_internals(meaning: Meaning) -> bool:
    return isinstance(meaning, Macro) and any(t[0] == "\\" and "@" in t for t in meaning.body)


def _either(old: Meaning | None, new: Meaning) -> Meaning:
    """Of two definitions that may be in force, the one that shows more."""
    if not (isinstance(old, Macro) and isinstance(new, Macro)):
        return new
    kept = max(new, old, key=lambda macro: (macro.arguments_shown, bool(macro.body)))
    if not kept.parameters and any(text[-1].isdigit() for text in old.body + new.body):
        return replace(kept, body=("\\@doubt", *kept.body, "\\@doubt"))
    return kept


def _macro(
    engine: Engine, at: Lexeme, parameters: tuple[Parameter, ...], body: list[Lexeme]
) -> Macro:
    """Where a macro stores its argument in another, the argument keeps its place."""
    if is_typed_there(at) or not engine.page.seen:
        is_indirect = not is_typed_there(at) or at[1].file.endswith((".sty", ".cls"))
        return Macro(parameters, texts(body), is_indirect=is_indirect)
    origins = {index: token[1] for index, token in enumerate(body) if is_typed_there(token)}
    macro = Macro(parameters, texts(body), is_indirect=True, origins=origins)
    if origins:
        engine.stored[id(macro)] = macro
    return macro


def _command_name(engine: Engine) -> str:
    engine.stream.accept("*")
    tokens = [each for each in engine.stream.argument() if not each[0].isspace()]
    if tokens and tokens[0][0] == "\\csname":
        return "\\" + engine.spelled(tokens[1:-1])
    return tokens[0][0] if tokens else ""


def _parameters(engine: Engine, by_signature: bool) -> tuple[Parameter, ...]:
    stream = engine.stream
    if by_signature:
        return from_signature(stream.argument())
    count, default = typed(stream.optional() or []).strip(), stream.optional()
    first = [] if default is None else [Parameter("o", default=texts(default))]
    total = int(count) if re.fullmatch("[0-9]", count) else 0
    return (*first, *[Parameter("m")] * (total - len(first)))


def _new_command(engine: Engine, token: Lexeme) -> None:
    name = _command_name(engine)
    parameters = _parameters(engine, "Document" in token[0])
    macro = _macro(engine, token, parameters, engine.stream.argument())
    command, is_known = token[0].lower(), name in engine.meanings
    restyles_a_package = "renew" in command and not is_known and _uses_internals(macro)
    if not restyles_a_package and not ("provide" in command and is_known):
        define(engine, name, macro)


def _new_environment(engine: Engine, token: Lexeme) -> None:
    engine.stream.accept("*")
    name, parameters = engine.name() or "?", _parameters(engine, "Document" in token[0])
    begin, end = engine.stream.argument(), engine.stream.argument()
    if opened := _OPENS_VERBATIM.search(typed(begin)):
        is_certain = not engine.guessing and "\\if" not in typed(begin)
        if is_certain if opened[1] else "VerbatimOut" not in typed(begin):
            engine.sources.verbatim[name] = HIDDEN if opened[1] else LINE
        return
    if engine.sources.verbatim.get(name) == HIDDEN:
        del engine.sources.verbatim[name]
    if parameters and parameters[-1].kind == "b":
        _around_body(engine, name, parameters[:-1], texts(begin + end), f"#{len(parameters)}")
        return
    define(engine, f"\\{name}", _macro(engine, token, parameters, begin))
    if engine.meanings.get(f"\\{name}") is not engine.standard.get(f"\\{name}"):
        # Only \NewDocumentEnvironment passes arguments to the end, which is defined at each use.
        if any(text[0] == "#" for text, _ in end) and "Document" in token[0]:
            ending = ("\\def", f"\\end{name}", "{", *texts(end), "}")
            define(engine, f"\\{name}", Macro(parameters, ending + texts(begin)))
        define(engine, f"\\end{name}", _macro(engine, token, (), end))


def _new_environ(engine: Engine, _: Lexeme) -> None:
    name, parameters = engine.name() or "?", _parameters(engine, by_signature=False)
    body = texts(engine.stream.argument() + (engine.stream.optional() or []))
    _around_body(engine, name, parameters, body, "\\BODY")


def _around_body(
    engine: Engine, name: str, parameters: tuple[Parameter, ...], body: tuple[str, ...], slot: str
) -> None:
    """An environment that takes its content as its last argument."""
    content = Parameter("u", ("\\end", "{", *name, "}"))
    body = tuple(f"#{len(parameters) + 1}" if text == slot else text for text in body)
    define(engine, f"\\{name}", Macro((*parameters, content), (*body, "\\end", "{", name, "}")))
    define(engine, f"\\end{name}", Macro((), ()))


def _def(engine: Engine, token: Lexeme, is_global: bool = False) -> None:
    stream = engine.stream
    name, pattern = stream.atom(), stream.delimited(["{"])
    if pattern and PAR in texts(pattern) and "#1" not in texts(pattern):  # it has no body
        stream.push(pattern)
    elif name and pattern is not None:
        body = stream.argument()
        body = engine.expanded(body) if token[0].endswith(("edef", "xdef")) else body
        macro = _macro(engine, token, from_pattern(texts(pattern)), body)
        define(engine, name[0], macro, is_global or token[0].endswith(("gdef", "xdef")))


def _let(engine: Engine, _: Lexeme, is_global: bool = False) -> None:
    name = _command_name(engine)
    engine.stream.accept("=")
    if other := engine.stream.atom():
        unknown = other[0] if other[0][0] == "\\" else Macro((), (other[0],))
        define(engine, name, engine.meanings.get(other[0], unknown), is_global)


def _global(engine: Engine, _: Lexeme) -> None:
    ahead = engine.stream.peek()
    if ahead in ("\\def", "\\edef", "\\let") and (token := engine.stream.atom()):
        (_let if ahead == "\\let" else _def)(engine, token, is_global=True)


def _new_theorem(engine: Engine, _: Lexeme) -> None:
    stream = engine.stream
    stream.accept("*")
    name, _counter, title, _within = (
        engine.name(),
        stream.optional(),
        stream.argument(),
        stream.optional(),
    )
    opening = standard_macro("o", r"\IfValueT{#1}{ (#1)}. ")
    define(engine, f"\\{name}", Macro(opening.parameters, ("\\par", *texts(title), *opening.body)))
    define(engine, f"\\end{name}", Macro((), ("\\par",)))


_DEFINERS: dict[str, Callable[[Engine, Lexeme], None]] = {
    "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd "
    "NewDocumentCommand RenewDocumentCommand ProvideDocumentCommand DeclareDocumentCommand "
    "NewExpandableDocumentCommand": _new_command,
    "newenvironment renewenvironment NewDocumentEnvironment RenewDocumentEnvironment "
    "DeclareDocumentEnvironment": _new_environment,
    "NewEnviron RenewEnviron": _new_environ,
    "def gdef edef xdef protected@edef protected@xdef": _def,
    "let": _let,
    "global": _global,
    "newtheorem": _new_theorem,
}
COMMANDS = {names: Primitive(run, anywhere=True) for names, run in _DEFINERS.items()}
