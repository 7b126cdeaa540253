// The boxes in which a reader types their own numbers.
import { data, find, findAll } from "../page/markup.js";
import { keep, onSavedElsewhere, saved } from "./saved.js";

const LONGEST = 2000; // a host would refuse to serve a much longer address

/** @type {(texts: Texts, test: (text: string, key: string) => boolean) => Texts} */
const only = (texts, test) =>
  Object.fromEntries(Object.entries(texts).filter(([key, text]) => test(text, key)));
/** @param {Texts} texts */
const linkable = (texts) => only(texts, (text) => text.length <= LONGEST);

export class Fields {
  #root;
  #id;
  #fields;
  #onInput;
  #isEmbedded = "embedded" in document.documentElement.dataset;
  /** The boxes hold a link's numbers, which are not the reader's own. */
  #isBorrowed;
  /** What Undo would bring back. @type {SavedWork["replaced"]} */
  #replaced;

  /**
   * Numbers `linked` to are shown in place of the saved ones, but do not replace them.
   * @param {HTMLElement} workbench @param {Texts} linked @param {AbortSignal} left @param {() => void} onInput
   */
  constructor(workbench, linked, left, onInput) {
    this.#root = find(workbench, ".yours");
    this.#id = data(workbench, "id");
    this.#onInput = onInput;
    this.#fields = findAll(this.#root, ".field").map((field) => {
      const box = find(field, "[data-field]", HTMLTextAreaElement);
      box.addEventListener("input", () => this.#changed());
      return { key: data(box, "field"), box, remark: find(field, ".remark") };
    });
    this.#fill(linked);
    this.#isBorrowed =
      this.#isEmbedded || (Object.keys(linked).length > 0 && !this.#holds(linkable(this.#own)));
    if (!this.#isBorrowed) this.#loadOwn();
    this.#layOut();

    /** @param {string} selector @param {() => void} act */
    const onClick = (selector, act) =>
      find(this.#root, selector).addEventListener("click", () => {
        act();
        this.#changed();
        if (find(this.#root, selector).closest("[hidden]"))
          find(this.#root, ".reset-numbers").focus();
      });
    onClick(".reset-numbers", () => {
      if (!this.#holds({})) this.#replaced = { before: this.typed, after: {} };
      this.#fill({});
    });
    onClick(".undo", () => this.#fill(this.#replaced?.before ?? {}));
    onClick(".use-mine", () => this.#loadOwn());
    onClick(".keep-these", () => {
      this.#replaced = { before: this.#own, after: this.typed };
      this.#isBorrowed = false;
    });
    onSavedElsewhere(left, () => {
      if (!this.#isBorrowed && !this.#holds(this.#own)) {
        this.#loadOwn();
        onInput();
      }
      this.#layOut();
    });
  }

  /** Only those that differ from the book's. */
  get typed() {
    const changed = this.#fields.filter(({ box }) => box.value !== box.defaultValue);
    return Object.fromEntries(changed.map(({ key, box }) => [key, box.value]));
  }

  /** For a link that shows these numbers, whatever its reader has saved. */
  get all() {
    return linkable(Object.fromEntries(this.#fields.map(({ key, box }) => [key, box.value])));
  }

  /** For this page's own address. */
  get linked() {
    return this.#isBorrowed ? this.all : linkable(this.typed);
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

  get #own() {
    return saved(this.#id).typed ?? {};
  }

  /** Saving what is in the boxes would cost the reader their own numbers. */
  get #isGuest() {
    return (
      this.#isBorrowed && (this.#isEmbedded || this.#fields.some(({ key }) => key in this.#own))
    );
  }

  /** @param {Texts} texts */
  #holds(texts) {
    return this.#fields.every(({ key, box }) => box.value === (texts[key] ?? box.defaultValue));
  }

  /** @param {Texts} texts */
  #fill(texts) {
    for (const { key, box } of this.#fields) box.value = texts[key] ?? box.defaultValue;
  }

  #loadOwn() {
    this.#isBorrowed = false;
    this.#replaced = saved(this.#id).replaced;
    this.#fill(this.#own);
  }

  #changed() {
    if (!this.#isGuest) {
      this.#isBorrowed = false;
      const dropped = only(this.#own, (_, name) => this.#fields.every(({ key }) => key !== name));
      keep(
        this.#id,
        { typed: { ...dropped, ...this.typed }, replaced: this.#replaced },
        this.#root,
      );
    }
    this.#layOut();
    this.#onInput();
  }

  #layOut() {
    for (const { box } of this.#fields) box.rows = Math.min(10, box.value.split("\n").length);
    find(this.#root, ".borrowed").hidden = !this.#isGuest || this.#isEmbedded;
    find(this.#root, ".undo").hidden = !this.#replaced || !this.#holds(this.#replaced.after);
  }
}
