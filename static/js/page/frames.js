// Frames that the build rendered, on a grid of settings.

import { unzipped } from "../python/download.js";

/** @type {(url: string, controls: Controls) => Promise<Frames>} */
export async function fetchFrames(url, controls) {
  return new Frames(await new Response(await unzipped(url)).json(), controls);
}

export class Frames {
  #grid;
  #frames;

  /** @param {FramesFile} file @param {Controls} controls */
  constructor({ grid, frames }, { values }) {
    for (const name in grid)
      grid[name] = grid[name].map((text) => values[name].parse(text) ?? text);
    this.#grid = grid;
    this.#frames = frames;
  }

  /** @param {State} state */
  at(state) {
    let index = 0;
    for (const [name, values] of Object.entries(this.#grid)) {
      const place = values.indexOf(state[name]);
      if (place < 0) return null;
      index = index * values.length + place;
    }
    return this.#frames[index];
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
      const [wanted, was] = [Number(state[name]), Number(before[name])];
      const onward = this.#grid[name].filter((value) => (+value - was) * (wanted - was) > 0);
      const values = name === stepped && onward.length ? onward : this.#grid[name];
      return [
        name,
        values.reduce((a, b) => (Math.abs(+b - wanted) < Math.abs(+a - wanted) ? b : a)),
      ];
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
