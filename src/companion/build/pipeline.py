"""`companion build`: read, prove, and only then write. What is unchanged comes from the cache."""

import json
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from companion.book import files
from companion.book.colours import as_css
from companion.book.load import Book, Memory
from companion.build.inputs import read_inputs
from companion.build.proving import Proofs
from companion.build.stamps import manuscripts
from companion.cache import book_slot, digest, keep, latest
from companion.output import owned_files, publish
from companion.resources import generator_key
from companion.site.assets import Files
from companion.site.licences import licences
from companion.site.pages import Section, Site


def recall(root: Path) -> Memory:
    return latest(book_slot(root, "memory"), generator_key(), Memory)


def build(root: Path, out: Path) -> tuple[int, list[str]]:
    """Returns the number of illustrations, and any warnings."""
    owned_files(out)
    memory = recall(root)
    before = memory.entries
    book, theme, runtime, assets = read_inputs(root, memory)
    if memory.entries != before:
        keep(book_slot(root, "memory"), generator_key(), memory)
    proofs = Proofs(runtime)
    proofs.prove(book)

    site = Site(root, book, theme, assets, proofs.rendered)
    context = digest(generator_key(), theme.key, assets.build, repr(book.config))
    written, warnings = dict(assets.files), list[str]()
    if book.config.manuscripts:
        key = digest(context, *_what_is_checked(root, book))
        site.checked, pages, warnings = latest(
            book_slot(root, "/checked"), key, partial(_check, root, site)
        )
        written |= pages
    for name, section in site.sections():
        ids = [entry.document.id for entry in section.entries]
        statuses = [(each["path"], [each["statuses"][i] for i in ids]) for each in site.checked]
        keys = (entry.key for entry in section.entries)
        key = digest(context, section.subject, json.dumps(statuses), *keys)
        written |= latest(book_slot(root, f"/{name}/"), key, partial(_write, section))
    text = latest(book_slot(root, "licences"), context, partial(licences, runtime.wheels))
    missing = {"book": book.config, "colours": as_css(book.config.colours)}
    written["404.html"] = theme.render("404.html", missing)
    publish(out, written | {"licences.txt": text.encode()})
    return len(book.entries), warnings


def _write(section: Section) -> Files:
    return {path: data for write in section.pages.values() for path, data in write().items()}


def _check(root: Path, site: Site) -> tuple[list[Any], Files, list[str]]:
    from companion.site.checked import check_editions, write_checked

    warnings: list[str] = []
    pages = check_editions(root, site.book, warnings)
    site.checked = [page.summary(site.book) for page in pages]
    return site.checked, write_checked(site, pages), warnings


def _what_is_checked(root: Path, book: Book) -> list[str]:
    """Of an illustration's prose, the check reads only the title and the readouts."""
    paths = manuscripts(root, book.config)
    paths += [path for path in (root / "chapters").rglob("*") if path.name.lower() == "claims.txt"]
    found = [f"{path} {files.fingerprint(path.parent, path.name)}" for path in sorted(paths)]
    for entry in book.entries:
        code = {
            name: mark for name, mark in entry.reads.items() if name != entry.bundle["markdown"]
        }
        document = entry.document
        readouts = document.parts.get("readouts", {"template": ""})["template"]
        found.append(json.dumps([entry.path, document.id, document.title, readouts, code]))
    return [*found, str(shutil.which("pandoc"))]
