// A coloured word or readout lights the marks of its tone, and a mark lights its words.
import { findAll, hit } from "../page/markup.js";

const TONES = ["before", "after", "kept", "broken"];
const TONED = TONES.map((tone) => `.${tone}`).join();
const NEARBY = [0, 0, 6, 0, -6, 0, 0, 6, 0, -6]; // a line is too thin to be hit exactly
const BESIDE_THE_FIGURE = ["result", "caption", "readouts"];

/** @param {Element} element */
const toneOf = (element) => TONES.find((tone) => element.classList.contains(tone));

/** Lets the Tab key reach one word of each tone in a live region. @param {HTMLElement} region */
export function makeFocusable(region) {
  if (!BESIDE_THE_FIGURE.includes(region.dataset.live ?? "")) return;
  const rows = findAll(region, "dd");
  for (const part of rows.length ? rows : [region])
    for (const tone of TONES) part.querySelector(`.${tone}`)?.setAttribute("tabindex", "0");
}

/** @type {(root: HTMLElement, figure: HTMLElement) => void} */
export function linkWordsAndMarks(root, figure) {
  /** @type {(lit: Element[], from: string) => void} */
  const light = (lit, from) => {
    const tones = lit.map(toneOf).filter((tone) => figure.querySelector(`.${tone}`));
    const now = tones.length ? [from, ...tones].join(" ") : "";
    if (now !== (root.dataset.lit ?? "")) root.dataset.lit = now;
  };
  /** @param {Event} event */
  const fromWords = (event) => {
    if (hit(event, ".panels")) return;
    const ours = hit(event, ".slide, .workbench") === root;
    const [word, row] = [hit(event, TONED), hit(event, ".readouts > div")];
    light(!ours ? [] : word ? [word] : row ? findAll(row, TONED) : [], "words");
  };
  // Not "pointerover": a page that is turned under a resting mouse would dim its figure.
  for (const type of ["pointermove", "pointerdown", "focusin"])
    root.addEventListener(type, fromWords);
  root.addEventListener("focusout", () => light([], ""));
  root.addEventListener("input", () => light([], ""));
  root.addEventListener("pointerleave", (event) => event.pointerType === "touch" || light([], ""));
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    figure.addEventListener(type, ({ x, y, buttons }) => {
      if (buttons && type === "pointermove") return;
      for (let i = 0; i < NEARBY.length; i += 2) {
        const under = document.elementsFromPoint(x + NEARBY[i], y + NEARBY[i + 1]);
        const mark = under.find((each) => each instanceof SVGElement && toneOf(each));
        if (mark) return light([mark], "marks");
      }
      light([], "");
    });
  }
}
