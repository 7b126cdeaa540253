// Dragging across the figure, or arrow keys on it, move the sliders that ask for it.
import { move } from "../controls/motion.js";

const STEPS_PER_PIXEL = 0.6;
const PIXELS_PER_KEY = 25;
const FULL_CIRCLE = 360;
const arrows = {
  ArrowLeft: { x: -PIXELS_PER_KEY, y: 0 },
  ArrowRight: { x: PIXELS_PER_KEY, y: 0 },
  ArrowUp: { x: 0, y: -PIXELS_PER_KEY },
  ArrowDown: { x: 0, y: PIXELS_PER_KEY },
};

export function dragToMove(figure, sliders) {
  if (!sliders.length) return;
  const values = () => sliders.map((slider) => slider.valueAsNumber);
  const shift = (from, pixels) => {
    sliders.forEach((slider, index) => {
      const [low, span] = [Number(slider.min), slider.max - slider.min];
      const value = from[index] + pixels[slider.dataset.drag] * STEPS_PER_PIXEL * slider.step;
      move(slider, span === FULL_CIRCLE ? low + ((((value - low) % span) + span) % span) : value);
    });
  };

  let grip = null;
  figure.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    grip = { x: event.clientX, y: event.clientY, from: values() };
    figure.setPointerCapture(event.pointerId);
  });
  figure.addEventListener("pointermove", (event) => {
    if (!grip || !event.isPrimary) return;
    shift(grip.from, { x: event.clientX - grip.x, y: event.clientY - grip.y });
  });
  figure.addEventListener("lostpointercapture", (event) => {
    if (event.target === figure) grip = null;
  });
  figure.addEventListener("keydown", (event) => {
    if (!(event.key in arrows) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    shift(values(), arrows[event.key]);
  });
}
