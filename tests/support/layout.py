"""Scripts that measure a page's layout."""

LANDMARKS = """[...document.querySelectorAll(
    ".main, .controls, .readouts, .result, .context, .depth, .pager"
)].filter(element => element.offsetHeight).map(element => {
    const box = element.getBoundingClientRect();
    return [box.left, box.top + scrollY, box.width, box.height].map(Math.round);
})"""
TEXT_FAULTS = """() => {
    const faults = [];
    if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    for (const panel of document.querySelectorAll(".slide .panel")) {
        const frame = panel.getBoundingClientRect();
        const texts = [...panel.querySelectorAll("text")];
        const boxes = texts.map(text => text.getBoundingClientRect());
        texts.forEach((text, i) => {
            const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
            const a = boxes[i];
            if (size < 12) faults.push(`${text.textContent} is ${size} px`);
            if (a.left < frame.left - 2 || a.right > frame.right + 2)
                faults.push(`${text.textContent} overhangs`);
            boxes.slice(0, i).forEach((b, j) => {
                const sameLine = Math.abs(a.top - b.top) < size * 0.9;
                if (sameLine && Math.min(a.right - b.left, b.right - a.left) > 0)
                    faults.push(`${text.textContent} overlaps ${texts[j].textContent}`);
            });
        });
    }
    return faults;
}"""
