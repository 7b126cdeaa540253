"""axe-core, on whatever a page now shows."""

from companion.runtime.fetch import npm_package
from companion.runtime.pins import Pin

AXE = Pin("axe-core", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745")
AUDIT = """async only => {
    const rules = { "target-size": { enabled: true } };
    const options = { resultTypes: ["violations"], ...(only ? { runOnly: only } : { rules }) };
    const { violations } = await axe.run(options);
    return violations.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(
        node => `${id}: ${node.target} ${node.failureSummary}`));
}"""


def audit(page):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate((npm_package(AXE) / "axe.min.js").read_text("utf-8"))
    page.emulate_media(color_scheme="dark")
    in_the_dark = page.evaluate(AUDIT, ["color-contrast", "link-in-text-block"])
    page.emulate_media(color_scheme="light")
    return page.evaluate(AUDIT, None) + in_the_dark
