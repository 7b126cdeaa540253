// A tap on a button in the figure chooses its value. A drag that starts there chooses nothing.
import { data, hit } from "../page/markup.js";

const TAP_PIXELS = 8;

/** @type {(figure: HTMLElement, controls: Controls) => void} */
export function offerButtons(figure, controls) {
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
    if (pressed) controls.values[pressed.name].choose(pressed.value);
    pressed = null;
  });
}
