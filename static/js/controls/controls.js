// The controls, as a state: each control's name with the one spelling of its value.
import { findAll } from "../page/markup.js";
import { isPlace } from "./task.js";
import { ignoreScrolling } from "./touch.js";
import { ControlValue, KINDS } from "./value.js";

export class Controls {
  /** @type {Record<string, ControlValue>} */
  values = {};
  #form;

  /** @param {HTMLElement} form */
  constructor(form) {
    this.#form = form;
    const inputs = [...form.querySelectorAll("[name]")].filter(isNamedInput);
    this.names = [...new Set(inputs.map(({ name }) => name))];
    for (const name of this.names) {
      const own = inputs.filter((input) => input.name === name);
      const element = /** @type {HTMLElement} */ (own[0].closest("[data-kind]") ?? own[0]);
      this.values[name] = new (KINDS[element.dataset.kind ?? ""] ?? ControlValue)(own, element);
    }
    this.sliders = this.names.filter((name) => this.values[name].snaps);
    ignoreScrolling(form);
    form.addEventListener("submit", (event) => event.preventDefault());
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
    for (const [name, text] of Object.entries(state)) this.values[name].goTo(text);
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
    return this.values[name].set(text);
  }
}

/** @param {Element} each */
const isNamedInput = (each) =>
  each instanceof HTMLInputElement || each instanceof HTMLSelectElement;

/** @type {(a: State, b: State) => boolean} */
export const sameState = (a, b) => Object.keys(a).every((name) => a[name] === b[name]);
