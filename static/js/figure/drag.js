// Dragging across the figure, or arrow keys on it, move the sliders that ask for it.
import { move } from "../controls/motion.js";

const STEPS_PER_PIXEL = 0.6;
const PIXELS_PER_KEY = 25;
const FULL_CIRCLE = 360;
/** @type {Record<string, Point>} */
const arrows = {
  ArrowLeft: { x: -PIXELS_PER_KEY, y: 0 },
  ArrowRight: { x: PIXELS_PER_KEY, y: 0 },
  ArrowUp: { x: 0, y: -PIXELS_PER_KEY },
  ArrowDown: { x: 0, y: PIXELS_PER_KEY },
};

/** @type {(figure: HTMLElement, sliders: Input[]) => void} */
export function dragToMove(figure, sliders) {
  if (!sliders.length) return;
  const values = () => sliders.map((slider) => slider.valueAsNumber);
  /** @type {(from: number[], pixels: Point) => void} */
  const shift = (from, pixels) => {
    sliders.forEach((slider, index) => {
      const low = Number(slider.min);
      const span = Number(slider.max) - low;
      const along = slider.dataset.drag === "x" ? pixels.x : pixels.y;
      const value = from[index] + along * STEPS_PER_PIXEL * Number(slider.step);
      move(slider, span === FULL_CIRCLE ? low + ((((value - low) % span) + span) % span) : value);
    });
  };

  /** @type {Point & { from: number[] } | null} */
  let start = null;
  figure.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    start = { x: event.clientX, y: event.clientY, from: values() };
    figure.setPointerCapture(event.pointerId);
  });
  figure.addEventListener("pointermove", (event) => {
    if (!start || !event.isPrimary) return;
    shift(start.from, { x: event.clientX - start.x, y: event.clientY - start.y });
  });
  figure.addEventListener("lostpointercapture", (event) => {
    if (event.target === figure) start = null;
  });
  figure.addEventListener("keydown", (event) => {
    if (!(event.key in arrows) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    shift(values(), arrows[event.key]);
  });
}
