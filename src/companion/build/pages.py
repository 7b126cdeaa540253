"""The fifth stage: every file of the site, from what the earlier stages found."""

from collections.abc import Mapping

from companion.build.load import Inputs
from companion.cache import memo
from companion.site.assets import Files, named_by_content
from companion.site.checked import CheckedEdition
from companion.site.checked_pages import write_checked
from companion.site.licences import licences
from companion.site.pages import write_page, write_stand_ins
from companion.site.plan import HOME, PagePlan
from companion.site.rendered import Rendered
from companion.site.search import SEARCH, search_index
from companion.verify.comparison import Comparison


def pages(
    inputs: Inputs,
    plans: list[PagePlan],
    rendered: Mapping[str, Rendered],
    previews: Mapping[str, bytes],
    compared: Mapping[str, Comparison],
    editions: list[CheckedEdition],
) -> Files:
    common = inputs.common
    pictures = {
        path: named_by_content("images", "preview.png", png) for path, png in previews.items()
    }

    packs = {path: each.packs for path, each in compared.items()}
    files = common.static.files | common.python.files
    files |= {pictures[path]: png for path, png in previews.items()}
    for plan in plans:
        shown = {e.path: (rendered[e.path], packs.get(e.path, [])) for e in plan.needs}
        checked = [edition.statuses_of(plan.entries) for edition in editions]
        files |= memo(write_page, common, plan, shown, checked, pictures.get(plan.path, ""))
        files |= plan.images
    for each in rendered.values():
        files |= {each.frames_path: each.frames} | each.pieces
    if HOME in pictures:  # the whole site, and no draft
        files |= memo(write_checked, common, editions, pictures[HOME])
        files |= memo(write_stand_ins, common)
        files["licences.txt"] = memo(
            licences, inputs.runtime.wheels if inputs.runtime else ()
        ).encode()
        files[SEARCH] = search_index(inputs.book, rendered)
    return files
