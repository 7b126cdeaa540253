// Frames that the build rendered, on a grid of settings. Each can be shown as soon as it is in.

import { unzipped } from "../python/download.js";

/**
 * Calls `onMore` as the file arrives. Its first line is a FramesIndex, and each other a frame.
 * @type {(url: string, controls: Controls, onMore: (frames: Frames) => void, cache?: RequestCache) => Promise<void>}
 */
export async function fetchFrames(url, controls, onMore, cache) {
  const reader = (await unzipped(url, cache)).pipeThrough(new TextDecoderStream()).getReader();
  /** @type {string[]} */
  const lines = [];
  let [frames, unfinished] = [/** @type {Frames | null} */ (null), ""];
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      lines.push(...(unfinished + chunk.value).split("\n"));
      unfinished = lines.pop() ?? "";
      if (!lines.length) continue;
      frames ??= new Frames(lines, controls);
      onMore(frames);
    }
  } finally {
    if (frames) frames.ended = true;
  }
  if (!frames?.complete) throw new Error(`${url} was cut short`);
}

/** A slider has one, and a point two. @param {string} value */
const numbers = (value) => value.split(",").map(Number);

export class Frames {
  /** No more lines will come. */
  ended = false;
  #grid;
  #order;
  #lines;

  /** `lines` goes on growing. @param {string[]} lines @param {Controls} controls */
  constructor(lines, { values }) {
    /** @type {FramesIndex} */
    this.index = JSON.parse(lines[0]);
    const { grid, order } = this.index;
    for (const name in grid)
      grid[name] = grid[name].map((text) => values[name].parse(text) ?? text);
    this.#grid = grid;
    this.#order = order;
    this.#lines = lines;
  }

  get complete() {
    return this.#lines.length > this.#order.length;
  }

  get count() {
    return Object.values(this.#grid).reduce((count, values) => count * values.length, 1);
  }

  /** If it is on the grid. @param {State} state */
  numberOf(state) {
    let number = 0;
    for (const [name, values] of Object.entries(this.#grid)) {
      const place = values.indexOf(state[name]);
      if (place < 0) return null;
      number = number * values.length + place;
    }
    return number;
  }

  /** @type {(state: State) => Frame | null} */
  at(state) {
    const line = 1 + this.#order.indexOf(this.numberOf(state) ?? -1);
    return JSON.parse((line && this.#lines[line]) || "null");
  }

  /**
   * A slider with one value on the grid would seem stuck, so it waits for Python instead.
   * @param {string} name
   */
  snaps(name) {
    return this.#grid[name].length > 1;
  }

  /**
   * Grid values for the `sliders`. The one that was `stepped` does not fall back to `before`.
   * @type {(state: State, sliders: string[], stepped: string, before: State) => State}
   */
  nearest(state, sliders, stepped, before) {
    const entries = sliders.map((name) => {
      const [wanted, was] = [numbers(state[name]), numbers(before[name])];
      /** @param {string} value */
      const isOnward = (value) =>
        numbers(value).some((at, i) => (at - was[i]) * (wanted[i] - was[i]) > 0);
      /** @param {string} value */
      const away = (value) => Math.hypot(...numbers(value).map((at, i) => at - wanted[i]));
      const onward = this.#grid[name].filter(isOnward);
      const values = name === stepped && onward.length ? onward : this.#grid[name];
      return [name, values.reduce((a, b) => (away(b) < away(a) ? b : a))];
    });
    return Object.fromEntries(entries);
  }

  /**
   * A whole setting on the grid. Other controls stay if they can, or else go back to `before`.
   * @type {(state: State, sliders: string[], before: State) => State}
   */
  anyNear(state, sliders, before) {
    const entries = Object.entries(this.#grid).map(([name, values]) => {
      const kept = [state[name], before[name]].find((value) => values.includes(value));
      return [name, kept ?? values[0]];
    });
    return { ...Object.fromEntries(entries), ...this.nearest(state, sliders, "", before) };
  }
}
