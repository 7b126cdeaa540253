// Tells a screen reader the result once a gesture is over, and not at every frame of it.

const QUIET_MS = 500;
const UNDER_WAY = '.play[aria-pressed="true"], [data-running]';

let held = false;
for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
  const note = () => {
    held = type === "pointerdown";
  };
  addEventListener(type, note, true);
}

export class Announcer {
  #root;
  #words;
  #timer;

  constructor(root, words) {
    this.#root = root;
    this.#words = words;
  }

  moved() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const root = this.#root;
      if (!root.isConnected) return;
      if (held || root.matches("[data-stale]") || root.querySelector(UNDER_WAY)) this.moved();
      else root.querySelector(".announcer").textContent = this.#words();
    }, QUIET_MS);
  }
}
