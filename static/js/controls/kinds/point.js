import { ControlValue, KINDS, unbracketed } from "../value.js";

KINDS.point = class extends ControlValue {
  snaps = true;
  #axes;

  /** @param {NamedInput[]} inputs @param {HTMLElement} element */
  constructor(inputs, element) {
    super(inputs, element);
    this.#axes = inputs.map((input) => new ControlValue([input], element));
  }

  get current() {
    return this.#axes.map((axis) => axis.current).join();
  }

  /** @param {string} text */
  parse(text) {
    const values = unbracketed(text)
      .split(",")
      .map((word, index) => this.#axes[index]?.parse(word));
    if (values.length === 2 && !values.includes(undefined)) return values.join();
  }

  /** @param {string} value */
  show(value) {
    for (const [index, each] of value.split(",").entries()) this.#axes[index].show(each);
  }
};
