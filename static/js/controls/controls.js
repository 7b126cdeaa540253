// The controls, as a state: each control's name with the text of its value.
import { move, tellOfMove } from "./motion.js";
import { means, Slider, setNumber } from "./slider.js";

const GLIDE_MS = 700;

export class Controls {
  #form;
  #inputs = new Map();
  #sliders = new Map();

  constructor(form) {
    this.#form = form;
    for (const input of form.querySelectorAll("[name]")) {
      this.#inputs.set(input.name, [...(this.#inputs.get(input.name) ?? []), input]);
    }
    this.names = [...this.#inputs.keys()];
    for (const control of form.querySelectorAll(".slider")) {
      this.#sliders.set(control.querySelector("[name]").name, new Slider(control));
    }
    this.sliders = [...this.#sliders.keys()];
    form.addEventListener("submit", (event) => event.preventDefault());
    for (const seed of form.querySelectorAll(".seed")) {
      const input = seed.querySelector("input");
      seed.querySelector("button").addEventListener("click", () => {
        move(
          input,
          input.validity.valid && input.value !== input.max ? input.valueAsNumber + 1 : 0,
        );
      });
    }
  }

  get state() {
    const entries = [...this.#inputs].map(([name, inputs]) => {
      const chosen = isTicked(inputs[0]) ? inputs.filter((input) => input.checked) : inputs;
      return [name, chosen.map((input) => input.value).join()];
    });
    return Object.fromEntries(entries);
  }

  /** The state without tasks' reports, which are too long for a link. */
  get linked() {
    const inLink = ([name]) => this.#inputs.get(name)[0].type !== "hidden";
    return Object.fromEntries(Object.entries(this.state).filter(inLink));
  }

  set enabled(enabled) {
    for (const input of this.#form.querySelectorAll("input, select, button"))
      input.disabled = !enabled;
  }

  /** Moves the controls as the reader would, slowly enough to be followed. */
  goTo(state) {
    for (const [name, value] of Object.entries(state)) {
      const slider = this.#sliders.get(name);
      if (slider) slider.player.goTo(Number(value), GLIDE_MS);
      else if (this.set(name, value)) tellOfMove(this.#inputs.get(name)[0], true);
    }
  }

  assign(state) {
    for (const [name, value] of Object.entries(state ?? {})) this.set(name, value);
  }

  /** Sets a control if it offers that value, and says whether it did. */
  set(name, typed) {
    const inputs = this.#inputs.get(name);
    const [input] = inputs;
    if (input.type === "hidden") {
      input.value = typed;
      return true;
    }
    const text = typed.trim().replace("−", "-").toLowerCase();
    if (input.type === "range" || input.type === "number") {
      const taken = setNumber(input, text);
      this.#sliders.get(name)?.echo();
      return taken;
    }
    const options = input.options ? [...input.options] : inputs;
    const wanted = input.type === "checkbox" ? text.split(/[, ]+/).filter(Boolean) : [text];
    const found = wanted.map((each) => options.find((option) => means(option.value, each)));
    if (found.includes(undefined)) return false;
    for (const option of options) {
      option[input.options ? "selected" : "checked"] = found.includes(option);
    }
    return true;
  }
}

const isTicked = (input) => input.type === "radio" || input.type === "checkbox";

export const sameState = (a, b) => Object.keys(a).every((name) => a[name] === b[name]);
