// Takes hold of a figure, by mouse, finger or keyboard. A finger that scrolls takes hold of nothing.
import { stepByKey } from "../controls/player.js";
import { goesSideways } from "../controls/touch.js";
import { findAll, hit } from "../page/markup.js";
import { following, orbiting, steppersOf, trackOf } from "./gestures.js";

const PIXELS_PER_KEY = 25;
const PAGES = 10;
/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @param {SVGElement} handle */
const turnsTheView = (handle) => !handle.dataset.track;

/** A handle that goes up and down needs a finger's every move. @param {Event} event */
function isGrabbed(event) {
  const handle = hit(event, ".handle");
  if (!(handle instanceof SVGElement)) return false;
  return turnsTheView(handle) || trackOf(handle).some(({ y }, _, [first]) => y !== first.y);
}

/** The one that was pressed, or the nearest that its panel sets, or the view's. @type {(figure: Element, event: MouseEvent) => SVGGraphicsElement | undefined} */
function handleFor(figure, event) {
  const [pressed, panel] = [hit(event, ".handle"), hit(event, ".panel")];
  if (pressed instanceof SVGGraphicsElement) return pressed;
  if (!(panel instanceof SVGElement)) return;
  const { sets } = panel.dataset;
  if (!sets) return findAll(figure, ".handle", SVGGraphicsElement).find(turnsTheView);
  /** @param {Element} handle */
  const away = (handle) => {
    const { x, y } = handle.getBoundingClientRect();
    return Math.hypot(x - event.x, y - event.y);
  };
  const own = findAll(panel, `.handle[data-sets="${sets}"]`, SVGGraphicsElement);
  return own.sort((a, b) => away(a) - away(b))[0];
}

/** @type {(figure: HTMLElement, form: HTMLElement) => void} */
export function offerHandles(figure, form) {
  /** @type {{ gesture: Gesture, from: Point, begun: boolean } | null} */
  let drag = null;
  /** A finger's tap counts only once the browser calls it a click. @type {Gesture | undefined} */
  let tapped;

  figure.addEventListener("touchstart", (event) => isGrabbed(event) && event.preventDefault(), {
    passive: false,
  });
  figure.addEventListener("pointerdown", (down) => {
    tapped = undefined;
    const handle = !down.button && down.isPrimary && handleFor(figure, down);
    if (!handle) return;
    const gesture = turnsTheView(handle) ? orbiting(form, down) : following(handle, form, down);
    const byMouse = down.pointerType === "mouse";
    drag = { gesture, from: down, begun: byMouse || isGrabbed(down) };
    figure.setPointerCapture(down.pointerId);
    if (byMouse && !hit(down, ".handle")) gesture.follow(down);
    if (drag.begun) {
      down.preventDefault(); // or the focus would leave, and the arrows turn the page
      handle.focus({ preventScroll: true, focusVisible: false });
    }
  });
  figure.addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    drag.begun ||= goesSideways(drag.from, event);
    if (drag.begun) drag.gesture.follow(event);
  });
  figure.addEventListener("pointerup", () => {
    if (drag && !drag.begun) tapped = drag.gesture;
    drag = null;
  });
  figure.addEventListener("pointercancel", () => {
    if (drag?.begun) drag.gesture.undo();
    drag = null;
  });
  figure.addEventListener("click", (event) => tapped?.follow(event));
  figure.addEventListener("keydown", (event) => {
    const handle = hit(event, ".handle");
    if (!(handle instanceof SVGElement) || event.altKey || event.ctrlKey || event.metaKey) return;
    const slider = form.querySelector(`[name="${handle.dataset.sets}"]`);
    if (slider && stepByKey(slider, event)) return;
    if (press(event.key, handle, form)) event.preventDefault();
  });
}

/** Says whether the key was the handle's. @type {(key: string, handle: SVGElement, form: HTMLElement) => boolean} */
function press(key, handle, form) {
  const { x, y } = ARROWS[key] ?? { x: 0, y: 0 };
  if (turnsTheView(handle)) {
    orbiting(form, { x: 0, y: 0 }).follow({ x: x * PIXELS_PER_KEY, y: y * PIXELS_PER_KEY });
    return key in ARROWS;
  }
  const [control, up] = steppersOf(handle, form);
  if (up && y) {
    up.step -= y;
    return true;
  }
  const page = Math.ceil(control.last / PAGES);
  const by = { Home: -Infinity, End: Infinity, PageUp: page, PageDown: -page }[key] ?? x - y;
  control.step += by;
  return by !== 0;
}
