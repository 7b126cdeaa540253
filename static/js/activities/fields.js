// The boxes in which a reader types their own numbers.
import { save, saved } from "./saved.js";

const LONGEST = 2000;

export class Fields {
  #boxes;

  /** Numbers `linked` to are shown in place of the saved ones, but do not replace them. */
  constructor(root, linked, onInput) {
    const { id } = root.dataset;
    this.#boxes = [...root.querySelectorAll("[data-field]")];
    const typed = Object.keys(linked).length ? linked : (saved(id).typed ?? {});
    const changed = (boxes) => {
      const now = boxes.map((box) => [box.dataset.field, this.typed[box.dataset.field]]);
      save(id, { typed: { ...saved(id).typed, ...Object.fromEntries(now) } });
      boxes.forEach(fit);
      onInput();
    };
    for (const box of this.#boxes) {
      box.value = typed[box.dataset.field] ?? box.defaultValue;
      box.addEventListener("input", () => changed([box]));
      fit(box);
    }
    root.querySelector(".reset-numbers")?.addEventListener("click", () => {
      for (const box of this.#boxes) box.value = box.defaultValue;
      changed(this.#boxes);
    });
  }

  /** Only those that the reader has changed. */
  get typed() {
    const changed = this.#boxes.filter((box) => box.value !== box.defaultValue);
    return Object.fromEntries(changed.map((box) => [box.dataset.field, box.value]));
  }

  /** Those that an address can hold. A host would refuse to serve a much longer one. */
  get linked() {
    return Object.fromEntries(
      Object.entries(this.typed).filter(([, text]) => text.length <= LONGEST),
    );
  }

  /** Edited code may have other `defaults`, and an untouched box has to show what is in use. */
  show({ defaults = {}, complaints = {} }) {
    for (const box of this.#boxes) {
      const { field } = box.dataset;
      if (field in defaults && defaults[field] !== box.defaultValue) {
        if (box.value === box.defaultValue) box.value = defaults[field];
        box.defaultValue = defaults[field];
      }
      const [remark, complaint = ""] = [box.nextElementSibling, complaints[field]];
      if (remark.textContent !== complaint) remark.textContent = complaint;
      box.setAttribute("aria-invalid", Boolean(complaint));
    }
  }
}

function fit(box) {
  box.rows = Math.min(10, box.value.split("\n").length);
}
