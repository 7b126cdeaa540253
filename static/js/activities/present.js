// Present mode: one slide fills the screen, and its result waits for the clicker.
import { sameState } from "../controls/controls.js";
import { showHeld } from "../figure/hold.js";
import { find, findOptional, hit } from "../page/markup.js";
import { addStyles } from "../page/styles.js";
import { say } from "../page/words.js";

const root = document.documentElement;
const ONWARD = ["PageDown", "ArrowRight", "ArrowDown", " "];
const BACK = ["PageUp", "ArrowLeft", "ArrowUp"];
const BLANK = ["b", "B", "."];
const TEXT_BOX = 'input[type="text"], input[type="number"]';
const PRESSED = 'button, select, summary, input[type="checkbox"]';
const STEPPED = "input, select, .handle, .spot, .button-in-figure";

/** @type {AbortController | null} */
let showing = null;

/** @param {"prev" | "next"} direction */
const turn = (direction) => findOptional(document, `a[rel="${direction}"]`)?.click();

/** @param {Page} page */
export async function enter(page) {
  root.requestFullscreen?.().catch(() => {}); // a phone may have none, and fills its window instead
  await addStyles("present.css");
  root.dataset.present = "";
  show(page);
}

/** Also for each page that is turned to while presenting. @param {Page} page */
export function show(page) {
  const lectern = findOptional(document, ".lectern");
  if (!lectern) return leave();
  showing = new AbortController();
  const { signal } = showing;
  page.signal.addEventListener("abort", () => showing?.abort(), { signal });
  const [slide] = page.slides;
  const guesses = findOptional(document, ".guesses");
  const { controls } = slide;
  const [opening, tested] = [controls.state, JSON.parse(guesses?.dataset.tested ?? "{}")];
  let [hasTabbed, isTyping, hasMovedForUs] = [false, false, false];

  /** @param {boolean} revealed */
  const setRevealed = (revealed) => {
    slide.element.toggleAttribute("data-revealed", revealed);
    showHeld(slide.element, revealed);
    find(lectern, ".onward").textContent = say(revealed ? "slide.next" : "present.reveal");
  };
  const revealed = () => slide.element.hasAttribute("data-revealed");
  const back = () => {
    if (root.hasAttribute("data-ended")) root.removeAttribute("data-ended");
    else if (!revealed()) turn("prev");
    else {
      for (const name of hasMovedForUs ? Object.keys(tested) : [])
        controls.values[name].choose(opening[name]);
      setRevealed(false);
    }
  };
  const onward = () => {
    if (revealed() && lectern.hasAttribute("data-last")) root.toggleAttribute("data-ended", true);
    else if (revealed()) turn("next");
    else {
      setRevealed(true);
      hasMovedForUs = sameState(opening, controls.state);
      if (hasMovedForUs) controls.goTo(tested);
    }
  };
  /** A control keeps its keys for one who came to it by Tab, and not for one who clicked it.
   * @param {KeyboardEvent} event */
  const isTaken = (event) => {
    const { key } = event;
    if (hit(event, TEXT_BOX) && isTyping) return key === "." || key.startsWith("Arrow");
    if (key === " ") return hasTabbed && hit(event, PRESSED);
    return hasTabbed && key.startsWith("Arrow") && hit(event, STEPPED);
  };
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || key === "Shift") return;
    hasTabbed ||= key === "Tab";
    if (key === "Escape") leave();
    else if (root.hasAttribute("data-blank")) root.removeAttribute("data-blank");
    else if (isTaken(event)) return;
    else if (BLANK.includes(key)) root.toggleAttribute("data-blank", true);
    else if (!ONWARD.includes(key) && !BACK.includes(key)) {
      isTyping = key !== "Enter";
      return;
    } else {
      // Letting go of the space bar would press whatever has the focus.
      find(lectern, ".onward").focus({ preventScroll: true });
      hasTabbed = false;
      if (!event.repeat) (ONWARD.includes(key) ? onward : back)();
    }
    event.preventDefault();
    event.stopPropagation();
  };
  const options = { signal, capture: true };
  /** @type {(target: EventTarget | undefined, type: string, act: () => void) => void} */
  const on = (target, type, act) => target?.addEventListener(type, act, options);
  document.addEventListener("keydown", onKey, options);
  on(document, "pointerdown", () => {
    [hasTabbed, isTyping] = [false, true];
  });
  on(document, "click", () => root.removeAttribute("data-blank"));
  on(document, "fullscreenchange", () => document.fullscreenElement || leave());
  on(find(lectern, ".back"), "click", back);
  on(find(lectern, ".onward"), "click", onward);
  on(find(lectern, ".leave"), "click", leave);
  on(findOptional(document, ".choices"), "click", () => setRevealed(true));
  // The right guess is right only at the setting that the question names.
  const noteSetting = () => {
    const isAsked = Object.entries(controls.values).every(
      ([name, value]) => !(name in tested) || value.parse(tested[name]) === value.current,
    );
    guesses?.toggleAttribute("data-asked", isAsked);
  };
  on(slide.form, "input", noteSetting);
  noteSetting();
  setRevealed(false);
  delete root.dataset.ended;
  lectern.hidden = false;
  find(lectern, ".onward").focus({ preventScroll: true });
  scrollTo(0, 0);
}

function leave() {
  showing?.abort();
  delete root.dataset.present;
  delete root.dataset.blank;
  delete root.dataset.ended;
  if (document.fullscreenElement) document.exitFullscreen();
  findOptional(document, ".lectern")?.toggleAttribute("hidden", true);
  findOptional(document, ".present")?.focus();
}
