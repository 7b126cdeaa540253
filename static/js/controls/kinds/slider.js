import { find } from "../../page/markup.js";
import { Slider } from "../slider.js";
import { ControlValue, KINDS } from "../value.js";

const GLIDE_MS = 700;

KINDS.slider = KINDS.timeline = class extends ControlValue {
  snaps = true;
  #slider;

  /** @param {NamedInput[]} inputs @param {HTMLElement} element */
  constructor(inputs, element) {
    super(inputs, element);
    this.#slider = new Slider(element, find(element, "[name]", HTMLInputElement), this);
  }

  /** @param {string} value */
  show(value) {
    super.show(value);
    this.#slider.echo();
  }

  /** @param {string} text */
  goTo(text) {
    this.#slider.player.goTo(Number(text), GLIDE_MS);
  }
};
