"""Writes a page from its plan."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from companion.book.colours import as_css
from companion.book.config import Config
from companion.book.entry import Entry
from companion.book.load import Chapter, Lab
from companion.book.markup import plain_text
from companion.book.references import Link
from companion.book.sharing import require_shared_controls_agree
from companion.cache import digest
from companion.core.controls import read_state
from companion.core.problems import Problem
from companion.site.assets import (
    SERVICE_WORKER,
    Files,
    RuntimeAssets,
    StaticAssets,
    integrity,
    named_by_content,
)
from companion.site.notebook import notebook
from companion.site.page import Page
from companion.site.plan import CLOSING, HANDOUT, THUMBNAILS, PagePlan, has_closing
from companion.site.rendered import Rendered
from companion.site.sheets import join_sheets
from companion.site.theme import Theme

Context = dict[str, Any]
NEEDS = "offline/(not yet known)"  # the list names the joined sheets, so it follows the page


@dataclass(frozen=True)
class Common:
    """What all pages have in common."""

    config: Config
    theme: Theme
    static: StaticAssets
    python: RuntimeAssets


def write_page(
    common: Common,
    plan: PagePlan,
    shown: Mapping[str, tuple[Rendered, list[str]]],
    checked: list[Context],
    preview: str,
) -> Files:
    """`shown` has each illustration that the plan needs, with its late packs."""
    pages = {entry.path: Page(entry, *shown[entry.path]) for entry in plan.needs}
    own = [pages[entry.path] for entry in plan.entries]
    _require_settings(plan.links, pages)
    if plan.kind == "notebook":
        return {plan.path: notebook(own[0].entry, own[0].rendered, common.config.colours)}

    context: Context = {"checked": checked, "preview": preview}
    # The page shows those that are `live`, and stores for offline use all that the `whole` need.
    live, whole, kept = list[Page](), list[Page](), [""]
    if plan.chapter:
        context |= {"chapter": plan.chapter.config, "has_closing": has_closing(plan.chapter)}
    if plan.kind == "home":
        context["contents"] = [(c, [pages[path] for path in paths]) for c, paths in plan.contents]
        context["labs"] = [_lab(lab, lab.entries[-THUMBNAILS:], pages) for lab in plan.labs]
        live = [page for page in own if not (page.heavy or page.entry.is_lab_part)][:1]
        whole = [page for page in live if not page.precomputed]
    elif plan.kind == "lab":
        require_shared_controls_agree(page.rendered.shared for page in own)
        context |= {"lab": _lab(plan.labs[0], plan.entries, pages), "stored": "lab"}
        live, whole, kept = own, own, ["", quote(f"{plan.labs[0].path}/")]
    elif plan.chapter and plan.kind in ("slide", "embed"):
        entries = plan.chapter.entries
        index = [entry.path for entry in entries].index(own[0].path)
        context |= {"pages": entries, "page": own[0], "index": index}
        live, whole, kept = own, own, _kept_with(own[0].entry, plan.chapter, common.python)
        context["stored"] = "chapter" if all(e.address in kept for e in entries) else "some"
    else:
        context |= {"pages": own, "essay": plan.essay}
        live = [pages[path] for path in plan.essay.after] if plan.essay else []
        whole = [page for page in own if plan.kind == "closing" and not page.precomputed]

    files = plan.images | {page.frames: page.rendered.frames for page in live}
    for page in whole:
        files |= page.rendered.pieces
    hashes = {path: integrity(path, data) for path, data in files.items()}
    if running := [page for page in whole if not page.precomputed]:
        # A slide's packages are stored only by those who open it.
        packs = {pack for page in running if live or not page.heavy for pack in page.packs}
        hashes |= common.python.needed_for(packs)
    return write(common, plan.path, f"{plan.kind}.html", context | {"live": live}, hashes, kept)


def write_stand_ins(common: Common) -> Files:
    """For a page that is missing; and, within the service worker, for one that is out of reach."""
    context = {"book": common.config, "colours": as_css(common.config.colours)}
    offline = json.dumps(common.theme.render("offline.html", context).decode()).encode()
    worker = common.theme.static[SERVICE_WORKER].replace(b'"templates/offline.html"', offline)
    return {"404.html": common.theme.render("404.html", context), SERVICE_WORKER: worker}


def _lab(lab: Lab, entries: list[Entry], pages: Mapping[str, Page]) -> Context:
    summary = plain_text(lab.essay.opening.partition("</p>")[0])
    parts = [pages[entry.path] for entry in entries]
    return vars(lab.essay) | {"path": lab.path, "summary": summary, "pages": parts}


def _kept_with(entry: Entry, chapter: Chapter, python: RuntimeAssets) -> list[str]:
    """The pages that are stored for offline reading along with a slide.

    None brings a large download that this slide did without.
    """
    folder = quote(f"{chapter.config.folder}/")
    kept = [folder, f"{folder}{HANDOUT}/", entry.address]
    if entry.precomputed:
        return kept if python.paths else ["", *kept]
    heavy = {module for package in python.packages.values() for module in package["modules"]}
    light = [e for e in chapter.entries if not e.precomputed and heavy.isdisjoint(e.imports)]
    return list(dict.fromkeys(["", *kept, f"{folder}{CLOSING}/", *(e.address for e in light)]))


def _require_settings(links: Iterable[Link], pages: Mapping[str, Page]) -> None:
    for folder, setting, file, line in links:
        try:
            read_state(pages[folder].controls if folder in pages else {}, setting)
        except Problem as problem:
            cause = f"in this link, {problem.cause}"
            raise Problem(cause, problem.remedy, file=file, line=line) from None


def write(
    common: Common,
    path: str,
    template: str,
    context: Context,
    hashes: Mapping[str, str] | None = None,
    kept: Sequence[str] = ("",),
) -> Files:
    """The page, and the list of what it needs offline: files with these `hashes`, and `kept`."""
    static, python = common.static, common.python
    root = "../" * path.count("/") or "./"
    context = context | {
        "book": common.config,
        "root": root,
        "static": root + static.folder,
        "own_styles": static.has_own_styles,
        "runtime": python.for_page(root),
        "megabytes": python.megabytes,
        "build": digest(static.folder, python.paths),
        "needs": NEEDS,
        "CLOSING": CLOSING,
        "HANDOUT": HANDOUT,
    }
    html = common.theme.render(template, context)
    html, joined = join_sheets(html, root + static.folder, static.sheets)
    sheets = {f"{static.folder}/{name}": data for name, data in joined.items()}
    needed = static.hashes | {name: integrity(name, data) for name, data in sheets.items()}
    files = {quote(name): value for name, value in {**needed, **(hashes or {})}.items()}
    needs = json.dumps({"pages": kept, "files": files}).encode()
    listed = named_by_content("offline", "needs.json", needs)
    return sheets | {listed: needs, path: html.replace(NEEDS.encode(), listed.encode())}
