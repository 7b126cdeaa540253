// Dragging on a panel that shows a slider's value sets that slider.

import { move } from "../controls/motion.js";
import { data, find, hit } from "../page/markup.js";

const SLOP_PIXELS = 4; // a finger may be starting to scroll
/** @param {string} text */
const numbers = (text) => text.split(" ").map(Number);

/** @type {(figure: HTMLElement, form: HTMLElement) => void} */
export function dragToSet(figure, form) {
  /** @type {((event: PointerEvent) => void) | null} */
  let follow = null;
  figure.addEventListener("pointerdown", (down) => {
    const panel = hit(down, "[data-sets]");
    if (!(panel instanceof SVGSVGElement) || down.button || !down.isPrimary) return;
    const slider = find(form, `[name="${panel.dataset.sets}"]`, HTMLInputElement);
    const inverse = panel.getScreenCTM()?.inverse();
    /** @param {PointerEvent} event */
    const place = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(inverse);
    const value = (panel.dataset.about ? turning : sliding)(panel, place(down), slider);
    let dragging = down.pointerType === "mouse";
    follow = (event) => {
      dragging ||= event.type === "pointerup" || Math.abs(event.x - down.x) > SLOP_PIXELS;
      if (dragging) move(slider, value(place(event)));
    };
    figure.setPointerCapture(down.pointerId);
    follow(down);
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
    figure.addEventListener(type, (event) => event.isPrimary && follow?.(event));
  }
  figure.addEventListener("lostpointercapture", (event) => {
    if (event.target === figure) follow = null;
  });
}

/** @type {Gesture} */
function sliding(panel) {
  const [left, right, low, high] = numbers(data(panel, "along"));
  return ({ x }) => low + ((x - left) / (right - left)) * (high - low);
}

/** The slider gains the degrees that the pointer goes round the nearest centre. @type {Gesture} */
function turning(panel, start, slider) {
  const flat = numbers(data(panel, "about"));
  const centres = flat.flatMap((x, index) => (index % 2 ? [] : [[x, flat[index + 1]]]));
  /** @param {number[]} centre */
  const away = ([x, y]) => Math.hypot(x - start.x, y - start.y);
  const [cx, cy] = centres.reduce((a, b) => (away(b) < away(a) ? b : a));
  /** @param {Point} point */
  const heading = ({ x, y }) => (Math.atan2(cy - y, x - cx) * 180) / Math.PI;
  let [value, last] = [slider.valueAsNumber, heading(start)];
  return (point) => {
    const turned = ((heading(point) - last + 540) % 360) - 180;
    last = heading(point);
    value = Math.max(Number(slider.min), Math.min(Number(slider.max), value + turned));
    return value;
  };
}
