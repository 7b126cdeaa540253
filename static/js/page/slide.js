// One illustration. A precomputed frame answers its controls if there is one, and else Python;
// or, for a slide that has no Python, the pieces that hold the rest of its frames.

import { Controls, sameState } from "../controls/controls.js";
import { nameOfMoved } from "../controls/motion.js";
import { TaskRunner } from "../controls/task.js";
import { offerFigure } from "../figure/figure.js";
import { Regions } from "../figure/regions.js";
import { address, find, findAll, findOptional } from "./markup.js";
import { Pieces } from "./pieces.js";
import { Announcer, Indicator, Staleness } from "./status.js";
import { say } from "./words.js";

export class Slide {
  /** Its source has drawn this slide, and is still running. */
  live = false;
  #data;
  #engine;
  /** @type {Engine | Pieces} */
  #source;
  #onStatus;
  #regions;
  #staleness;
  #indicator;
  #announcer;
  #shown;
  /** @type {TaskRunner[]} */
  #tasks = [];
  /** @type {Frames | null} */
  #frames = null;
  /** @type {string | null} */
  #problem = null;
  #maySnap = false;
  #hasMoved = false;
  #byKey = false;

  /** @param {HTMLElement} element @param {SlideData} slideData @param {Engine} engine @param {() => void} onStatus */
  constructor(element, slideData, engine, onStatus) {
    this.element = element;
    this.#data = slideData;
    this.#engine = engine;
    const frames = address(element, "data-frames", location.href);
    this.pieces = slideData.precomputed && new Pieces(frames, () => this.refresh());
    this.#source = this.pieces ?? engine;
    this.#onStatus = onStatus;
    this.form = find(element, ".controls");
    this.controls = new Controls(this.form);
    this.#regions = new Regions(element);
    this.#staleness = new Staleness(element);
    this.#indicator = new Indicator(element, () => this.#source.start());
    this.#announcer = new Announcer(element, () => this.#spoken());
    this.#shown = this.controls.state;
  }

  get failed() {
    return this.#source.status === "failed" || Boolean(this.#problem && !this.live);
  }

  start() {
    const { element } = this;
    this.#tasks = findAll(element, ".task").map((task) => new TaskRunner(task, this, this.#engine));
    offerFigure(this);
    for (const type of ["pointerdown", "keydown", "keyup"]) {
      const note = () => {
        this.#byKey = type === "keydown";
      };
      element.addEventListener(type, note, true);
    }
    this.controls.enable();
    this.update();
    this.#report();
  }

  /** More frames have arrived; or null, if their file has failed. @param {Frames | null} frames */
  useFrames(frames) {
    this.#frames = frames;
    this.element.toggleAttribute("data-precomputed", Boolean(frames?.complete));
    if (this.live || sameState(this.#shown, this.controls.state)) return;
    if (this.#maySnap) this.#snap();
    this.update();
  }

  /** Python's status has changed. */
  refresh() {
    if (this.#source.status !== "running") {
      this.live = false;
      this.#problem = null;
    }
    if (!this.live) this.update();
    this.#report();
  }

  /** @param {Event} event */
  moved(event) {
    this.#maySnap = !(event instanceof CustomEvent && event.detail?.exact);
    // A key moves a slider by one step, which the nearest frame would only undo.
    const stepped = this.#byKey ? nameOfMoved(event) : "";
    if (!this.live && this.#maySnap) this.#snap(stepped);
    if (this.failed && this.#maySnap && this.controls.sliders.includes(nameOfMoved(event))) {
      this.#retreat();
    }
    this.#hasMoved = true;
    this.update();
    this.#announcer.moved();
  }

  /** Brings the numbers into line with the controls, or says that they are not. */
  update() {
    for (const task of this.#tasks) task.follow();
    const { state } = this.controls;
    const invalid = findOptional(this.form, ":invalid", HTMLInputElement);
    if (invalid) {
      this.#staleness.veil(say("control.whole", { min: invalid.min, max: invalid.max }));
      return;
    }
    const frame = this.#frames?.at(state);
    if (this.pieces) this.pieces.render(state, (reply) => this.#receive(state, reply));
    else if ((!frame || !this.live) && !this.controls.replaying) {
      this.ask("frame", { kind: "render", state }, (reply) => this.#receive(state, reply));
    }
    if (frame) this.#show(frame, state);
    this.#markUnlessCurrent();
    this.#indicate();
  }

  /** A request replaces any on the same `topic` that is still waiting. @type {Ask} */
  ask(topic, request, onReply) {
    this.#engine.ask(`${this.#data.key} ${topic}`, this.#data, request, onReply);
  }

  /** A result that is held back from the eye is held back from the ear. */
  #spoken() {
    const part = findOptional(this.element, ".result .words") ?? find(this.element, ".described");
    return getComputedStyle(part).visibility === "hidden" ? "" : part.textContent;
  }

  #snap(stepped = "") {
    const [frames, { controls }] = [this.#frames, this];
    if (!frames) return;
    const sliders = controls.sliders.filter((name) => frames.snaps(name));
    controls.assign(frames.nearest(controls.state, sliders, stepped, this.#shown));
  }

  /** Python will not answer, so a drag takes the other controls to a setting that we can show. */
  #retreat() {
    const { state, sliders } = this.controls;
    if (this.#frames) this.controls.assign(this.#frames.anyNear(state, sliders, this.#shown));
  }

  /** @param {Frame} frame @param {State} state */
  #show(frame, state) {
    this.#regions.show(frame);
    this.#shown = state;
    this.#staleness.clear();
  }

  #markUnlessCurrent() {
    if (sameState(this.#shown, this.controls.state)) {
      this.#staleness.clear();
    } else if (this.pieces) {
      if (this.failed) this.#staleness.veil(say("frames.missing"));
      else this.#staleness.mark(say("frames.waiting"));
    } else if (this.controls.replaying && this.#source.status === "running") {
      this.#staleness.veil(say("waiting.replay"));
    } else if (this.live) {
      this.#staleness.mark();
    } else {
      const coming = ["loading", "running"].includes(this.#source.status);
      this.#staleness.veil(say(coming ? "waiting.python" : "waiting.needed"));
    }
  }

  /** @param {State} state @param {ReplyTo<"render">} reply */
  #receive(state, reply) {
    const current = sameState(state, this.controls.state);
    if (reply.kind === "frame") {
      // The reader may have left this setting for a precomputed one.
      const overtaken = sameState(this.#shown, this.controls.state);
      if (current || (this.live && !overtaken)) this.#show(reply.frame, state);
      this.live = true;
      this.#problem = null;
      if (!this.form.querySelector(":invalid")) this.#markUnlessCurrent();
    } else if (reply.kind === "problem" && current) {
      const { problem } = reply;
      console.error(`${problem.file}:${problem.line}: ${problem.cause}`);
      this.#problem = problem.cause;
      const known = this.#frames?.at(state);
      if (known) this.#show(known, state);
      if (!sameState(this.#shown, state)) {
        this.#staleness.veil(say("waiting.none"));
      }
    }
    this.#report();
  }

  /** That Python is loading matters only to a reader who has had to do without it. */
  #indicate() {
    const coarse = this.#hasMoved && this.controls.sliders.length > 0;
    const missed = coarse || !sameState(this.#shown, this.controls.state);
    this.#indicator.show(this.#source, this.#problem, missed);
  }

  #report() {
    this.#indicate();
    this.#onStatus();
  }
}
