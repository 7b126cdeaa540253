"""Fenced blocks: code with its captions, lists of files, and the directives of MyST."""

import re
from collections.abc import Iterator

from companion.check.manuscript.markdown import syntax, tables
from companion.check.manuscript.markdown.inline import write_equation
from companion.check.manuscript.markdown.surroundings import Surroundings
from companion.check.manuscript.text import Place

_NAME = re.compile(r"\{? *[.=]?([\w:+#-]*)")
_PLAIN = ("", "text", "txt", "plain", "plaintext", "none", "output", "verbatim")
_DRAWINGS = ("tikz", "mermaid", "dot", "graphviz")
# In braces, any other name is that of a directive or a block that holds prose.
_PROGRAMS = re.compile(
    r"r|i?python\d?|julia|ojs|bash|sh|sql|stan|rcpp|cpp|c|js|css|scss|sas|stata|octave|webr.*"
    r"|pyodide.*|cat|embed|code|code-block|code-cell|sourcecode|literalinclude|eval-rst|raw|glue:?.*"
)
_UNSEEN = ("comment", "index", "bibliography", "tableofcontents", "contents")
_WITH_FILE = ("figure", "image", "figure-md", "only", "grid", "video", "iframe")
_OPTION = re.compile(r" *:[\w-]+:(?: |$)")
_CHILD = re.compile(r"""\bchild *[=:] *(?:c\(|\[)?((?:["' ,]*+[^\s"',]+\.\w*md\b)+)""", re.I)
_FIELD = re.compile(r" *([\w.-]+):(?: +|$)(?:[|>][+-]? *$)?")
_CAPTION = re.compile(r"(?:fig|tbl|tab|lst)[.-](?:sub)?cap|(?:sub)?title|caption|abstract")


def write_fence(page: Surroundings, info: str, body: list[str], place: Place) -> None:
    """`info` follows the opening fence, which is at `place`."""
    found = _NAME.match(info)
    name = found[1].lower() if found else ""
    flow, first = page.html.layers.flow, place.below(1)
    is_directive = bool(re.match(r"\{ *\w", info))
    if name in ("toc", "toctree"):
        for number, line in enumerate(body):
            entry = re.sub(r"^.*<(.*)>$", r"\1", line.strip())
            if entry not in ("", "self") and not _OPTION.match(line) and "://" not in entry:
                page.include(entry, first.below(number), again=False)
    elif name == "math":
        start = _options_end(body)
        write_equation(page.html, "\n".join(body[start:]), first.below(start))
    elif info == "{=html}":
        page.html.read_fragment("\n".join(body), first)
    elif name in _PLAIN:
        flow.preformatted("\n".join(body), first)
    elif name in _DRAWINGS:
        flow.leave_lines(first, "\n".join(body), "a drawing")
    elif is_directive and not _PROGRAMS.fullmatch(name):
        _write_directive(page, name, info, body, place)
    else:
        write_chunk(page, body, first)
        write_captions(page, info, place)
        _include_children(page, info, place)
    flow.end_paragraph()


def write_chunk(page: Surroundings, lines: list[str], place: Place) -> None:
    """Code, after any options that begin with #|."""
    count = next((n for n, line in enumerate(lines) if not line.startswith("#|")), len(lines))
    options = [line[2:] for line in lines[:count]]
    page.html.layers.flow.leave_lines(place.below(count), "\n".join(lines[count:]), "code")
    write_fields(page, options, place)
    write_captions(page, "\n".join(options), place)
    _include_children(page, " ".join(options), place)


def write_captions(page: Surroundings, options: str, place: Place) -> None:
    """Those written as name="words"."""
    for found in syntax.CAPTION_OPTION.finditer(options):
        below = options.count("\n", 0, found.start("value"))
        page.paragraph(_unescaped(found["value"]), place.below(below))


def write_fields(page: Surroundings, lines: list[str], place: Place) -> None:
    """The titles and captions among lines of YAML."""
    for number, key, value in _fields(lines):
        if _CAPTION.fullmatch(key):
            for item in re.finditer(r"(?:^ *- )?(\S(?:.|\n(?! *- ))*)", value, re.MULTILINE):
                at, text = (
                    place.below(number + value.count("\n", 0, item.start(1))),
                    item[1].strip(),
                )
                if text.startswith("!expr"):
                    page.html.layers.flow.leave_lines(at, text, "code")
                    continue
                if text[0] == text[-1] and text[0] in "\"'":
                    text = _unescaped(text[1:-1]) if text[0] == '"' else text[1:-1]
                page.paragraph(text, at, level=int(key == "title"))


def _fields(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """Each outermost key, with its line and its value as typed."""
    keys = [(n, found) for n, line in enumerate(lines) if (found := _FIELD.match(line))]
    keys = [(n, found) for n, found in keys if found.start(1) <= keys[0][1].start(1)]
    ends = [n for n, _ in keys[1:]] + [len(lines)]
    for (number, found), end in zip(keys, ends, strict=False):
        yield number, found[1], "\n".join(lines[number:end])[found.end() :]


def _unescaped(text: str) -> str:
    return re.sub(r"""\\([\\"'])""", r"\1", text)


def _include_children(page: Surroundings, options: str, place: Place) -> None:
    if children := _CHILD.search(options):
        for name in re.findall(r"""[^\s"',]+""", children[1]):
            page.include(name, place)


def _options_end(body: list[str]) -> int:
    if body[:1] == ["---"] and "---" in body[1:]:
        return body.index("---", 1) + 1
    return next((n for n, line in enumerate(body) if not _OPTION.match(line)), len(body))


def _write_directive(page: Surroundings, name: str, info: str, body: list[str], at: Place) -> None:
    argument, start = info.partition("}")[2].strip(), _options_end(body)
    if name in _UNSEEN:
        return
    if name == "include":
        page.include(argument, at)
    elif name not in _WITH_FILE:
        page.paragraph(argument, at)
    write_fields(page, [line.removeprefix(":") for line in body[:start]], at.below(1))
    if name == "list-table":
        tables.write_rows(page, tables.listed_rows(body[start:]), at.below(1 + start))
    elif name == "csv-table":
        tables.write_rows(page, tables.separated_rows(body), at.below(1))
    else:
        page.blocks(body[start:], at.below(1 + start))
