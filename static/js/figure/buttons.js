// A tap on a button in the figure chooses its value. A drag that starts there chooses nothing.
import { tellOfMove } from "../controls/motion.js";
import { data, findAll, hit } from "../page/markup.js";

const TAP_PIXELS = 8;

/** @type {(figure: HTMLElement, form: HTMLElement, controls: Controls) => void} */
export function offerButtons(figure, form, controls) {
  /** Noted at once, since the figure may be redrawn before the click. @type {{ name: string, value: string, at: Point } | null} */
  let pressed = null;
  figure.addEventListener("pointerdown", (at) => {
    const button = hit(at, ".button-in-figure");
    pressed =
      button instanceof SVGElement
        ? { name: data(button, "name"), value: data(button, "value"), at }
        : null;
  });
  figure.addEventListener("pointermove", ({ x, y }) => {
    if (pressed && Math.hypot(x - pressed.at.x, y - pressed.at.y) > TAP_PIXELS) pressed = null;
  });
  figure.addEventListener("click", () => {
    if (!pressed) return;
    const { name, value } = pressed;
    const boxes = findAll(form, `[name="${name}"][type="checkbox"]`, HTMLInputElement);
    const box = boxes.find((each) => each.value === controls.values[name].parse(value));
    pressed = null;
    if (box) box.click();
    else if (controls.set(name, value)) tellOfMove(controls.values[name].input, true);
  });
}
