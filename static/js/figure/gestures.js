// What a drag does to the controls: it follows a handle's track, or turns the view.
import { move, tellOfMove } from "../controls/motion.js";
import { data, findAll } from "../page/markup.js";

const STEPS_PER_PIXEL = 0.6;
const FULL_CIRCLE = 360;
const LOYALTY = 12; // pixels by which the far end of a track must be nearer, to win a handle over

/** @param {SVGElement} handle @returns {Point[]} */
export function trackOf(handle) {
  const flat = data(handle, "track").split(" ").map(Number);
  return flat.flatMap((x, index) => (index % 2 ? [] : { x, y: flat[index + 1] }));
}

/** A control that a handle moves, by its steps from 0 to `last`. */
class Stepper {
  #inputs;

  /** @param {NamedInput[]} inputs */
  constructor(inputs) {
    const [input] = inputs;
    this.#inputs = inputs;
    this.last = ("options" in input ? input.length : inputs.length) - 1;
    if ("step" in input && input.step)
      this.last = Math.round((+input.max - +input.min) / +input.step);
  }

  get step() {
    const [input] = this.#inputs;
    if ("options" in input) return input.selectedIndex;
    if (input.step) return Math.round((input.valueAsNumber - +input.min) / +input.step);
    return this.#inputs.findIndex((option) => option.matches(":checked"));
  }

  set step(wanted) {
    const [[input], step] = [this.#inputs, Math.max(0, Math.min(this.last, Math.round(wanted)))];
    if (step === this.step) return;
    if ("options" in input) {
      input.selectedIndex = step;
      tellOfMove(input, false);
    } else if (input.step) move(input, +input.min + step * +input.step);
    else this.#inputs[step].click();
  }
}

/** One; or for a point, one across and one up. @type {(handle: SVGElement, form: HTMLElement) => Stepper[]} */
export function steppersOf(handle, form) {
  const named = /** @type {NamedInput[]} */ ([
    ...form.querySelectorAll(`[name="${data(handle, "sets")}"]`),
  ]);
  return "point" in handle.dataset
    ? named.map((input) => new Stepper([input]))
    : [new Stepper(named)];
}

/** The place on a track that is nearest, from 0 to 1. @type {(track: Point[], to: Point, now: number) => number} */
function nearest(track, { x, y }, now) {
  const places = track.slice(1).map((b, index) => {
    const a = track[index];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const part = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1);
    const along = Math.max(0, Math.min(1, part));
    const share = (index + along) / (track.length - 1);
    const away = Math.hypot(a.x + along * dx - x, a.y + along * dy - y);
    return { share, cost: away + (Math.abs(share - now) > 0.25 ? LOYALTY : 0) };
  });
  return places.reduce((best, place) => (place.cost < best.cost ? place : best)).share;
}

/** @type {(handle: SVGGraphicsElement, form: HTMLElement, start: MouseEvent) => Gesture} */
export function following(handle, form, start) {
  const [track, controls] = [trackOf(handle), steppersOf(handle, form)];
  const [before, panel] = [controls.map(({ step }) => step), handle.ownerSVGElement];
  // Taken by its edge, a handle does not jump under the pointer.
  const { left, right, top, bottom } = handle.getBoundingClientRect();
  const middle = start.target === handle ? { x: (left + right) / 2, y: (top + bottom) / 2 } : start;
  return {
    follow({ x, y }) {
      const place = new DOMPoint(x + middle.x - start.x, y + middle.y - start.y);
      const pointer = place.matrixTransform(panel?.getScreenCTM()?.inverse());
      const [[control, up], [low, high]] = [controls, track];
      if (up) {
        control.step = (control.last * (pointer.x - low.x)) / (high.x - low.x);
        up.step = (up.last * (pointer.y - low.y)) / (high.y - low.y);
      } else control.step = control.last * nearest(track, pointer, control.step / control.last);
    },
    undo() {
      for (const [index, control] of controls.entries()) control.step = before[index];
    },
  };
}

/** Moves the sliders that ask for a drag, by the way from `start`. @type {(form: HTMLElement, start: Point) => Gesture} */
export function orbiting(form, start) {
  const sliders = findAll(form, "[data-drag]", HTMLInputElement);
  const before = sliders.map((slider) => slider.valueAsNumber);
  /** @param {Point} point */
  const follow = ({ x, y }) => {
    sliders.forEach((slider, index) => {
      const low = Number(slider.min);
      const span = Number(slider.max) - low;
      const pixels = slider.dataset.drag === "x" ? x - start.x : y - start.y;
      const value = before[index] + pixels * STEPS_PER_PIXEL * Number(slider.step);
      move(slider, span === FULL_CIRCLE ? low + ((((value - low) % span) + span) % span) : value);
    });
  };
  return { follow, undo: () => follow(start) };
}
