// The slide's Python, to read and to edit. Every keystroke is saved.
import { find, findOptional } from "../page/markup.js";
import { say } from "../page/words.js";
import { keep, onSavedElsewhere, saved } from "./saved.js";

export class Editor {
  #root;
  #id;
  #sources;
  /** @type {SavedEdits} */
  #edits = {};
  #files;
  #text;
  #scroller;
  #gutter;
  #remark;
  #printed;
  #undo;
  /** @type {Problem | null} */
  #faulty = null;

  /** @param {HTMLDetailsElement} root @param {string} id @param {Texts} sources @param {AbortSignal} left @param {() => void} run */
  constructor(root, id, sources, left, run) {
    this.#root = root;
    this.#id = id;
    this.#sources = sources;
    this.#files = find(root, ".files", HTMLSelectElement);
    this.#text = find(root, ".python", HTMLTextAreaElement);
    this.#remark = find(root, ".remark");
    this.#scroller = find(root, ".code");
    this.#gutter = find(root, ".gutter");
    this.#printed = find(root, ".printed");
    this.#undo = find(root, ".undo");
    this.#undo.addEventListener("click", () => this.#bringBack());
    onSavedElsewhere(left, () => {
      if (JSON.stringify(saved(id).edits ?? {}) === JSON.stringify(this.#edits)) return;
      this.#load();
      this.say(say("editor.elsewhere"));
    });
    this.#files.addEventListener("change", () => this.#open());
    this.#text.addEventListener("input", () => this.#edited());
    this.#text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (event.ctrlKey || event.metaKey) run();
      else this.#newLine();
    });
    this.#load();

    const edits = Object.entries(this.#edits);
    const changed = edits.some(([file, { original }]) => original !== sources[file]);
    if (edits.length) {
      root.open = true;
      this.say(say(changed ? "editor.back-outdated" : "editor.back"));
    }
  }

  get edits() {
    const used = Object.entries(this.#edits).filter(([file]) => file in this.#sources);
    return Object.fromEntries(used.map(([file, { text }]) => [file, text]));
  }

  /** Puts the book's code back in the open file, and returns that file's path. */
  reset() {
    const file = this.#files.value;
    const { [file]: edit, ...edits } = this.#edits;
    if (edit) this.#save({ edits, discarded: { ...saved(this.#id).discarded, [file]: edit } });
    this.#open();
    this.#scroller.scrollTo(0, 0);
    return file;
  }

  /** @type {(words: string, printed?: string, mistake?: Problem | null) => void} */
  say(words, printed = "", mistake = null) {
    if (this.#remark.textContent !== words) this.#remark.textContent = words;
    Object.assign(this.#printed, { textContent: printed, hidden: !printed });
    this.#text.setAttribute("aria-invalid", String(Boolean(mistake)));
    if (!mistake && !this.#faulty) return;
    this.#faulty = mistake;
    if (mistake && mistake.file !== this.#files.value && mistake.file in this.#sources) {
      this.#files.value = mistake.file;
      this.#open();
    }
    this.#layOut();
    const [box, mark] = [this.#scroller, findOptional(this.#gutter, "mark")];
    if (mark) box.scrollTop = mark.offsetTop - box.clientHeight / 2;
  }

  #load() {
    const { edits = {}, discarded } = saved(this.#id);
    this.#edits = edits;
    // The book may have moved or dropped a file since. What was written in it still shows.
    const listed = [...this.#files.options].map(({ value }) => value);
    for (const file in { ...edits, ...discarded }) {
      if (!listed.includes(file)) this.#files.add(new Option(say("editor.unused", { file }), file));
    }
    this.#open();
  }

  #open() {
    const file = this.#files.value;
    this.#text.value = this.#edits[file]?.text ?? this.#sources[file] ?? "";
    this.#layOut();
  }

  #edited() {
    const [file, text] = [this.#files.value, this.#text.value];
    const original = this.#sources[file];
    const edits = { ...saved(this.#id).edits, [file]: { text, original } };
    if (text === original) delete edits[file];
    this.#save({ edits });
    this.say(say("editor.not-run"));
    this.#layOut();
  }

  #bringBack() {
    const file = this.#files.value;
    const { [file]: edit, ...discarded } = saved(this.#id).discarded ?? {};
    if (edit) this.#save({ edits: { ...this.#edits, [file]: edit }, discarded });
    find(this.#root, ".run").focus();
    this.#open();
    this.say(say("editor.back"));
  }

  /** @param {SavedWork & { edits: SavedEdits }} changes */
  #save(changes) {
    this.#edits = changes.edits;
    keep(this.#id, changes, this.#root);
  }

  #newLine() {
    const before = this.#text.value.slice(0, this.#text.selectionStart);
    const line = before.slice(before.lastIndexOf("\n") + 1);
    const indent = line.replace(/[^ ].*/s, "") + (line.endsWith(":") ? "    " : "");
    document.execCommand("insertText", false, `\n${indent}`); // the one way that Undo can follow
  }

  /** The box grows with its text, so that it and the line numbers scroll as one. */
  #layOut() {
    const open = this.#files.value;
    this.#undo.hidden = open in this.#edits || !saved(this.#id).discarded?.[open];
    for (const option of [...this.#files.options].filter(({ value }) => value in this.#sources)) {
      const file = option.value.replace(/.*\//, "");
      option.text = option.value in this.#edits ? say("editor.edited", { file }) : file;
    }
    const lines = this.#text.value.split("\n");
    this.#text.rows = lines.length + 1;
    this.#text.cols = lines.reduce((most, line) => Math.max(most, line.length), 0) + 4;
    const faulty = this.#faulty?.file === open && this.#faulty.line;
    /** @param {number} line */
    const number = (line) => (line === faulty ? `<mark>${line}</mark>` : line);
    this.#gutter.innerHTML = lines.map((_, index) => number(index + 1)).join("\n");
  }
}
