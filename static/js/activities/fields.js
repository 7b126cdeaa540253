// The boxes in which a reader types their own numbers.
import { data, find, findAll } from "../page/markup.js";
import { save, saved } from "./saved.js";

const LONGEST = 2000;

export class Fields {
  #fields;

  /**
   * Numbers `linked` to are shown in place of the saved ones, but do not replace them.
   * @param {HTMLElement} root @param {Texts} linked @param {() => void} onInput
   */
  constructor(root, linked, onInput) {
    const id = data(root, "id");
    const fields = findAll(root, ".field").map((field) => {
      const box = find(field, "[data-field]", HTMLTextAreaElement);
      return { key: data(box, "field"), box, remark: find(field, ".remark") };
    });
    this.#fields = fields;
    const typed = Object.keys(linked).length ? linked : (saved(id).typed ?? {});
    /** @param {typeof fields} which */
    const changed = (which) => {
      const now = which.map(({ key }) => [key, this.typed[key]]);
      save(id, { typed: { ...saved(id).typed, ...Object.fromEntries(now) } });
      for (const { box } of which) fit(box);
      onInput();
    };
    for (const field of fields) {
      const { key, box } = field;
      box.value = typed[key] ?? box.defaultValue;
      box.addEventListener("input", () => changed([field]));
      fit(box);
    }
    root.querySelector(".reset-numbers")?.addEventListener("click", () => {
      for (const { box } of fields) box.value = box.defaultValue;
      changed(fields);
    });
  }

  /** Only those that the reader has changed. */
  get typed() {
    const changed = this.#fields.filter(({ box }) => box.value !== box.defaultValue);
    return Object.fromEntries(changed.map(({ key, box }) => [key, box.value]));
  }

  /** Those that an address can hold. A host would refuse to serve a much longer one. */
  get linked() {
    return Object.fromEntries(
      Object.entries(this.typed).filter(([, text]) => text.length <= LONGEST),
    );
  }

  /**
   * Edited code may have other `defaults`, and an untouched box has to show what is in use.
   * @param {Texts} defaults @param {Texts} complaints
   */
  show(defaults, complaints) {
    for (const { key, box, remark } of this.#fields) {
      if (key in defaults && defaults[key] !== box.defaultValue) {
        if (box.value === box.defaultValue) box.value = defaults[key];
        box.defaultValue = defaults[key];
      }
      const complaint = complaints[key] ?? "";
      if (remark.textContent !== complaint) remark.textContent = complaint;
      box.setAttribute("aria-invalid", String(Boolean(complaint)));
    }
  }
}

/** @param {HTMLTextAreaElement} box */
function fit(box) {
  box.rows = Math.min(10, box.value.split("\n").length);
}
