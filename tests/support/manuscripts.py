"""Small manuscripts for tests of the readers, and views of what was read."""

import re
import zipfile
from pathlib import Path

from companion.check.manuscript import read_manuscript

CONTAINER = '<container><rootfiles><rootfile full-path="a/p.opf"/></rootfiles></container>'
PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf"><manifest>
<item id="1" href="z%20one.xhtml" media-type="application/xhtml+xml"/>
<item id="2" href="b.xhtml" media-type="application/xhtml+xml"/>
</manifest><spine><itemref idref="1"/><itemref idref="2"/></spine></package>"""
EPUB = {
    "META-INF/container.xml": CONTAINER,
    "a/p.opf": PACKAGE,
    "a/b.xhtml": "<title/>\n<p>Second</p>",
    "a/z one.xhtml": "<p>First</p>",
}


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode())
    return folder


def read(path, content):
    return read_manuscript(written(path.parent, {path.name: content}) / path.name)


def shown(manuscript):
    """Its text, with ¶ between paragraphs and | between cells."""
    text = re.sub(r"\n\n+", " ¶ ", manuscript.text.strip("\n"))
    return " ".join(text.replace("\t", "|").split())


def places(manuscript):
    """Of each number, by its digits."""
    found = re.finditer(r"\d+", manuscript.text)
    return {each[0]: manuscript.place(each.start()) for each in found}


def unread(manuscript):
    return [
        (Path(each.place.file).name, each.place.line, each.text.strip(), each.reason)
        for each in manuscript.unread
    ]
