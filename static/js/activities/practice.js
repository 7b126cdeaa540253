// Fresh exercises, which the slide's own Python deals and marks.
import { save, saved } from "./saved.js";

export class Practice {
  #root;
  #slide;
  #engine;
  #note;
  #form = null;
  #seed;
  #counts;

  constructor(root, slide, engine) {
    this.#root = root;
    this.#slide = slide;
    this.#engine = engine;
    this.#note = root.querySelector('[role="status"]');
    this.#seed = Number(saved(this.#id).seed) || 0;
    root.querySelector(".another").addEventListener("click", () => this.deal());
  }

  get #id() {
    return this.#slide.element.dataset.id;
  }

  deal() {
    this.#ask({}, ({ seed, frame, asks }) => {
      const form = this.#root.querySelector("template").content.firstElementChild.cloneNode(true);
      form.querySelector(".posed > div").innerHTML = frame.practice;
      form.querySelector(".solution > div").innerHTML = frame.solution;
      const blank = form.querySelector(".field");
      blank.replaceWith(...asks.map((ask, index) => field(blank, ask, `${this.#id}-ask-${index}`)));
      form.addEventListener("submit", (event) => this.#check(event));
      form.addEventListener("input", ({ target }) => show(target, {}));
      // An answer that follows the solution is marked, but is not progress.
      form.querySelector("details").addEventListener("toggle", () => {
        this.#counts = false;
      });
      this.#form?.remove();
      this.#root.prepend(form);
      [this.#form, this.#seed, this.#counts] = [form, seed, true];
      save(this.#id, { seed });
      form.querySelector(".posed").focus();
    });
  }

  #check(event) {
    event.preventDefault();
    const inputs = [...this.#form.querySelectorAll("input")];
    const answers = inputs.map((input) => input.value);
    this.#ask({ answers }, ({ marks }) => {
      inputs.forEach((input, index) => {
        if (input.value === answers[index]) show(input, marks[index]);
      });
      if (!marks.every(({ verdict }) => verdict === "right")) return;
      const solved = (saved(this.#id).solved ?? 0) + this.#counts;
      if (this.#counts) save(this.#id, { solved });
      this.#counts = false;
      this.#note.textContent = solved ? `All right. ${solved} solved so far.` : "All right.";
    });
  }

  #ask(request, use) {
    this.#engine.wake();
    this.#note.textContent = this.#engine.status === "running" ? "" : "Waiting for Python…";
    const seed = this.#seed;
    this.#slide.ask("practice", { ...request, kind: "practice", seed }, (reply) => {
      if (seed !== this.#seed || !this.#root.isConnected) return;
      const trouble = reply.kind === "lost" ? this.#engine.reason : reply.problem?.cause;
      this.#note.textContent = trouble ? `This needs Python. ${trouble} Press again to retry.` : "";
      if (!trouble) use(reply);
    });
  }
}

function field(blank, { label, count }, id) {
  const made = blank.cloneNode(true);
  const [name, input, remark] = made.children;
  Object.assign(name, { textContent: label, htmlFor: id });
  const hint = Object.assign(document.createElement("small"), { textContent: `${count} numbers` });
  if (count > 1) name.append(" ", hint);
  input.id = id;
  remark.id = `${id}-remark`;
  input.setAttribute("aria-describedby", remark.id);
  return made;
}

function show(input, { verdict = "", note = "" }) {
  input.parentElement.dataset.verdict = verdict;
  input.setAttribute("aria-invalid", verdict === "wrong" || verdict === "unread");
  input.nextElementSibling.innerHTML = note;
}
