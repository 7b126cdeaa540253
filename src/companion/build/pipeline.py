"""From a book's folder to its site. Each stage returns frozen data, and caches its own work."""

from pathlib import Path

from companion.book.unused import unused_files
from companion.build.check import check
from companion.build.load import Inputs, load
from companion.build.pages import pages
from companion.build.render import render
from companion.build.summary import Summary, summarise
from companion.build.verify import unverified, verify
from companion.cache import require_writable, tidy
from companion.output import owned_files, publish
from companion.site.assets import Files
from companion.site.plan import PagePlan


def build(root: Path, out: Path) -> Summary:
    """Nothing is written to `out` until every stage has passed."""
    owned_files(out)
    require_writable()
    inputs = load(root)
    files, summary = make(inputs, list(inputs.plans.values()))
    publish(out, files)
    tidy()
    return summary


def make(inputs: Inputs, plans: list[PagePlan], draft: bool = False) -> tuple[Files, Summary]:
    """The pages of these `plans`, with all that they need. A `draft` skips what is slow."""
    rendered, previews = render(inputs, plans, draft)
    compared = unverified(inputs, rendered) if draft else verify(inputs)
    if unproven := {path: each.failure for path, each in compared.items() if each.failure}:
        inputs = load(inputs.root, inputs.unproven | unproven)
        return make(inputs, list(inputs.plans.values()))
    editions = [] if draft else check(inputs)
    files = pages(inputs, plans, rendered, previews, compared, editions)
    unused = [] if draft else unused_files(inputs.root, inputs.book)
    return files, summarise(inputs.book, rendered, compared, editions, unused)
