// Puts a frame's markup into the page's live regions.

import morphdom from "../morphdom.js";
import { data, findAll } from "../page/markup.js";
import { redraw } from "./redraw.js";

/** @type {import("../morphdom.js").Options} */
const options = { childrenOnly: true, onBeforeElUpdated: (from, to) => !from.isEqualNode(to) };

export class Regions {
  #elements;
  /** @type {Frame} */
  #shown = {};

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#elements = findAll(root, "[data-live]");
  }

  /** @param {Frame} frame */
  show(frame) {
    for (const element of this.#elements) {
      const name = data(element, "live");
      if (frame[name] === this.#shown[name]) continue;
      const drawn = frame[name].startsWith("<svg");
      if (drawn && redraw(element, this.#shown[name] ?? "", frame[name])) continue;
      const next = document.importNode(element);
      next.innerHTML = frame[name];
      morphdom(element, next, options);
    }
    this.#shown = frame;
  }
}
