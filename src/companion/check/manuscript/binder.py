"""Reads the files of a book into one text, each by the reader of its format."""

from importlib import import_module
from pathlib import Path

from companion.check.manuscript import outline
from companion.check.manuscript.limits import MAX_DEPTH, MAX_FILE_BYTES, megabytes
from companion.check.manuscript.text import Place, Writer
from companion.core.problems import Problem
from companion.reads import note_read

MAX_FILES = 10_000
READERS = {
    **dict.fromkeys((".txt", ".text"), "plain"),
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".tex", ".latex"), "latex"),
    ".ipynb": "notebook",
    ".epub": "epub",
    ".docx": "docx",
    ".pdf": "pdf",
}


class Binder:
    def __init__(self, root: Path) -> None:
        self._folder = root if root.is_dir() else root.parent
        self._reading: list[Path] = []
        self._seen: set[Path] = set()
        self._count = 0

    def read(self, path: Path) -> Writer:
        writer = Writer(str(path))
        note_read(path)
        self._count += 1
        self._seen.add(path.resolve())
        self._reading.append(path.resolve())
        try:
            self._read(path, writer)
        except Problem as problem:
            problem.file = problem.file or str(path)
            raise
        except OSError as error:
            cause, file = error.strerror or str(error), str(error.filename or path)
            raise Problem(cause, "Check the file.", file=file) from None
        self._reading.pop()
        return writer

    def _read(self, path: Path, writer: Writer) -> None:
        if path.is_dir():
            for file in outline.roots(path, READERS):
                if file.resolve() not in self._seen:
                    self._add(file, writer)
        elif path.name in outline.OUTLINES and (entries := outline.entries(path)):
            for name, place in entries:
                writer.append(self.include(name, place, again=False))
        elif path.stat().st_size > MAX_FILE_BYTES:
            raise Problem(f"this file is over {megabytes(MAX_FILE_BYTES)}", "Split it by chapter.")
        elif (reader := READERS.get(path.suffix.lower())) is None:
            raise Problem("this kind of file cannot be read", f"Use one of {', '.join(READERS)}.")
        else:
            extra = [self.include] if reader in ("markdown", "notebook") else []
            import_module(f"{__package__}.{reader}").read(path, writer, *extra)

    def include(self, name: str, place: Place, again: bool = True) -> Writer:
        """The text of the files that `name` stands for at `place`."""
        writer, here = Writer(place.file), Path(place.file).parent
        files = outline.files_named(name, self._folders(here)[:: -1 if name[:1] == "/" else 1])
        if not files:
            writer.leave_unread(place, "", "a missing file")
        for file in files:
            if (not again or "*" in name) and file.resolve() in self._seen:
                continue
            if file.resolve() in self._reading or len(self._reading) > MAX_DEPTH // 2:
                cause = f"{name} includes itself, or its includes are nested too deeply"
                raise Problem(cause, "Remove this line.", file=place.file, line=place.line)
            if file.suffix.lower() in READERS:
                self._add(file, writer)
            else:
                writer.leave_unread(place, "", "a file of an unknown kind")
        return writer

    def _folders(self, here: Path) -> list[Path]:
        return [here, self._folder]

    def _add(self, file: Path, writer: Writer) -> None:
        if self._count > MAX_FILES:
            raise Problem(f"this book has over {MAX_FILES:,} files", "Name a part of it.")
        writer.append(self.read(file))
        writer.end_paragraph()
