// One control's value. Only `parse` reads text, and by the rules of Python's `Control.find`.

/** @param {string} text */
const normalised = (text) => text.replace(/\s/g, " ").trim().toLowerCase().replaceAll("−", "-");

/** @param {string} text */
function numberIn(text) {
  const plain = normalised(text);
  const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(plain) ? Number(plain) : NaN;
  return Number.isFinite(number) ? number : NaN;
}

export const END = "end";

/** A link names a task's report by its place: how many have been made, or the end. @param {string} text */
export const isPlace = (text) => text === END || /^[1-9]\d{0,8}$/.test(text);

export class ControlValue {
  #lastOffered = "";
  #boxes;
  #offered;
  #probe;

  /** @param {NamedInput[]} inputs */
  constructor(inputs) {
    const [input] = inputs;
    this.input = input;
    this.isTask = input.type === "hidden";
    this.#boxes = inputs
      .filter((each) => "checked" in each)
      .filter((box) => /radio|checkbox/.test(box.type));
    this.#offered = [...("options" in input ? input.options : inputs)].map(({ value }) => value);
    if ("step" in input && input.step) {
      // A range goes to the nearest value that it offers.
      const { min, max, step } = input;
      const range = { type: "range", min, max, step };
      this.#probe = Object.assign(document.createElement("input"), range);
    }
  }

  get current() {
    const { value } = this.input;
    const ticked = this.#boxes.flatMap((box) => (box.checked ? box.value : []));
    const offered = this.#boxes.length ? ticked.join() : this.parse(value);
    this.#lastOffered = offered ?? this.#lastOffered;
    return offered ?? value;
  }

  /** For a link, if it has anything to say. A value that is half typed leaves it as it was. */
  get linked() {
    const { current } = this;
    if (!this.isTask) return this.#lastOffered;
    return current[0] === "{" ? this.input.dataset.place : current || undefined;
  }

  /** The one spelling of the value, if it is on offer. @param {string} text */
  parse(text) {
    const [{ type }, offered, probe] = [this.input, this.#offered, this.#probe];
    if (this.isTask) {
      return /^(None)?$/.test(text) ? "" : text[0] === "{" || isPlace(text) ? text : undefined;
    }
    if (probe) {
      const typed = numberIn(text);
      probe.valueAsNumber = typed;
      const near = Math.abs(probe.valueAsNumber - typed) / Number(probe.step) < 1e-5;
      return near ? String(probe.valueAsNumber) : undefined;
    }
    /** @param {string} word */
    const sameNumber = (word) =>
      offered.find((value) => {
        const [a, b] = [numberIn(word), numberIn(value)];
        return Math.abs(a - b) <= 1e-12 * Math.max(Math.abs(a), Math.abs(b));
      });
    const plain = normalised(text);
    if (type !== "checkbox") {
      return offered.find((value) => normalised(value) === plain) ?? sameNumber(text);
    }
    const words = plain.replace(/^[()[\]]+|[()[\]]+$/g, "").match(/[^, ]+/g) ?? [];
    const picks = words.map(sameNumber);
    if (picks.every(Boolean)) return offered.filter((value) => picks.includes(value)).join();
  }

  /** Says whether the value is on offer. @param {string} text */
  set(text) {
    const value = this.parse(text);
    if (value === undefined) return false;
    const chosen = this.input.type === "checkbox" ? value.split(",") : [value];
    for (const box of this.#boxes) box.checked = chosen.includes(box.value);
    if (!this.#boxes.length) this.input.value = value;
    return true;
  }
}
