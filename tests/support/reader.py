"""Things a reader does to a slide."""

from pathlib import Path

from companion.core.controls import spell

ROOT = Path(__file__).parents[2]
WIDE = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def fold(page, words):
    return page.locator("summary", has_text=words)


def wait_for_python(page, status="ready"):
    page.wait_for_selector(f'html[data-python="{status}"]', state="attached", timeout=60_000)


def wait_until_current(page):
    page.wait_for_selector("main:not(:has([data-stale]))", state="attached")


# Sets one control, and sends the one event that a reader's gesture would.
SET_CONTROL = """(root, name, value) => {
    const named = `[name="${name}"]`;
    const inputs = [...root.querySelector(`form:has(${named})`).querySelectorAll(named)];
    if (["radio", "checkbox"].includes(inputs[0].type)) {
        for (const input of inputs) input.checked = value.split(",").includes(input.value);
    } else if (inputs.length > 1) value.split(",").forEach((part, i) => inputs[i].value = part);
    else inputs[0].value = JSON.parse(inputs[0].closest("[data-values]")?.dataset.values ?? "null")
        ?.indexOf(value) ?? value;
    inputs[0].dispatchEvent(new Event("input", { bubbles: true }));
}"""


def set_controls(page, state):
    page.evaluate(
        f"state => state.forEach(([name, value]) => ({SET_CONTROL})(document, name, value))",
        [[name, spell(value)] for name, value in state.items()],
    )


def move_to(page, state):
    set_controls(page, state)
    wait_until_current(page)


def shown_state(page, part=".slide"):
    return page.locator(f"{part} form.controls").first.evaluate("""form => {
        const data = new FormData(form);
        const names = [...form.querySelectorAll("[name]")].map(input => input.name);
        const valueOf = name => {
            const control = form.querySelector(`[name="${name}"]`).closest("[data-kind]")?.dataset;
            const held = data.getAll(name).join();
            if (control?.kind === "checkbox") return held || "false";
            return control?.values ? JSON.parse(control.values)[held] : held;
        };
        return Object.fromEntries(names.map(name => [name, valueOf(name)]));
    }""")


def regions_unlike(page, frame, part=".slide"):
    """The live regions whose DOM is not what parsing `frame` afresh would give."""
    return page.locator(part).evaluate(
        """(part, frame) => [...part.querySelectorAll("[data-live]")].filter(region => {
            if (region.closest(".workbench")) return false;
            const fresh = region.cloneNode(false);
            fresh.innerHTML = frame[region.dataset.live];
            const PLACE = /^(d|c?[xy]|r[xy]|data-pose|data-track)$/;
            const places = [[], []];
            const [ours, theirs] = [region, fresh].map((root, side) => JSON.stringify([
                root.textContent.replace(/\\n/g, ""),
                ...[...root.querySelectorAll("*")].map(element => [
                    element.tagName,
                    element.childElementCount || element.textContent.replace(/\\n/g, ""),
                    ...element.getAttributeNames().sort().flatMap(name => {
                        if (name === "tabindex" && element.tagName === "SPAN") return [];
                        const note = number => places[side].push(+number) && "";
                        const value = element.getAttribute(name);
                        return [name, PLACE.test(name) ? value.replace(/-?[\\d.]+/g, note) : value];
                    }),
                ]),
            ]));
            return ours !== theirs
                || places[0].some((at, index) => Math.abs(at - places[1][index]) > 0.11);
        }).map(region => region.dataset.live)""",
        frame,
    )


BLURRED = ("filter", "blur(5px)")


def wait_for_frames(page):
    page.wait_for_selector(".slide[data-precomputed]", state="attached")


def assert_shows(page, slide, **changes):
    """Both the controls and every number are at this setting."""
    wait_until_current(page)
    state = slide.illustration.defaults | changes
    assert slide.illustration.state(shown_state(page)) == state
    assert regions_unlike(page, slide.render(state)) == []


FOLLOW = """href => {
    if (href === location.href) return;
    document.body.dataset.left = "";
    document.body.appendChild(Object.assign(document.createElement("a"), { href })).click();
}"""


def assert_parts_agree_with_native(page, parts):
    wait_until_current(page)
    for name, part in parts.items():
        state = part.illustration.state(shown_state(page, f"#{name}"))
        assert regions_unlike(page, part.render(state), f"#{name}") == [], name
