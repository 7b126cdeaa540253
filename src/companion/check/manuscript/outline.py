"""Which files make up a book, and in what order."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from companion.check.manuscript.limits import read_text
from companion.check.manuscript.text import Place
from companion.core.problems import Problem
from companion.reads import note_read

CHAPTERS = (".md", ".qmd", ".Rmd", ".rmd", ".ipynb", ".markdown")
OUTLINES = ("_quarto.yml", "_quarto.yaml", "_bookdown.yml", "_toc.yml", "myst.yml", "SUMMARY.md")
_CHAPTER = rf"(?i:{'|'.join(map(re.escape, CHAPTERS))})\b"
_YAML_ENTRY = re.compile(
    rf"""(?<![\w-])(?:root|file|glob): *["']?([^"'#\n]*[^"'#\s])"""
    rf"""|["']([^"'!\n]+{_CHAPTER})["']|(?<![^\s\[,])([^\s"'!\[,]+{_CHAPTER})"""
)
_BOOK_KEY = re.compile(r"\b(?:chapters|rmd_files|root|toc):(?! *(?:true|false))|\A\s*- file:")
_LINK = re.compile(rf"\]\(<?([^()<>#\n]+{_CHAPTER})")
_CONTENTS = re.compile(r"^ *(?:```|:::)+ *\{?toc(?:tree)?\b", re.MULTILINE)
_LATEX = (".tex", ".latex")
_LATEX_ROOT = re.compile(rb"^[^%\n]*\\documentclass(?!.*\{(?:subfiles|standalone)\})", re.MULTILINE)


def entries(outline: Path) -> list[tuple[str, Place]]:
    """The names of files, each with its place, if this file is the outline of a book."""
    if outline.name not in OUTLINES:
        return []
    pattern, names = _LINK if outline.suffix == ".md" else _YAML_ENTRY, []
    source = re.sub(r"(?m)(?:^|(?<= ))#.*|<!--(?s:.*?)-->", _line_ends, read_text(outline))
    source = re.sub(r": *[>|]-?\n *(.*)", r": \1\n", source)  # a long name is folded
    if pattern is _YAML_ENTRY and not _BOOK_KEY.search(source):
        return []
    for number, line in enumerate(source.split("\n"), start=1):
        for found in pattern.finditer(line):
            name = found[found.lastindex or 0].replace("%20", " ")
            if "://" not in name:
                names.append((name, Place(str(outline), number)))
    return names


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def files_named(name: str, folders: list[Path]) -> list[Path]:
    """A name may lack its ending, or be a pattern. The first folder that has it counts."""
    for folder in folders:
        path = Path(os.path.normpath(folder / name.lstrip("/")))
        if "*" in name:
            found = [each for each in walk(folder, CHAPTERS) if _fits(each, path)]
        else:
            spellings = [path, *(Path(f"{path}{ending}") for ending in (*CHAPTERS, ".rst"))]
            found = [each for each in spellings if _is_file(each)][:1]
        if found:
            return found
    return []


def _fits(path: Path, pattern: Path) -> bool:
    return any(
        each.absolute().match(str(pattern.absolute())) for each in (path, path.with_suffix(""))
    )


def _is_file(path: Path) -> bool:
    note_read(path)
    return os.path.isfile(path)  # noqa: PTH113  (pathlib raises if the name is too long)


def roots(folder: Path, endings: Collection[str]) -> list[Path]:
    """The files to read for a whole folder. Each may list or include others."""
    for path in (place / name for name in OUTLINES for place in (folder, folder / "src")):
        if _is_file(path) and entries(path):
            return [path]
    files = list(walk(folder, endings))
    top = [path for path in files if path.parent == folder]
    for path in top:
        if path.stem == "index" and path.suffix in CHAPTERS and _CONTENTS.search(read_text(path)):
            return [path]
    if any(path.name.lower() == "index.rmd" for path in top):  # bookdown's own rule
        return [path for path in files if path.suffix.lower() == ".rmd"]
    latex = list(filter(_is_latex_root, files))
    if len(main := [path for path in latex if path.parent == folder]) > 1:
        names = ", ".join(path.name for path in main[:5])
        raise Problem("this folder holds several LaTeX documents", f"Name one, such as {names}.")
    parts = {path for path in files if latex and path.suffix.lower() in _LATEX} - set(latex)
    return main or [path for path in files if path not in parts]


def _is_latex_root(path: Path) -> bool:
    if path.suffix.lower() not in _LATEX:
        return False
    note_read(path)
    with path.open("rb") as file:
        return bool(_LATEX_ROOT.search(file.read(100_000)))


def walk(folder: Path, endings: Collection[str]) -> Iterator[Path]:
    """In natural order. Names that begin with . or _ are those of output and of included parts."""
    note_read(folder)
    for path in sorted(folder.iterdir(), key=_natural):
        if path.name.startswith((".", "_", "~$")) or path.name == "node_modules":
            continue
        if path.is_dir() and not path.is_symlink():
            yield from walk(path, endings)
        elif path.suffix.lower() in endings:
            yield path


def _natural(path: Path) -> tuple[bool, str]:
    """An index first, and 2 before 10."""
    padded = re.sub(r"\d+", lambda found: found[0].zfill(12), path.name.lower())
    return path.stem.lower() not in ("index", "readme"), padded
