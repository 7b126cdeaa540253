// The controls, as a state: each control's name with the one spelling of its value.
import { find, findAll } from "../page/markup.js";
import { move, tellOfMove } from "./motion.js";
import { Slider } from "./slider.js";
import { ignoreScrolling } from "./touch.js";
import { ControlValue, isPlace } from "./value.js";

const GLIDE_MS = 700;

export class Controls {
  /** @type {Record<string, ControlValue>} */
  values = {};
  #form;
  /** @type {Map<string, Slider>} */
  #sliders = new Map();

  /** @param {HTMLElement} form */
  constructor(form) {
    this.#form = form;
    const inputs = [...form.querySelectorAll("[name]")].filter(isNamedInput);
    this.names = [...new Set(inputs.map(({ name }) => name))];
    for (const name of this.names) {
      this.values[name] = new ControlValue(inputs.filter((input) => input.name === name));
    }
    for (const control of findAll(form, ".slider")) {
      const input = find(control, "[name]", HTMLInputElement);
      this.#sliders.set(input.name, new Slider(control, input, this.values[input.name]));
    }
    this.sliders = [...this.#sliders.keys()];
    ignoreScrolling(form);
    form.addEventListener("input", ({ target }) => target instanceof Element && showChosen(target));
    form.addEventListener("submit", (event) => event.preventDefault());
    for (const seed of findAll(form, ".seed")) {
      const input = find(seed, "[name]", HTMLInputElement);
      find(seed, ".next-seed").addEventListener("click", () => {
        const onward = input.validity.valid && input.value !== input.max;
        move(input, onward ? input.valueAsNumber + 1 : 0);
      });
    }
  }

  get state() {
    return Object.fromEntries(this.names.map((name) => [name, this.values[name].current]));
  }

  /** The state as a link spells it. @returns {State} */
  get linked() {
    const entries = this.names.map((name) => [name, this.values[name].linked]);
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  get withoutTasks() {
    const entries = Object.entries(this.linked);
    return Object.fromEntries(entries.filter(([name]) => !this.values[name].isTask));
  }

  /** A link has named a task's report, which is yet to be made. */
  get replaying() {
    return Object.values(this.values).some(({ isTask, input }) => isTask && isPlace(input.value));
  }

  enable() {
    for (const input of findAll(this.#form, "[disabled]")) input.removeAttribute("disabled");
  }

  /** Moves the controls as the reader would, slowly enough to be followed. @param {State} state */
  goTo(state) {
    for (const [name, text] of Object.entries(state)) {
      const slider = this.#sliders.get(name);
      if (slider) slider.player.goTo(Number(text), GLIDE_MS);
      else if (this.set(name, text)) tellOfMove(this.values[name].input, true);
    }
  }

  /** @param {State} state */
  assign(state) {
    for (const [name, text] of Object.entries(state)) this.set(name, text);
  }

  /** A link may name a task's report, but not bring one. @type {(name: string, text: string) => boolean} */
  takeFromLink(name, text) {
    return !(this.values[name].isTask && text[0] === "{") && this.set(name, text);
  }

  /** Says whether the value is on offer. @type {(name: string, text: string) => boolean} */
  set(name, text) {
    const taken = this.values[name].set(text);
    this.#sliders.get(name)?.echo();
    showChosen(this.values[name].input);
    return taken;
  }
}

/** On a phone, a grid's options lie in a strip that scrolls sideways. @param {Element} input */
function showChosen(input) {
  const strip = input.closest(".groups");
  const chosen = strip?.querySelector(":checked")?.getBoundingClientRect();
  if (!strip || !chosen) return;
  const { left, right } = strip.getBoundingClientRect();
  if (chosen.left < left || chosen.right > right)
    strip.scrollLeft += chosen.left - (left + right) / 2;
}

/** @param {Element} each */
const isNamedInput = (each) =>
  each instanceof HTMLInputElement || each instanceof HTMLSelectElement;

/** @type {(a: State, b: State) => boolean} */
export const sameState = (a, b) => Object.keys(a).every((name) => a[name] === b[name]);
