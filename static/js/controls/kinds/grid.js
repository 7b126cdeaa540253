import { find } from "../../page/markup.js";
import { ControlValue, KINDS } from "../value.js";

KINDS.grid = class extends ControlValue {
  /** On a phone, the options lie in a strip that scrolls sideways. @param {string} value */
  show(value) {
    super.show(value);
    const strip = find(this.element, ".groups");
    const [chosen, { left, right }] = [
      find(strip, ":checked").getBoundingClientRect(),
      strip.getBoundingClientRect(),
    ];
    if (chosen.left < left || chosen.right > right)
      strip.scrollLeft += chosen.left - (left + right) / 2;
  }
};
