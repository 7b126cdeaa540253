// A slider with its typed value, its player and its reset.
import { move, tellOfMove } from "./motion.js";
import { Player } from "./player.js";

export class Slider {
  #input;
  #box;
  #remark;

  constructor(control) {
    const input = control.querySelector("[name]");
    this.#input = input;
    this.#box = control.querySelector(".typed");
    this.#remark = control.querySelector(".remark");
    this.player = new Player(control);
    this.#box.addEventListener("input", (event) => event.stopPropagation());
    this.#box.addEventListener("focus", () => this.player.stop());
    this.#box.addEventListener("change", () => this.#take(this.#box.value));
    input.addEventListener("input", () => this.echo());
    control.querySelector(".reset").addEventListener("click", () => {
      this.player.stop();
      move(input, Number(input.defaultValue), true);
      this.echo();
    });
  }

  echo() {
    this.#box.value = this.#input.value.replace("-", "−");
    if (this.#remark.textContent) this.#complain("");
  }

  #take(typed) {
    const { min, max, step } = this.#input;
    // Only 1,600 and its like could be read two ways, and the page prints that for a thousand.
    const text = typed.replace(/[\s°]/g, "").replace(/[−–]/, "-");
    const spelled = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)
      ? text.replaceAll(",", "")
      : text.replace(",", ".");
    if (setNumber(this.#input, spelled)) tellOfMove(this.#input, true);
    else this.#complain(`Still ${this.#input.value}. Type ${min} to ${max}, in steps of ${step}.`);
  }

  #complain(words) {
    this.#remark.textContent = words;
    this.#box.setAttribute("aria-invalid", Boolean(words));
  }
}

export const means = (value, text) =>
  value.toLowerCase() === text || (text !== "" && value !== "" && Number(value) === Number(text));

/** A range moves a value that it does not offer, and a number box calls it invalid. */
export function setNumber(input, text) {
  const before = input.value;
  if (Number.isFinite(Number(text))) input.valueAsNumber = Number(text);
  // A disabled input is always valid, so ask an enabled copy.
  const copy = Object.assign(input.cloneNode(), { disabled: false });
  if (text !== "" && means(input.value, text) && copy.validity.valid) return true;
  input.value = before;
  return false;
}
