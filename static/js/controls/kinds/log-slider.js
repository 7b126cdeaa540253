import { data, find } from "../../page/markup.js";
import { ControlValue, KINDS, sameNumber } from "../value.js";

KINDS["log-slider"] = class extends ControlValue {
  snaps = true;
  /** Each value as the page prints it. @type {string[]} */
  #shown;

  /** @param {NamedInput[]} inputs @param {HTMLElement} element */
  constructor(inputs, element) {
    super(inputs, element);
    this.offered = JSON.parse(data(element, "values"));
    this.#shown = JSON.parse(data(element, "shown"));
    this.input.addEventListener("input", () => this.show(this.current));
  }

  get current() {
    return this.offered[Number(this.input.value)];
  }

  /** @param {string} text */
  parse(text) {
    return sameNumber(this.offered, text);
  }

  /** @param {string} value */
  show(value) {
    const step = this.offered.indexOf(value);
    this.input.value = String(step);
    this.input.setAttribute("aria-valuetext", this.#shown[step]);
    find(this.element, ".typed").textContent = this.#shown[step];
  }
};
