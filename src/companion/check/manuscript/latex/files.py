"""The commands that read another file, and those that begin and end a document."""

import re
from functools import partial
from pathlib import Path

from companion.check.manuscript.latex.engine import Engine, Primitive
from companion.check.manuscript.latex.tokens import CODE, LINE, PAR, Lexeme, caption_among, is_plain
from companion.check.manuscript.latex.typesetter import Sort
from companion.check.manuscript.text import Place

# Files of TeX's own distribution that books name in \input. None holds a book's text.
_SUPPLIED = re.compile(
    r".*\.(?:sty|cls|clo|def|cfg|fd|ldf|code\.tex|aux|toc|ind)"
    r"|(?:xy|xypic|epsf|psfig|pictex|(?:pre|post)pictex|amssym|glyphtounicode|pstricks|pst-\w+"
    r"|tikz|eplain|miniltx|supp-pdf|insbox|binhex|random|pdfcolor|ushyphex|cyracc)(?:\.tex)?"
)
_DRAWINGS = (".pgf", ".tikz", ".pdf_tex", ".pdf_t", ".pstex_t", ".eps_tex", ".eepic")


def read_file(engine: Engine, path: Path, at: Lexeme) -> None:
    was_seen, documents = engine.page.seen, engine.documents
    with engine.sources.lines(path, at) as lines:
        engine.within(lines, at, engine.read)
    if documents and engine.documents:  # whatever preamble the file had is over
        engine.page.seen = was_seen


def _include(engine: Engine, name: str, at: Lexeme) -> None:
    name = name.strip('"')
    path = engine.sources.find(name, (".tex", ""))
    if path and path.suffix in _DRAWINGS:
        _lines_of(engine, path, at, "a drawing")
    elif path:
        read_file(engine, path, at)
    elif not _SUPPLIED.fullmatch(name):
        _missing(engine, at)


def _missing(engine: Engine, at: Lexeme) -> None:
    engine.page.leave_unread("", at[1], "a missing file")
    engine.page.add(Sort.DOUBT, "", at[1])


def _lines_of(engine: Engine, path: Path, at: Lexeme, reason: str) -> None:
    for number, line in enumerate(engine.sources.text(path, at).split("\n"), start=1):
        if line and engine.page.seen:
            engine.page.leave_unread(line, Place(str(path), number), reason)


def _file_name(engine: Engine) -> str:
    stream = engine.stream
    if stream.peek() == "{":
        return engine.name()
    name = ""
    while atom := stream.atom(past_spaces=not name):
        if is_plain(atom[0]) and atom[0] != " ":
            name += atom[0]
        elif not engine.expand(atom):
            stream.push([atom] * (atom[0] != " "))
            break
    return name


def _open_in(engine: Engine, token: Lexeme) -> None:
    """What a macro would take from the file line by line is read whole, and once."""
    engine.stream.accept("=")
    name = _file_name(engine)
    if engine.page.seen and ("openin", name) not in engine.done:
        engine.done.add(("openin", name))
        _include(engine, name, token)


def _import(engine: Engine, token: Lexeme, is_relative: bool) -> None:
    sources = engine.sources
    engine.stream.accept("*")
    base = sources.imported[-1] if is_relative and sources.imported else sources.root
    sources.imported.append(base / engine.name())
    _include(engine, engine.name(), token)
    sources.imported.pop()


def _subfile(engine: Engine, token: Lexeme) -> None:
    name, sources = Path(engine.name()), engine.sources
    sources.imported.append([sources.root, *sources.imported][-1] / name.parent)
    engine.page.end_paragraph()
    _include(engine, name.name, token)
    sources.imported.pop()


def _if_file_exists(engine: Engine, token: Lexeme, reads: bool) -> None:
    path = engine.sources.find(engine.name(), (".tex", ""))
    present, absent = engine.stream.argument(), engine.stream.argument()
    if path and reads:
        engine.within([present], token, engine.read)
        read_file(engine, path, token)
    else:
        engine.stream.push(present if path else absent)


def _listing(engine: Engine, token: Lexeme, environment: str) -> None:
    engine.stream.accept("*")
    options = engine.spelled(engine.stream.optional() or [])
    if environment == "minted":
        engine.stream.argument()
    path = engine.sources.find(engine.name(), ("", ".tex"))
    engine.run(caption_among(options, token[1]))
    if not path:
        _missing(engine, token)
    elif "language" in options or engine.sources.verbatim[environment] == CODE:
        _lines_of(engine, path, token, "code")
    else:
        lines = enumerate(engine.sources.text(path, token).split("\n"), start=1)
        shown = [(LINE + line, Place(str(path), number)) for number, line in lines]
        engine.stream.push([(PAR, token[1]), *shown, (PAR, token[1])])


def _load(engine: Engine, token: Lexeme, ending: str) -> None:
    """A package or class that the book's folder lacks is taken to be one of TeX's own."""
    engine.stream.optional()
    names = [name.strip() for name in engine.name().split(",")]
    engine.stream.optional()
    was_seen, engine.page.seen = engine.page.seen, False
    for name in names:
        is_new = (ending, name) not in engine.done
        engine.done.add((ending, name))
        path = engine.sources.find_package(name + ending) if is_new else None
        if path and not engine.attempt(partial(read_file, engine, path, token)):
            engine.page.leave_unread("", token[1], "a package that could not be followed")
    engine.page.seen = was_seen


def _document_class(engine: Engine, token: Lexeme) -> None:
    engine.page.end_paragraph()
    engine.page.seen = False
    _load(engine, token, ".cls")


def _begin_document(engine: Engine, _: Lexeme) -> None:
    engine.scopes.close("document")  # as in LaTeX, it is no group
    engine.documents += 1
    engine.page.seen = True


def _end_document(engine: Engine, _: Lexeme) -> None:
    if not engine.guessing and engine.documents:
        engine.documents -= 1
        engine.stream.close()
        engine.stream.pending.clear()


def _end_input(engine: Engine, _: Lexeme) -> None:
    if not engine.guessing:
        engine.stream.close()


COMMANDS = {
    "input @input @@input": Primitive(lambda engine, at: _include(engine, _file_name(engine), at)),
    "@openin": Primitive(_open_in),
    "subfile subfileinclude includestandalone": Primitive(_subfile),
    "import inputfrom includefrom": Primitive(partial(_import, is_relative=False)),
    "subimport subinputfrom subincludefrom": Primitive(partial(_import, is_relative=True)),
    "InputIfFileExists": Primitive(partial(_if_file_exists, reads=True)),
    "IfFileExists": Primitive(partial(_if_file_exists, reads=False)),
    "verbatiminput VerbatimInput": Primitive(partial(_listing, environment="verbatim")),
    "lstinputlisting": Primitive(partial(_listing, environment="lstlisting")),
    "inputminted": Primitive(partial(_listing, environment="minted")),
    "usepackage RequirePackage RequirePackageWithOptions": Primitive(partial(_load, ending=".sty")),
    "LoadClass LoadClassWithOptions": Primitive(partial(_load, ending=".cls")),
    "documentclass documentstyle": Primitive(_document_class),
    "document": Primitive(_begin_document),
    "enddocument": Primitive(_end_document),
    "endinput": Primitive(_end_input),
}
