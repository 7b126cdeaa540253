// Marks a slide whose numbers do not match its controls, and veils them if that lasts.

// Longer than a frame takes, so that a drag does not flicker; shorter than it takes to read.
const GRACE_MS = 100;

export class Staleness {
  #slide;
  #note;
  #timer = null;

  constructor(slide) {
    this.#slide = slide;
    this.#note = slide.querySelector(".waiting");
  }

  /** A frame has just been shown. */
  clear() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#slide.removeAttribute("data-stale");
    this.#slide.removeAttribute("data-veiled");
    if (this.#note.textContent) this.#note.textContent = "";
  }

  /** An answer is expected soon. */
  mark() {
    this.#slide.toggleAttribute("data-stale", true);
    this.#timer ??= setTimeout(() => this.veil("Computing…"), GRACE_MS);
  }

  veil(reason) {
    clearTimeout(this.#timer);
    this.#slide.toggleAttribute("data-stale", true);
    this.#slide.toggleAttribute("data-veiled", true);
    if (this.#note.textContent !== reason) this.#note.textContent = reason;
  }
}
