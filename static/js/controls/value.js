// One control's value. Only `parse` reads text, and by the rules of Python's `Control.find`.
// This class serves plain inputs. A kind of control that needs more extends it, in kinds/.
import { tellOfMove } from "./motion.js";

/** By `Control.kind`. Each script in kinds/ adds itself. @type {Record<string, typeof ControlValue>} */
export const KINDS = {};

/** @param {string} text */
export const normalised = (text) =>
  text.replace(/\s/g, " ").trim().toLowerCase().replaceAll("−", "-");

/** @param {string} text */
export const unbracketed = (text) => normalised(text).replace(/^[()[\]]+|[()[\]]+$/g, "");

/** @param {string} text */
function numberIn(text) {
  const plain = normalised(text);
  const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(number) ? number : NaN;
}

/** @type {(offered: string[], text: string) => string | undefined} */
export const sameNumber = (offered, text) =>
  offered.find((value) => {
    const [a, b] = [numberIn(text), numberIn(value)];
    return Math.abs(a - b) <= 1e-12 * Math.max(Math.abs(a), Math.abs(b));
  });

export class ControlValue {
  /** Before Python arrives, it goes to the nearest precomputed frame. */
  snaps = false;
  isTask = false;
  #lastOffered = "";
  #probe;

  /** `element` is the whole control. @param {NamedInput[]} inputs @param {HTMLElement} element */
  constructor(inputs, element) {
    const [input] = inputs;
    this.input = input;
    this.element = element;
    this.boxes = inputs
      .filter((each) => "checked" in each)
      .filter((box) => /radio|checkbox/.test(box.type));
    this.offered = [...("options" in input ? input.options : inputs)].map(({ value }) => value);
    if ("step" in input && input.step) {
      // A range goes to the nearest value that it offers.
      const { min, max, step } = input;
      const range = { type: "range", min, max, step };
      this.#probe = Object.assign(document.createElement("input"), range);
    }
  }

  get current() {
    const { value } = this.input;
    const ticked = this.boxes.flatMap((box) => (box.checked ? box.value : []));
    const offered = this.boxes.length ? ticked.join() : this.parse(value);
    this.#lastOffered = offered ?? this.#lastOffered;
    return offered ?? value;
  }

  /** For a link, if it has anything to say. A value that is half typed leaves it as it was. @returns {string | undefined} */
  get linked() {
    const { current } = this;
    return this.input.validity.valid ? current : this.#lastOffered;
  }

  /** The one spelling of the value, if it is on offer. @param {string} text @returns {string | undefined} */
  parse(text) {
    const probe = this.#probe;
    if (!probe) {
      const plain = normalised(text);
      return (
        this.offered.find((value) => normalised(value) === plain) ?? sameNumber(this.offered, text)
      );
    }
    const typed = numberIn(text);
    probe.valueAsNumber = typed;
    const near = Math.abs(probe.valueAsNumber - typed) / Number(probe.step) < 1e-5;
    return near ? String(probe.valueAsNumber) : undefined;
  }

  /** Puts a value that `parse` gave into the inputs. @param {string} value */
  show(value) {
    for (const box of this.boxes) box.checked = box.value === value;
    if (!this.boxes.length) this.input.value = value;
  }

  /** Says whether the value is on offer. @param {string} text */
  set(text) {
    const value = this.parse(text);
    if (value !== undefined) this.show(value);
    return value !== undefined;
  }

  /** Moves as the reader would, slowly enough to be followed. @param {string} text */
  goTo(text) {
    this.choose(text);
  }

  /** Moves as the reader would, at once. @param {string} text */
  choose(text) {
    if (this.set(text)) tellOfMove(this.input, true);
  }
}
