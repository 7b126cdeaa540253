import { ControlValue, KINDS, sameNumber, unbracketed } from "../value.js";

KINDS.picks = class extends ControlValue {
  /** @param {string} text */
  parse(text) {
    const words = unbracketed(text).match(/[^, ]+/g) ?? [];
    const picks = words.map((word) => sameNumber(this.offered, word));
    if (picks.every(Boolean)) return this.offered.filter((value) => picks.includes(value)).join();
  }

  /** @param {string} value */
  show(value) {
    for (const box of this.boxes) box.checked = value.split(",").includes(box.value);
  }

  /** @param {string} text */
  goTo(text) {
    super.choose(text);
  }

  /** A button in the figure ticks or unticks one. @param {string} text */
  choose(text) {
    this.boxes.find((box) => box.value === this.parse(text))?.click();
  }
};
