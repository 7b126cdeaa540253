// A slider with its typed value, its player and its reset.
import { find } from "../page/markup.js";
import { say } from "../page/words.js";
import signs from "../signs.json" with { type: "json" };
import { move, tellOfMove } from "./motion.js";
import { Player } from "./player.js";

const { decimal, group } = signs;
// Only 1,600 and its like could be read two ways, and the page prints that for a thousand.
const GROUPED = new RegExp(`^-?[1-9]\\d{0,2}([${group}]\\d{3})+([${decimal}]\\d*)?$`);

/** As the page prints it. An input spells its value with a point, and an e. @param {string} value */
function signed(value) {
  const size = Math.abs(Number(value));
  const isExtreme = size > 0 && (size < 1e-4 || size >= 1e9);
  const [digits, power] = isExtreme ? Number(value).toExponential().split(/e\+?/) : [value];
  const raised = power?.replace(/./g, (sign) => "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"["-0123456789".indexOf(sign)]);
  return digits.replace(".", decimal).replace("-", "−") + (raised ? ` × 10${raised}` : "");
}

export class Slider {
  #input;
  #value;
  #box;
  #remark;
  #reset;
  /** The value that Reset took away, until the slider moves again. */
  #before = Number.NaN;

  /** @param {HTMLElement} control @param {Input} input @param {ControlValue} value */
  constructor(control, input, value) {
    this.#value = value;
    this.#input = input;
    this.#box = find(control, ".typed", HTMLInputElement);
    this.#remark = find(control, ".remark");
    this.player = new Player(control, input);
    this.#box.addEventListener("input", (event) => event.stopPropagation());
    this.#box.addEventListener("focus", () => this.player.stop());
    this.#box.addEventListener("change", () => this.#take(this.#box.value));
    input.addEventListener("input", () => this.echo());
    this.#reset = find(control, ".reset");
    this.#reset.addEventListener("click", ({ detail: clicks }) => {
      if (clicks > 1) return; // a double click would undo itself
      this.player.stop();
      const [usual, now] = [Number(input.defaultValue), input.valueAsNumber];
      move(input, Number.isNaN(this.#before) ? usual : this.#before, true);
      this.#before = now === usual ? Number.NaN : now;
      this.echo();
    });
  }

  echo() {
    this.#box.value = signed(this.#input.value);
    if (this.#input.valueAsNumber !== Number(this.#input.defaultValue)) this.#before = Number.NaN;
    const undoes = !Number.isNaN(this.#before);
    if (this.#reset.hasAttribute("data-undoes") !== undoes) {
      this.#reset.toggleAttribute("data-undoes", undoes);
      this.#reset.setAttribute("aria-label", say(undoes ? "control.undo" : "control.reset"));
    }
    if (this.#remark.textContent) this.#complain("");
  }

  /** @param {string} typed */
  #take(typed) {
    const { value, min, max, step } = this.#input;
    const bare = typed
      .normalize("NFKC")
      .replace(/[\s°'’]/g, "")
      .replace(/[−–]/g, "-");
    const text = bare.replace(/[×x*]10\^?/, "e");
    const spelled = (GROUPED.test(text) ? text.replaceAll(group, "") : text).replace(",", ".");
    if (this.#value.set(spelled)) return tellOfMove(this.#input, true);
    const offer = Object.entries({ value, min, max, step }).map(([k, n]) => [k, signed(n)]);
    this.#complain(say("control.refused", Object.fromEntries(offer)));
  }

  /** @param {string} words */
  #complain(words) {
    this.#remark.textContent = words;
    this.#box.setAttribute("aria-invalid", String(Boolean(words)));
  }
}
