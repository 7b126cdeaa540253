"""Finds and opens the files of a book."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from companion.check.manuscript.latex.stream import Budget
from companion.check.manuscript.latex.tokens import CODE, HIDDEN, LINE, Lexeme, Lines
from companion.check.manuscript.limits import require_modest
from companion.core.problems import Problem
from companion.reads import note_read, note_unknown

_VERBATIM = {
    LINE: "verbatim verbatim* Verbatim Verbatim* BVerbatim LVerbatim spverbatim boxedverbatim "
    "alltt lstlisting Soutput",
    CODE: "minted Sinput pycode pyblock sagesilent sageblock sagecommandline luacode luacode*",
    HIDDEN: "comment filecontents filecontents* htmlonly rawhtml CCSXML",
}
_FOR_PACKAGES = re.compile("sty|cls|class|tex|pack|macro|inc|lib", re.IGNORECASE)
_COST_OF_OPENING = 100  # in tokens


class SourceFiles:
    def __init__(self, root: Path) -> None:
        self.budget = Budget()
        self.verbatim = {name: kind for kind, names in _VERBATIM.items() for name in names.split()}
        self.imported: list[Path] = []  # the folders that \import has entered
        self.open: list[Path] = []
        self.root = root.parent
        listed = os.environ.get("TEXINPUTS", "").split(os.pathsep)
        self._folders = [self.root, *(self.root / folder for folder in listed if folder)]
        self._texts: dict[Path, str] = {}
        self._size = 0

    def find(
        self, name: str, endings: Iterable[str], only_in: list[Path] | None = None
    ) -> Path | None:
        """Where TeX looks, and last beside the file that asks. Only an ordinary file will do."""
        folders = [*reversed(self.imported), *self._folders, *(p.parent for p in self.open[-1:])]
        for folder in dict.fromkeys(folders if only_in is None else only_in):
            for ending in endings:
                path = Path(os.path.normpath(folder / f"{name}{ending}"))
                is_file = os.path.isfile(path)  # noqa: PTH113  (pathlib's fails on a long name)
                size = path.stat().st_size if is_file else 0
                require_modest(size)
                # The system's endless files claim to be empty, so no empty one is ever opened.
                note_unknown() if is_file and not size else note_read(path)
                if is_file:
                    return path
        return None

    def find_package(self, name: str) -> Path | None:
        return self.find(name, [""]) or self.find(name, [""], self._subfolders)

    @cached_property
    def _subfolders(self) -> list[Path]:
        """A book's makefile often tells TeX to look for packages in one of them."""
        note_read(self.root)
        folders = (path for path in self.root.iterdir() if os.path.isdir(path))  # noqa: PTH112
        return sorted(path for path in folders if _FOR_PACKAGES.search(path.name))

    def text(self, path: Path, at: Lexeme) -> str:
        """A byte that is not UTF-8 becomes the mark of what is illegible."""
        if (key := path.resolve()) in self._texts:
            self.budget.spend(len(self._texts[key]) // 10 + _COST_OF_OPENING, at)
            return self._texts[key]
        size = path.stat().st_size
        self._size += size
        require_modest(self._size)
        text = self._texts[key] = path.read_text("utf-8-sig", errors="replace") if size else ""
        if "\0" in text:
            raise Problem("this is not UTF-8 text", "Save it as UTF-8.", file=str(path))
        self.budget.left += Budget.PER_CHARACTER * size
        return text

    @contextmanager
    def lines(self, path: Path, at: Lexeme) -> Iterator[Lines]:
        # A file may include itself once, behind a conditional.
        if self.open.count(path) > 1:
            cause = f"{path.stem} includes itself"
            raise Problem(cause, "Remove the loop.", file=at[1].file, line=at[1].line)
        self.open.append(path)
        yield Lines(str(path), self.text(path, at).removesuffix("\n"), self.verbatim)
        self.open.pop()
