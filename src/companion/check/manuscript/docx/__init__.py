"""Word files, from their XML. They have no lines or pages, so paragraphs count."""

import posixpath
from pathlib import Path
from zipfile import ZipFile

from companion.check.manuscript.docx.body import WordReader
from companion.check.manuscript.docx.properties import WordStyles
from companion.check.manuscript.docx.stream import elements
from companion.check.manuscript.limits import archive, parse_member
from companion.check.manuscript.text import Writer


def read(path: Path, writer: Writer) -> None:
    with archive(path) as package:
        main = _related(package, "").get("officeDocument", "")
        parts, styles = _related(package, main), WordStyles()
        for style in elements(package, parts["styles"], {"style"}) if "styles" in parts else ():
            styles.add(style)
        reader = WordReader(writer.name, styles)
        for element in elements(package, main, {"p", "tr", "altChunk", "oMathPara", "oMath"}):
            reader.write(element)
        for kind in ("footnote", "endnote"):
            if part := parts.get(f"{kind}s"):
                for note in elements(package, part, {kind}):
                    reader.write_note(note)
    reader.layers.finish(writer)


def _related(package: ZipFile, name: str) -> dict[str, str]:
    """The parts that one part refers to, by their kind. The package's own name is empty."""
    folder, file = posixpath.split(name)
    listing = posixpath.join(folder, "_rels", f"{file}.rels")
    if name and listing not in package.NameToInfo:
        return {}
    return {
        posixpath.basename(each.get("Type", "")): posixpath.normpath(
            posixpath.join("/", folder, each.get("Target", ""))
        ).lstrip("/")
        for each in parse_member(package, listing)
    }
