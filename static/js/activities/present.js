// Present mode: one slide fills the screen, and its result waits for the clicker.
import { addStyles } from "../page/styles.js";

const root = document.documentElement;
const ONWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];

const find = (selector) => document.querySelector(selector);
let showing = null;

export async function enter(page) {
  root.requestFullscreen?.().catch(() => {}); // a phone may have none, and fills its window instead
  await addStyles("present.css");
  root.dataset.present = "";
  show(page);
}

/** Also for each page that is turned to while presenting. */
export function show(page) {
  if (!find(".lectern")) return leave();
  showing = new AbortController();
  const { signal } = showing;
  page.signal.addEventListener("abort", () => showing.abort(), { signal });
  const [slide] = page.slides;
  const guesses = find(".guesses");
  let touched = false;

  const setRevealed = (revealed) => {
    slide.element.toggleAttribute("data-revealed", revealed);
    find(".onward").textContent = revealed ? "Next" : "Reveal";
  };
  const revealed = () => slide.element.hasAttribute("data-revealed");
  const back = () => (revealed() ? setRevealed(false) : find('a[rel="prev"]')?.click());
  const onward = () => {
    if (revealed()) return find('a[rel="next"]').click();
    setRevealed(true);
    if (guesses && !touched) slide.controls.goTo(JSON.parse(guesses.dataset.tested));
  };
  const onKey = (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    // A clicker sends the paging keys, which must work wherever the focus has been left.
    const taken = target.closest(key === " " ? "input, select, button" : "input, select");
    if (taken && !key.startsWith("Page") && key !== "Escape") return;
    if (key === "Escape") leave();
    else if (["b", "B", "."].includes(key)) root.toggleAttribute("data-blank");
    else if (!ONWARD.includes(key) && !BACK.includes(key)) return;
    else if (root.hasAttribute("data-blank")) root.removeAttribute("data-blank");
    else if (!event.repeat) (ONWARD.includes(key) ? onward : back)();
    event.preventDefault();
  };
  const on = (target, type, act) => target?.addEventListener(type, act, { signal, capture: true });
  on(document, "keydown", onKey);
  on(document, "fullscreenchange", () => document.fullscreenElement || leave());
  on(find(".lectern .back"), "click", back);
  on(find(".onward"), "click", onward);
  on(find(".leave"), "click", leave);
  on(find(".choices"), "click", () => setRevealed(true));
  on(slide.form, "input", () => {
    touched = true;
  });
  setRevealed(false);
  find(".lectern").hidden = false;
  find(".onward").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function leave() {
  showing?.abort();
  delete root.dataset.present;
  delete root.dataset.blank;
  if (document.fullscreenElement) document.exitFullscreen();
  if (find(".lectern")) find(".lectern").hidden = true;
  find(".present")?.focus();
}
