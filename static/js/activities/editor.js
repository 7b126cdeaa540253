// The slide's Python, to read and to edit. Every keystroke is saved.
import { find, findOptional } from "../page/markup.js";
import { say } from "../page/words.js";
import { save, saved } from "./saved.js";

export class Editor {
  #id;
  #sources;
  #edits;
  #files;
  #text;
  #scroller;
  #gutter;
  #remark;
  #printed;
  /** @type {Problem | null} */
  #faulty = null;

  /** @param {HTMLDetailsElement} root @param {string} id @param {Texts} sources @param {() => void} run */
  constructor(root, id, sources, run) {
    this.#id = id;
    this.#sources = sources;
    this.#files = find(root, ".files", HTMLSelectElement);
    this.#text = find(root, ".python", HTMLTextAreaElement);
    this.#remark = find(root, ".remark");
    this.#scroller = find(root, ".code");
    this.#gutter = find(root, ".gutter");
    this.#printed = find(root, ".printed");
    this.#edits = saved(id).edits ?? {};
    // The book may have moved or dropped a file since. What was written in it still shows.
    for (const file of Object.keys(this.#edits).filter((file) => !(file in sources))) {
      this.#files.add(new Option(say("editor.unused", { file }), file));
    }
    this.#files.addEventListener("change", () => this.#open());
    this.#text.addEventListener("input", () => this.#edited());
    this.#text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (event.ctrlKey || event.metaKey) run();
      else this.#newLine();
    });
    this.#open();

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

  /** Forgets the edits. Undo, in the box, brings back those of the open file. */
  reset() {
    this.#text.select();
    this.#insert(this.#sources[this.#files.value] ?? "");
    this.#edits = {};
    save(this.#id, { edits: {} });
    this.#text.setSelectionRange(0, 0);
    this.#scroller.scrollTo(0, 0);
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

  #open() {
    this.#text.value =
      this.#edits[this.#files.value]?.text ?? this.#sources[this.#files.value] ?? "";
    this.#layOut();
  }

  #edited() {
    const [file, text] = [this.#files.value, this.#text.value];
    const original = this.#sources[file];
    this.#edits = { ...saved(this.#id).edits, [file]: { text, original } };
    if (text === original) delete this.#edits[file];
    const kept = save(this.#id, { edits: this.#edits });
    this.say(say(kept ? "editor.not-run" : "editor.not-kept"));
    this.#layOut();
  }

  #newLine() {
    const before = this.#text.value.slice(0, this.#text.selectionStart);
    const line = before.slice(before.lastIndexOf("\n") + 1);
    this.#insert(`\n${line.replace(/[^ ].*/s, "")}${line.endsWith(":") ? "    " : ""}`);
  }

  /** The one way to change the text that Undo can follow. @param {string} text */
  #insert(text) {
    this.#text.focus({ preventScroll: true });
    document.execCommand("insertText", false, text);
  }

  /** The box grows with its text, so that it and the line numbers scroll as one. */
  #layOut() {
    const lines = this.#text.value.split("\n");
    this.#text.rows = lines.length + 1;
    this.#text.cols = lines.reduce((most, line) => Math.max(most, line.length), 0) + 4;
    const faulty = this.#faulty?.file === this.#files.value && this.#faulty.line;
    /** @param {number} line */
    const number = (line) => (line === faulty ? `<mark>${line}</mark>` : line);
    this.#gutter.innerHTML = lines.map((_, index) => number(index + 1)).join("\n");
  }
}
