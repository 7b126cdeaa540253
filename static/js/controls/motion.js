// Moving a control by script. Readers who ask for less motion get jumps in place of glides.
import { hit } from "../page/markup.js";

const preference = matchMedia("(prefers-reduced-motion: reduce)");

export const wantsStillness = () => preference.matches;

/**
 * Moves a numeric input as the reader would. An `exact` value does not snap to a frame.
 * @type {(input: Input, value: number, exact?: boolean) => void}
 */
export function move(input, value, exact = false) {
  const before = input.value;
  if (!input.disabled) input.valueAsNumber = value;
  if (input.value !== before) tellOfMove(input, exact);
}

/** @type {(input: NamedInput, exact: boolean) => void} */
export function tellOfMove(input, exact) {
  input.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: { exact } }));
}

/** @param {Event} event */
export const nameOfMoved = (event) => hit(event, "[name]")?.getAttribute("name") ?? "";
