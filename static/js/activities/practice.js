// Fresh exercises, which the slide's own Python deals and marks.
import { data, find, findAll } from "../page/markup.js";
import { say } from "../page/words.js";
import { keep, onSavedElsewhere, save, saved } from "./saved.js";

export class Practice {
  #root;
  #id;
  #slide;
  #engine;
  #note;
  /** The exercise on show. It is saved until it is solved. @type {Attempt | undefined} */
  #attempt;
  #isSolved = false;

  /** @param {HTMLElement} root @param {Slide} slide @param {Engine} engine @param {AbortSignal} left */
  constructor(root, slide, engine, left) {
    this.#root = root;
    this.#id = data(slide.element, "id");
    this.#slide = slide;
    this.#engine = engine;
    this.#note = find(root, ".note");
    find(root, ".another").addEventListener("click", () => this.next(true));
    onSavedElsewhere(left, () => {
      const { attempt } = saved(this.#id);
      if (!attempt)
        this.#isSolved = true; // there, so it must not count twice
      else if (JSON.stringify(attempt) !== JSON.stringify(this.#attempt)) this.next(false);
    });
  }

  /** Brings back an unfinished exercise that is not on show, or deals one. @param {boolean} focus */
  next(focus) {
    const { attempt, seed } = saved(this.#id);
    const again = Boolean(attempt) && !(focus && attempt?.seed === this.#attempt?.seed);
    this.#ask({ seed: attempt?.seed ?? (Number(seed) || 0), again }, (reply) => {
      if (reply.kind !== "question") return;
      const latest = saved(this.#id).attempt;
      this.#pose(reply, again && latest?.seed === reply.seed ? latest : undefined);
      if (focus) find(this.#root, ".posed").focus();
    });
  }

  /** @param {{ seed: number, again?: boolean, answers?: string[] }} request @param {(reply: Replies["practice"]) => void} use */
  #ask(request, use) {
    this.#engine.wake();
    this.#note.textContent = this.#engine.status === "running" ? "" : say("waiting.python");
    this.#slide.ask("practice", { kind: "practice", ...request }, (reply) => {
      if (!this.#root.isConnected) return;
      this.#note.textContent = "";
      if (reply.kind === "question" || reply.kind === "marks") return use(reply);
      const trouble = reply.kind === "lost" ? this.#engine.reason : reply.problem.cause;
      this.#note.textContent = say("practice.trouble", { trouble });
    });
  }

  /** @param {QuestionReply} question @param {Attempt} [begun] */
  #pose({ seed, frame, asks }, begun) {
    const { content } = find(this.#root, ".blank-exercise", HTMLTemplateElement);
    const form = document.importNode(find(content, ".exercise"), true);
    find(form, ".posed .words").innerHTML = frame.practice;
    find(form, ".solution .words").innerHTML = frame.solution;
    const model = find(form, ".field");
    const fields = asks.map((ask, index) => fieldFor(ask, model, `${this.#id}-ask-${index}`));
    model.replaceWith(...fields);
    const boxes = fields.map(boxOf);
    for (const [index, box] of boxes.entries()) box.value = begun?.answers[index] ?? "";
    const answers = () => boxes.map(({ value }) => value);
    form.addEventListener("input", () => this.#update({ answers: answers(), checked: false }));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#update({ checked: true });
      this.#check(seed, answers());
    });
    // An answer that follows the solution is marked, but is not progress.
    find(form, ".solution-fold").addEventListener("toggle", () => this.#update({ counts: false }));
    this.#root.querySelector(".exercise")?.remove();
    this.#root.prepend(form);

    const question = find(form, ".posed").textContent;
    this.#attempt = begun ?? { seed, question, answers: answers(), checked: false, counts: true };
    this.#isSolved = false;
    if (!begun) save(this.#id, { seed, attempt: this.#attempt });
    else if (begun.question !== question) this.#note.textContent = say("practice.changed");
    else if (begun.checked) this.#check(seed, answers());
  }

  /** @param {Partial<Attempt>} changes */
  #update(changes) {
    if (!this.#attempt || this.#isSolved) return;
    this.#attempt = { ...this.#attempt, ...changes };
    keep(this.#id, { attempt: this.#attempt }, this.#root);
  }

  /** @param {number} seed @param {string[]} answers */
  #check(seed, answers) {
    this.#ask({ seed, answers }, (reply) => {
      if (reply.kind !== "marks" || seed !== this.#attempt?.seed) return;
      findAll(this.#root, ".field").forEach((field, index) => {
        if (boxOf(field).value === answers[index]) showGrade(field, reply.marks[index]);
      });
      if (reply.marks.every(({ verdict }) => verdict === "right")) this.#solved();
    });
  }

  #solved() {
    let { solved = 0, attempt } = saved(this.#id);
    if (attempt?.seed === this.#attempt?.seed) {
      solved += Number(attempt?.counts);
      keep(this.#id, { solved, attempt: undefined }, this.#root);
    }
    this.#isSolved = true;
    this.#note.textContent = say(solved ? "practice.solved" : "practice.right", { count: solved });
  }
}

/** @param {HTMLElement} field */
const boxOf = (field) => find(field, ".attempt", HTMLInputElement);

/** @param {Blank} blank @param {HTMLElement} model @param {string} id */
function fieldFor({ label, form }, model, id) {
  const field = document.importNode(model, true);
  const [name, box, remark] = [find(field, ".asked-for"), boxOf(field), find(field, ".remark")];
  Object.assign(name, { textContent: label, htmlFor: id });
  const hint = Object.assign(document.createElement("small"), { textContent: form });
  if (form) name.append(" ", hint);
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
