import { isPlace } from "../task.js";
import { ControlValue, KINDS } from "../value.js";

KINDS.task = class extends ControlValue {
  isTask = true;

  get linked() {
    const { current } = this;
    return current[0] === "{" ? this.input.dataset.place : current || undefined;
  }

  /** @param {string} text */
  parse(text) {
    return /^(None)?$/.test(text) ? "" : text[0] === "{" || isPlace(text) ? text : undefined;
  }
};
