// Fresh exercises, which the slide's own Python deals and marks.
import { data, find, findAll } from "../page/markup.js";
import { say } from "../page/words.js";
import { save, saved } from "./saved.js";

export class Practice {
  #root;
  #id;
  #slide;
  #engine;
  #note;
  /** @type {HTMLElement | undefined} */
  #form;
  #seed;
  #counts = false;

  /** @param {HTMLElement} root @param {Slide} slide @param {Engine} engine */
  constructor(root, slide, engine) {
    this.#root = root;
    this.#id = data(slide.element, "id");
    this.#slide = slide;
    this.#engine = engine;
    this.#note = find(root, ".note");
    this.#seed = Number(saved(this.#id).seed) || 0;
    find(root, ".another").addEventListener("click", () => this.deal());
  }

  deal() {
    this.#ask();
  }

  /** Without `answers` to mark, it asks for the next question. @param {string[]} [answers] */
  #ask(answers) {
    this.#engine.wake();
    this.#note.textContent = this.#engine.status === "running" ? "" : say("waiting.python");
    const seed = this.#seed;
    this.#slide.ask("practice", { kind: "practice", seed, answers }, (reply) => {
      if (seed !== this.#seed || !this.#root.isConnected) return;
      this.#note.textContent = "";
      if (reply.kind === "question") return this.#pose(reply);
      if (reply.kind === "marks") return this.#mark(answers ?? [], reply.marks);
      const trouble = reply.kind === "lost" ? this.#engine.reason : reply.problem.cause;
      this.#note.textContent = say("practice.trouble", { trouble });
    });
  }

  /** @param {QuestionReply} question */
  #pose({ seed, frame, asks }) {
    const { content } = find(this.#root, ".blank-exercise", HTMLTemplateElement);
    const form = document.importNode(find(content, ".exercise"), true);
    find(form, ".posed .words").innerHTML = frame.practice;
    find(form, ".solution .words").innerHTML = frame.solution;
    const model = find(form, ".field");
    const fields = asks.map((ask, index) => fieldFor(ask, model, `${this.#id}-ask-${index}`));
    model.replaceWith(...fields);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#ask(fields.map((field) => boxOf(field).value));
    });
    // An answer that follows the solution is marked, but is not progress.
    find(form, ".solution-fold").addEventListener("toggle", () => {
      this.#counts = false;
    });
    this.#form?.remove();
    this.#root.prepend(form);
    [this.#form, this.#seed, this.#counts] = [form, seed, true];
    save(this.#id, { seed });
    find(form, ".posed").focus();
  }

  /** @param {string[]} answers @param {Grade[]} marks */
  #mark(answers, marks) {
    findAll(this.#root, ".field").forEach((field, index) => {
      if (boxOf(field).value === answers[index]) showGrade(field, marks[index]);
    });
    if (!marks.every(({ verdict }) => verdict === "right")) return;
    const solved = (saved(this.#id).solved ?? 0) + Number(this.#counts);
    if (this.#counts) save(this.#id, { solved });
    this.#counts = false;
    this.#note.textContent = say(solved ? "practice.solved" : "practice.right", { count: solved });
  }
}

/** @param {HTMLElement} field */
const boxOf = (field) => find(field, ".attempt", HTMLInputElement);

/** @param {Blank} blank @param {HTMLElement} model @param {string} id */
function fieldFor({ label, count }, model, id) {
  const field = document.importNode(model, true);
  const [name, box, remark] = [find(field, ".asked-for"), boxOf(field), find(field, ".remark")];
  Object.assign(name, { textContent: label, htmlFor: id });
  const hint = Object.assign(document.createElement("small"), {
    textContent: say("field.numbers", { count }),
  });
  if (count > 1) name.append(" ", hint);
  box.id = id;
  remark.id = `${id}-remark`;
  box.setAttribute("aria-describedby", remark.id);
  box.addEventListener("input", () => showGrade(field));
  return field;
}

/** @param {HTMLElement} field @param {Grade} [grade] */
function showGrade(field, grade) {
  field.dataset.verdict = grade?.verdict ?? "";
  boxOf(field).setAttribute("aria-invalid", String(Boolean(grade && grade.verdict !== "right")));
  find(field, ".remark").innerHTML = grade?.note ?? "";
}
