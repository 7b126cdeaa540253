// What a slide says of itself, beside its numbers.
import { find, findOptional } from "./markup.js";
import { say } from "./words.js";

// Longer than a frame takes, so that a drag does not flicker; shorter than it takes to read.
const GRACE_MS = 100;

/** Marks a slide whose numbers do not match its controls, and veils them if that lasts. */
export class Staleness {
  #slide;
  #note;
  #timer = 0;

  /** @param {HTMLElement} slide */
  constructor(slide) {
    this.#slide = slide;
    this.#note = find(slide, ".waiting");
  }

  /** A frame has just been shown. */
  clear() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#slide.removeAttribute("data-stale");
    this.#slide.removeAttribute("data-veiled");
    if (this.#note.textContent) this.#note.textContent = "";
  }

  /** An answer is expected soon. */
  mark(reason = say("waiting.computing")) {
    this.#slide.toggleAttribute("data-stale", true);
    this.#timer ||= setTimeout(() => this.veil(reason), GRACE_MS);
  }

  /** @param {string} reason */
  veil(reason) {
    clearTimeout(this.#timer);
    this.#slide.toggleAttribute("data-stale", true);
    this.#slide.toggleAttribute("data-veiled", true);
    if (this.#note.textContent !== reason) this.#note.textContent = reason;
  }
}

/** The line below the controls. It is empty unless Python is missed, or has failed. */
export class Indicator {
  #line;
  #words;
  #load;
  #fault;
  #shown = "";

  /** @param {HTMLElement} slide @param {() => void} startPython */
  constructor(slide, startPython) {
    this.#line = find(slide, ".indicator");
    this.#words = find(this.#line, ".note");
    this.#load = find(this.#line, ".load-python");
    this.#fault = find(slide, ".fault");
    for (const button of [this.#load, find(this.#fault, ".retry")]) {
      button.addEventListener("click", startPython);
    }
  }

  /** @type {(source: Engine | Pieces, problem: string | null, missed: boolean) => void} */
  show({ status, percent, reason }, problem, missed) {
    const loading = status === "loading" && missed ? say("status.loading", { percent }) : "";
    const cause = status === "failed" ? reason : problem && say("status.error", { cause: problem });
    const now = [status, loading, cause].join();
    if (now === this.#shown) return;
    this.#shown = now;
    this.#words.textContent = loading;
    // Without Save-Data, an idle Python starts by itself at the first move.
    this.#load.hidden = status !== "idle" || !navigator.connection?.saveData;
    Object.assign(find(this.#fault, ".cause"), { textContent: cause, title: cause ?? "" });
    this.#fault.hidden = !cause;
  }
}

const MENTION_MS = 6000;

/** Puts a passing word on the first slide's line. @param {string} words */
export function mention(words) {
  const note = findOptional(document, ".indicator .note");
  if (!note || note.textContent) return;
  note.textContent = words;
  setTimeout(() => note.textContent === words && note.replaceChildren(), MENTION_MS);
}

const QUIET_MS = 500;
const UNDER_WAY = '.play[aria-pressed="true"], [data-running]';

let held = false;
/** @type {(() => void)[]} */
const postponed = [];
for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  const note = () => {
    held = type === "pointerdown";
    if (!held) for (const act of postponed.splice(0)) act();
  };
  addEventListener(type, note, true);
}

/** @type {(act: () => void) => unknown} */
export const afterGesture = (act) => (held ? postponed.push(act) : act());

/** Tells a screen reader the result once a gesture is over, and not at every frame of it. */
export class Announcer {
  #root;
  #words;
  #timer = 0;

  /** @param {HTMLElement} root @param {() => string} words */
  constructor(root, words) {
    this.#root = root;
    this.#words = words;
  }

  moved() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const root = this.#root;
      if (!root.isConnected) return;
      if (held || root.matches("[data-stale]") || root.querySelector(UNDER_WAY)) this.moved();
      else find(root, ".announcer").textContent = this.#words();
    }, QUIET_MS);
  }
}
