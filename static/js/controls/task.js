// Runs a long computation a slice at a time, showing each report as it comes. Its input holds the
// latest report; or, while a link's run is replayed, the place of the one that the link names.
import { data, find } from "../page/markup.js";
import { say } from "../page/words.js";
import { tellOfMove, wantsStillness } from "./motion.js";

const STILL_MS = 2000; // between reports, for a reader who asks for less motion

const END = "end";

/** A link names a report by its place: how many have been made, or the end. @param {string} text */
export const isPlace = (text) => text === END || /^[1-9]\d{0,8}$/.test(text);

let runs = 0;

export class TaskRunner {
  #task;
  #slide;
  #engine;
  #input;
  #start;
  #again;
  #note;
  #label;
  /** What the input held when we last looked. */
  #value = "";
  /** @type {TaskRun} */
  #run;
  /** While it runs. @type {TaskStretch | null} */
  #stretch = null;

  /** @param {HTMLElement} task @param {Slide} slide @param {Engine} engine */
  constructor(task, slide, engine) {
    this.#task = task;
    this.#slide = slide;
    this.#engine = engine;
    this.#input = find(task, "[name]", HTMLInputElement);
    this.#start = find(task, ".start");
    this.#again = find(task, ".again");
    this.#note = find(task, ".note");
    this.#label = this.#start.textContent;
    this.#run = this.#freshRun();
    this.#start.addEventListener("click", ({ detail }) => {
      if (detail > 1) return; // a double click would stop what it has just started
      if (this.#stretch) this.#stop();
      else this.#press(this.#run.done || !this.#run.report);
    });
    this.#again.addEventListener("click", () => {
      this.#start.focus(); // this button is about to go
      this.#press(true);
    });
  }

  /** The controls have moved. A run belongs to the values that it was started with. */
  follow() {
    if (this.#input.value !== this.#value) {
      this.#value = this.#input.value;
      this.#forget();
    } else if (JSON.stringify(this.#taken) !== JSON.stringify(this.#run.state)) {
      this.#forget();
      this.#publish();
    }
    if (isPlace(this.#value) && !this.#stretch && this.#engine.status !== "failed") {
      this.#go(this.#value === END ? Infinity : Number(this.#value), 0);
    }
  }

  get #taken() {
    const { linked } = this.#slide.controls;
    const names = data(this.#task, "takes").split(" ").filter(Boolean);
    return Object.fromEntries(names.map((name) => [name, linked[name]]));
  }

  #freshRun() {
    return { number: ++runs, state: this.#taken, position: 0, report: "", done: false };
  }

  #forget() {
    this.#run = this.#freshRun();
    this.#halt();
  }

  /** @param {boolean} afresh */
  #press(afresh) {
    if (this.#input.form?.reportValidity() === false) return;
    if (afresh) {
      this.#forget();
      this.#publish();
    }
    this.#engine.wake();
    this.#go(Infinity, wantsStillness() ? 0 : Number(data(this.#task, "perSecond")) / 1000);
  }

  /** @type {(goal: number, perMs: number) => void} */
  #go(goal, perMs) {
    this.#stretch = { goal, perMs, from: this.#run.position, began: 0, shownAt: -Infinity };
    this.#dress(say("task.stop"), this.#engine.status === "running" ? "" : say("waiting.python"));
    this.#advance(this.#stretch);
  }

  /** @param {TaskStretch} stretch */
  #advance(stretch) {
    if (stretch !== this.#stretch || !this.#task.isConnected) return;
    const [{ goal, perMs, from, began }, { number, state, position }] = [stretch, this.#run];
    const due = perMs ? from + 1 + (began && performance.now() - began) * perMs : Infinity;
    if (due < position + 1) {
      setTimeout(() => this.#advance(stretch), (position + 1 - due) / perMs);
      return;
    }
    const [task, until] = [this.#input.name, Math.floor(Math.min(due, goal))];
    this.#slide.ask(
      `task ${task}`,
      { kind: "task", state, task, run: number, until: Number.isFinite(until) ? until : 0 },
      (reply) => stretch === this.#stretch && this.#task.isConnected && this.#hear(stretch, reply),
    );
  }

  /** @type {(stretch: TaskStretch, reply: ReplyTo<"task">) => void} */
  #hear(stretch, reply) {
    const [run, replaying] = [this.#run, isPlace(this.#value)];
    if (reply.kind === "problem") {
      return this.#stop(say("task.failed", { cause: reply.problem.cause }));
    }
    // A link's run is replayed when Python is back.
    if (reply.kind === "lost") return replaying ? this.#forget() : this.#stop();
    const { position, report, done } = reply.progress;
    // A Python that has been restarted has first to catch up.
    if (report && position > run.position) {
      Object.assign(run, { position, report });
      stretch.began ||= performance.now();
    }
    run.done = done;
    if (done || position >= stretch.goal) return this.#stop();
    this.#note.replaceChildren();
    if (!replaying && (!wantsStillness() || performance.now() - stretch.shownAt > STILL_MS)) {
      stretch.shownAt = performance.now();
      this.#publish();
    }
    this.#advance(stretch);
  }

  #stop(complaint = "") {
    this.#halt(complaint);
    this.#publish();
  }

  #halt(complaint = "") {
    this.#stretch = null;
    const midway = Boolean(this.#run.report) && !this.#run.done;
    const note = complaint || (midway ? say("task.stopped") : "");
    const idle = this.#run.done ? say("task.again") : this.#label;
    this.#dress(midway ? say("task.resume") : idle, note, midway);
  }

  /** @type {(button: string, note: string, midway?: boolean) => void} */
  #dress(button, note, midway = false) {
    this.#task.toggleAttribute("data-running", Boolean(this.#stretch));
    this.#start.textContent = button;
    this.#note.textContent = note;
    this.#again.hidden = !midway;
  }

  #publish() {
    const { report, position, done } = this.#run;
    this.#input.dataset.place = done ? END : String(position);
    this.#input.value = this.#value = report;
    tellOfMove(this.#input, true);
  }
}
