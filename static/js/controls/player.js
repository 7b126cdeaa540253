// Glides a slider: from end to end, by one stride, or to a given value.
import { data, find } from "../page/markup.js";
import { move, wantsStillness } from "./motion.js";

/** @type {Record<string, string>} */
const BUTTONS = {
  ArrowLeft: ".back",
  ArrowDown: ".back",
  ArrowRight: ".forward",
  ArrowUp: ".forward",
};

/** On a timeline, an arrow makes a whole move. Says if it did. @type {(slider: Element, event: KeyboardEvent) => boolean} */
export function stepByKey(slider, event) {
  const timeline = slider.closest(".timeline");
  if (!timeline || !(event.key in BUTTONS) || event.altKey || event.metaKey) return false;
  event.preventDefault();
  find(timeline, BUTTONS[event.key]).click();
  return true;
}

export class Player {
  #slider;
  #play;
  #stride;
  #perMs;
  #request = 0;
  /** @type {number | null} */
  #target = null;
  #moving = false;

  /** @param {HTMLElement} control @param {Input} slider */
  constructor(control, slider) {
    this.#slider = slider;
    this.#play = find(control, ".play");
    this.#stride = Number(data(control, "stride"));
    this.#perMs = this.#stride / Number(data(control, "secondsEach")) / 1000;
    control.querySelector(".back")?.addEventListener("click", () => this.#step(-1, Math.ceil));
    control.querySelector(".forward")?.addEventListener("click", () => this.#step(1, Math.floor));
    slider.addEventListener("keydown", (event) => stepByKey(slider, event));
    this.#play.addEventListener("click", () => {
      if (this.#playing) return this.stop();
      if (slider.valueAsNumber >= Number(slider.max)) move(slider, Number(slider.min));
      this.#glide(Number(slider.max), this.#perMs);
      this.#play.setAttribute("aria-pressed", "true");
    });
    slider.addEventListener("input", () => this.#moving || this.stop());
  }

  get #playing() {
    return this.#play.getAttribute("aria-pressed") === "true";
  }

  stop() {
    cancelAnimationFrame(this.#request);
    this.#target = null;
    if (this.#playing) this.#play.setAttribute("aria-pressed", "false");
  }

  /** @type {(value: number, milliseconds: number) => void} */
  goTo(value, milliseconds) {
    this.stop();
    if (wantsStillness()) move(this.#slider, value, true);
    else this.#glide(value, Math.abs(value - this.#slider.valueAsNumber) / milliseconds);
  }

  /** @type {(by: number, round: (value: number) => number) => void} */
  #step(by, round) {
    // Quick presses add up: each counts from where the last was heading.
    const { valueAsNumber: now, max } = this.#slider;
    const from = this.#target === null || this.#playing ? round(now) : this.#target;
    const to = Math.max(0, Math.min(Number(max), from + by));
    if (wantsStillness()) move(this.#slider, to);
    else this.#glide(to, this.#perMs);
  }

  /** @type {(to: number, perMs: number) => void} */
  #glide(to, perMs) {
    this.stop();
    this.#target = to;
    const [from, began] = [this.#slider.valueAsNumber, performance.now()];
    const advance = () => {
      const gone = (performance.now() - began) * perMs;
      const arrived = gone >= Math.abs(to - from);
      const at = from + Math.sign(to - from) * gone;
      const still = at - ((at - Number(this.#slider.min)) % this.#stride);
      this.#moving = true;
      move(this.#slider, arrived ? to : wantsStillness() ? Math.max(from, still) : at);
      this.#moving = false;
      if (arrived || !this.#slider.isConnected) this.stop();
      else this.#request = requestAnimationFrame(advance);
    };
    advance();
  }
}
