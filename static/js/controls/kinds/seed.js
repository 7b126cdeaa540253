import { find } from "../../page/markup.js";
import { move } from "../motion.js";
import { ControlValue, KINDS } from "../value.js";

KINDS.seed = class extends ControlValue {
  /** @param {NamedInput[]} inputs @param {HTMLElement} element */
  constructor(inputs, element) {
    super(inputs, element);
    const input = find(element, "[name]", HTMLInputElement);
    find(element, ".next-seed").addEventListener("click", () => {
      const onward = input.validity.valid && input.value !== input.max;
      move(input, onward ? input.valueAsNumber + 1 : 0);
    });
  }
};
