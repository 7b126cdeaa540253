import { ControlValue, KINDS, normalised } from "../value.js";

const SPELLINGS = new Map(Object.entries({ true: "true", 1: "true", false: "false", 0: "false" }));

KINDS.checkbox = class extends ControlValue {
  get current() {
    return super.current || "false";
  }

  /** @param {string} text */
  parse(text) {
    return SPELLINGS.get(normalised(text));
  }
};
