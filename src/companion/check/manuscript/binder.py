"""Reads the files of a book into one text, each by the reader of its format."""

from importlib import import_module
from pathlib import Path

from companion.check.manuscript import outline
from companion.check.manuscript.limits import MAX_FILE_BYTES, megabytes
from companion.check.manuscript.text import Place, Writer
from companion.core.problems import Problem
from companion.reads import note_read

MAX_FILES, MAX_NESTING = 10_000, 12
READERS = {
    **dict.fromkeys((".txt", ".text"), "plain"),
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".html", ".htm", ".xhtml"), "html"),
    **dict.fromkeys((".tex", ".latex", ".rnw"), "latex"),
    ".ipynb": "notebook",
    ".epub": "epub",
    ".docx": "docx",
    ".pdf": "pdf",
}
UNKNOWN = (".rst", ".odt", ".doc", ".rtf", ".adoc", ".org", ".typ", ".ptx")  # yet chapters


class Binder:
    def __init__(self) -> None:
        self._reading: list[Path] = []  # the present file, after those that include it
        self._seen: set[Path] = set()
        self._count = self._size = 0

    def read(self, path: Path) -> Writer:
        writer = Writer(str(path))
        note_read(path)
        self._seen.add(path.resolve())
        self._reading.append(path)
        try:
            self._require_small(path)
            self._read(path, writer)
        except Problem as problem:
            problem.file = problem.file or str(path)
            raise
        except OSError as error:
            cause, file = error.strerror or str(error), str(error.filename or path)
            raise Problem(cause, "Check the file.", file=file) from None
        self._reading.pop()
        return writer

    def _require_small(self, path: Path) -> None:
        self._count, self._size = self._count + 1, self._size + path.stat().st_size
        if self._size > MAX_FILE_BYTES or self._count > MAX_FILES:
            cause = f"the book has over {megabytes(MAX_FILE_BYTES)} or {MAX_FILES:,} files"
            raise Problem(cause, "Split it by chapter.")

    def _read(self, path: Path, writer: Writer) -> None:
        if path.is_dir():
            for file in outline.roots(path, (*READERS, *UNKNOWN)):
                if file.resolve() not in self._seen:
                    self._add(file, writer)
        elif entries := outline.entries(path):
            for name, place in entries:
                writer.append(self._include(name, place, again=False))
        elif (reader := READERS.get(path.suffix.lower())) is None:
            raise Problem("this kind of file cannot be read", f"Use one of {', '.join(READERS)}.")
        else:
            extra = [self._include] if reader in ("markdown", "notebook") else []
            import_module(f"{__package__}.{reader}").read(path, writer, *extra)

    def _include(self, name: str, place: Place, again: bool) -> Writer:
        """The text of the files that `name` stands for at `place`."""
        writer = Writer(place.file)
        folders = [each if each.is_dir() else each.parent for each in self._reading]
        files = outline.files_named(name, folders if name.startswith("/") else folders[::-1])
        if not files:
            writer.leave_unread(place, "", "a missing file")
        for file in files:
            if not again and file.resolve() in self._seen:
                continue
            if any(map(file.samefile, self._reading)) or len(self._reading) > MAX_NESTING:
                cause = f"{name} includes itself, or includes are nested too deeply"
                raise Problem(cause, "Remove this line.", file=place.file, line=place.line)
            self._add(file, writer)
        return writer

    def _add(self, file: Path, writer: Writer) -> None:
        if file.suffix.lower() in READERS or file.name in outline.OUTLINES:
            writer.append(self.read(file))
            writer.end_paragraph()
        else:
            writer.leave_unread(Place(str(file)), "", "a file of an unknown kind")
