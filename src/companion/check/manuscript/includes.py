"""Every file that reading a LaTeX manuscript may open. pandoc does not say which it did."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from companion.check.manuscript.limits import MAX_TEXT_BYTES
from companion.reads import note_read, note_unknown

ENDINGS = ("", ".tex", ".sty", ".cls")
_COMMENT = re.compile(r"(?<!\\)%.*")
_LOADS = re.compile(
    r"\\(?:input|include|subfile|usepackage|RequirePackage|documentclass|LoadClass"
    r"|lstinputlisting|verbatiminput|(?P<two>(?:sub)?import|inputminted))(?![a-zA-Z@])\*?"
    r"\s*(?:\[[^\]]*\]\s*)?(?:\{(?P<first>[^}]*)\}|(?P<bare>[^\s{}]*))"
    r"(?(two)\s*\{(?P<second>[^}]*)\})"
)


def note_includes(manuscript: Path) -> None:
    """Also those that are not there, since adding one changes the text."""
    top = manuscript.parent
    searched = [top / folder for folder in os.environ.get("TEXINPUTS", "").split(os.pathsep)]
    files, seen = [manuscript], {manuscript.resolve()}
    is_uncertain = False
    for file in files:
        for name in _names(_COMMENT.sub("", file.read_text("utf-8", errors="replace"))):
            if not name or re.search(r"[\\#]", name):  # a macro decides which file it is
                is_uncertain = True
                continue
            for folder in dict.fromkeys([top, file.parent, *searched]):
                for path in (folder / f"{name}{ending}" for ending in ENDINGS):
                    note_read(path)
                    is_text = os.path.isfile(path) and path.stat().st_size <= MAX_TEXT_BYTES  # noqa: PTH113
                    if is_text and path.resolve() not in seen:
                        seen.add(path.resolve())
                        files.append(path)
    if is_uncertain:
        note_unknown()
        for path in top.rglob("*.tex"):  # the likeliest, for `serve` to watch
            note_read(path)


def _names(source: str) -> Iterator[str]:
    for found in _LOADS.finditer(source):
        first = found["first"] or found["bare"] or ""
        second = found["second"]
        names = [second, f"{first}/{second}"] if second else first.split(",")
        yield from (name.strip().strip('"') for name in names)
