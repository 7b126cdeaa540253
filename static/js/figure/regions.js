// Puts a frame's markup into the page's live regions.

import morphdom from "../morphdom.js";
import { redraw } from "./redraw.js";

const options = { childrenOnly: true, onBeforeElUpdated: (from, to) => !from.isEqualNode(to) };

export class Regions {
  #elements;
  #shown = {};

  constructor(root) {
    this.#elements = [...root.querySelectorAll("[data-live]")];
  }

  show(frame) {
    for (const element of this.#elements) {
      const name = element.dataset.live;
      if (frame[name] === this.#shown[name]) continue;
      const drawn = frame[name].startsWith("<svg");
      if (drawn && redraw(element, this.#shown[name] ?? "", frame[name])) continue;
      const next = element.cloneNode(false);
      next.innerHTML = frame[name];
      morphdom(element, next, options);
    }
    this.#shown = frame;
  }
}
