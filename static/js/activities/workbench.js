// Runs a slide on the reader's own numbers and code, and gives each law's verdict.

import { Controls } from "../controls/controls.js";
import { offerFigure } from "../figure/figure.js";
import { Regions } from "../figure/regions.js";
import { queryOf } from "../page/link.js";
import { data, find, findOptional } from "../page/markup.js";
import { readSlideData } from "../page/page.js";
import { Announcer, Staleness } from "../page/status.js";
import { say } from "../page/words.js";
import { Engine } from "../python/engine.js";
import { Editor } from "./editor.js";
import { Fields } from "./fields.js";
import { offerNotebook } from "./notebook.js";
import { copyOnClick } from "./share.js";

const TYPING_MS = 400;

// Edited code gets a Python of its own, so that nothing it does can reach the book's numbers.
/** @type {Engine | null} */
let editsEngine = null;

export class Workbench {
  #root;
  #fold;
  #page;
  #engine;
  #data;
  #fields;
  #editor;
  #regions;
  #staleness;
  #announcer;
  /** @type {Texts} */
  #edits = {}; // as they were at the last Run
  #halted = false;
  #asked = 0;
  #typing = 0;

  /** @param {HTMLElement} fold @param {Page} page @param {Engine} engine */
  constructor(fold, page, engine) {
    const { content } = find(fold, ".blank-workbench", HTMLTemplateElement);
    const root = document.importNode(find(content, ".workbench"), true);
    fold.append(root);
    this.#root = root;
    this.#fold = fold;
    this.#page = page;
    this.#engine = engine;
    this.#data = readSlideData(fold.closest(".slide") ?? fold);
    this.form = this.#find(".controls");
    this.controls = new Controls(this.form);
    this.#regions = new Regions(root);
    this.#staleness = new Staleness(root);
    this.#announcer = new Announcer(root, () => this.#find(".verdicts").textContent);
    this.#fields = new Fields(root, page.typed, page.signal, () => this.#typed());
    const { sources } = this.#data.bundle;
    const editor = find(root, ".editor", HTMLDetailsElement);
    this.#editor = new Editor(editor, data(root, "id"), sources, page.signal, () => this.#run());
  }

  start() {
    /** @param {string} selector @param {() => void} act */
    const onClick = (selector, act) => this.#find(selector).addEventListener("click", act);
    onClick(".run", () => this.#run());
    onClick(".retry", () => this.#run(this.#edits));
    onClick(".stop", () => editsEngine?.stop());
    onClick(".restore", () => {
      const { [this.#editor.reset()]: _, ...others } = this.#edits;
      editsEngine?.stop();
      this.#run(others);
    });
    this.#page.signal.addEventListener("abort", () => {
      clearTimeout(this.#typing); // or its request could replace that of the next page
      editsEngine?.stop();
    });
    const address = new URL(data(this.#root, "address"), location.href).href;
    copyOnClick(this.#root, ".copy-link", () => {
      const query = queryOf({ ...this.controls.linked, ...this.#fields.all });
      return `${address}${query}#${this.#fold.id}`;
    });
    offerNotebook(this.#root, () => ({
      state: this.controls.withoutTasks,
      typed: this.#fields.typed,
      edits: this.#editor.edits,
      python: this.#data.bundle.python,
    }));
    offerFigure({ element: this.#root, form: this.form, controls: this.controls });
    this.controls.enable();
    if (this.#page.slides.length) this.#page.join(this);
    else this.form.addEventListener("input", () => this.moved());
    this.#share();
    this.#engine.wake();
    this.update();
  }

  moved() {
    this.update();
    this.#announcer.moved();
  }

  update(ran = false) {
    clearTimeout(this.#typing);
    if (this.#halted) return;
    const edited = Object.keys(this.#edits).length > 0;
    if (edited && (!editsEngine || editsEngine.status === "failed")) {
      editsEngine = new Engine(() => {});
      editsEngine.start();
    }
    const [engine, mine] = [(edited && editsEngine) || this.#engine, ++this.#asked];
    if (engine.status === "running") this.#staleness.mark();
    else this.#staleness.veil(say("waiting.python"));
    this.#find(".stop").toggleAttribute("disabled", !edited);
    const [state, typed] = [this.controls.withoutTasks, this.#fields.typed];
    /** @type {PythonRequest} */
    const request = { kind: "workbench", state, typed, edits: this.#edits };
    engine.ask(`${this.#data.key} workbench`, this.#data, request, (reply) => {
      if (mine === this.#asked) this.#receive(reply, engine, edited, ran);
      else if (reply.kind === "trial") this.#regions.show(reply.frame); // a drag goes on showing, as stale
    });
  }

  /** @param {string} selector */
  #find(selector) {
    return find(this.#root, selector);
  }

  #share() {
    if (!this.#page.slides.length) return;
    this.#page.typed = this.#fields.linked;
    this.#page.writeLinkSoon();
  }

  #typed() {
    this.#asked++;
    this.#share();
    this.#staleness.veil("");
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.#run(this.#edits, false), TYPING_MS);
  }

  #run(edits = this.#editor.edits, ran = true) {
    this.#edits = edits;
    this.#halted = false;
    if (!Object.keys(edits).length) this.#engine.wake();
    if (ran) this.#editor.say(say("editor.running"));
    this.update(ran);
    this.#announcer.moved();
  }

  /** @type {(reply: ReplyTo<"workbench">, engine: Engine, edited: boolean, ran: boolean) => void} */
  #receive(reply, engine, edited, ran) {
    const lost = reply.kind === "lost";
    const { frame, laws = {} } = reply.kind === "trial" ? reply : {};
    const broken = laws.fails ?? [];
    const printed = "printed" in reply ? reply.printed : "";
    if (document.activeElement === this.#find(".stop")) this.#find(".run").focus();
    this.#find(".stop").toggleAttribute("disabled", true);
    this.#halted = lost;
    this.#find(".fault").hidden = !lost || edited;
    this.#find(".cause").textContent = lost ? engine.reason : "";
    this.#find(".whose").textContent = say(edited ? "workbench.your-laws" : "workbench.book-laws");
    const complaints = reply.kind === "complaints" ? reply.complaints : {};
    if (!lost) this.#fields.show("defaults" in reply ? reply.defaults : {}, complaints);
    if (frame) {
      this.#regions.show(frame);
      this.#staleness.clear();
    } else {
      this.#staleness.veil(
        say(reply.kind === "complaints" ? "workbench.check" : "workbench.no-result"),
      );
    }
    this.#find(".whose").hidden = Boolean(frame) && !Object.keys(laws).length;
    this.#root.toggleAttribute("data-broken", broken.length > 0);
    this.#setConclusionAside(broken);

    if (reply.kind === "mistake" || reply.kind === "problem") {
      const mistake = reply.kind === "mistake" ? reply.mistake : reply.problem;
      const place = say("editor.place", {
        file: mistake.file.replace(/.*\//, ""),
        line: mistake.line,
      });
      this.#find(".editor").toggleAttribute("open", true);
      this.#editor.say(`${place}: ${mistake.cause}. ${mistake.remedy}`, printed, mistake);
    } else if (lost) {
      const remedy = engine.gone ? ` ${say("editor.reload")}` : "";
      if (edited) this.#editor.say(engine.reason + remedy);
    } else if (
      ran ||
      (edited && JSON.stringify(this.#edits) === JSON.stringify(this.#editor.edits))
    ) {
      this.#editor.say(frame ? outcomeOf(laws) : say("editor.check"), printed);
    }
  }

  /** The slide's own words assert its laws. @param {string[]} broken */
  #setConclusionAside(broken) {
    const scene = this.#fold.closest(".slide")?.querySelector(".scene");
    const result = scene && findOptional(scene, ".result");
    scene?.toggleAttribute("data-aside", broken.length > 0);
    if (!result || !broken.length) return;
    const laws = broken
      .map((law) => say("workbench.quoted", { law }))
      .reduce((first, second) => say("workbench.both", { first, second }));
    result.dataset.aside = say("workbench.aside", { laws });
  }
}

/** @param {LawsByStanding} laws */
function outcomeOf({ fails, untested, holds, unclaimed }) {
  if (fails) return say("editor.fails", { laws: fails.join("; ") });
  if (untested) return say("editor.untested", { laws: untested.join("; ") });
  return say(holds || unclaimed ? "editor.holds" : "editor.no-laws");
}
