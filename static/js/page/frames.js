// Frames that the build rendered, on a grid of settings.

import { means } from "../controls/slider.js";
import { unzipped } from "../python/download.js";

export async function fetchFrames(url) {
  return new Frames(await new Response(await unzipped(url)).json());
}

class Frames {
  #grid;
  #frames;

  /** `grid` lists each control's values; `frames` runs through them with the last the fastest. */
  constructor({ grid, frames }) {
    this.#grid = grid;
    this.#frames = frames;
  }

  at(state) {
    let index = 0;
    for (const [name, values] of Object.entries(this.#grid)) {
      const place = this.#place(name, state);
      if (place < 0) return null;
      index = index * values.length + place;
    }
    return this.#frames[index];
  }

  /** A slider with one value on the grid would seem stuck, so it waits for Python instead. */
  snaps(name) {
    return this.#grid[name].length > 1;
  }

  /** Grid values for the `sliders`. The one that was `stepped` does not fall back to `before`. */
  nearest(state, sliders, stepped, before) {
    const entries = sliders.map((name) => {
      const [wanted, was] = [Number(state[name]), Number(before[name])];
      const onward = this.#grid[name].filter((value) => (value - was) * (wanted - was) > 0);
      const values = name === stepped && onward.length ? onward : this.#grid[name];
      const nearer = (a, b) => (Math.abs(b - wanted) < Math.abs(a - wanted) ? b : a);
      return [name, values.reduce(nearer)];
    });
    return Object.fromEntries(entries);
  }

  /** A whole setting on the grid. Other controls stay if they can, or else go back to `before`. */
  anyNear(state, sliders, before) {
    const entries = Object.entries(this.#grid).map(([name, values]) => {
      const places = [this.#place(name, state), this.#place(name, before), 0];
      return [name, values[places.find((place) => place >= 0)]];
    });
    return { ...Object.fromEntries(entries), ...this.nearest(state, sliders, null, before) };
  }

  #place(name, state) {
    return this.#grid[name].findIndex(
      (value) => value === state[name] || means(value, state[name]),
    );
  }
}
