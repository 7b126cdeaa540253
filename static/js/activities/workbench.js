// Runs a slide on the reader's own numbers and code, and gives each law's verdict.

import { Controls } from "../controls/controls.js";
import { dragToSet } from "../figure/grip.js";
import { Regions } from "../figure/regions.js";
import { Announcer } from "../page/announcer.js";
import { queryOf } from "../page/link.js";
import { readSlideData } from "../page/page.js";
import { Staleness } from "../page/staleness.js";
import { Engine } from "../python/engine.js";
import { Editor } from "./editor.js";
import { Fields } from "./fields.js";
import { copyOnClick } from "./share.js";

const TYPING_MS = 400;

// Edited code gets a Python of its own, so that nothing it does can reach the book's numbers.
let sandbox = null;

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
  #edits = {}; // as they were at the last Run
  #halted = false;
  #asked = 0;
  #typing;

  constructor(fold, page, engine) {
    const root = fold.querySelector("template").content.firstElementChild.cloneNode(true);
    fold.append(root);
    [this.#root, this.#fold, this.#page, this.#engine] = [root, fold, page, engine];
    this.#data = readSlideData(fold.closest(".slide") ?? fold);
    this.form = this.#find("form");
    this.controls = new Controls(this.form);
    this.#regions = new Regions(root);
    this.#staleness = new Staleness(root);
    this.#announcer = new Announcer(root, () => this.#find(".verdicts").textContent);
    this.#fields = new Fields(root, page.typed, () => this.#typed());
    const { sources } = this.#data.bundle;
    this.#editor = new Editor(this.#find(".editor"), root.dataset.id, sources, () => this.#run());
  }

  start() {
    const onClick = (selector, act) => this.#find(selector).addEventListener("click", act);
    onClick(".run", () => this.#run());
    onClick(".fault button", () => this.#run(this.#edits));
    onClick(".stop", () => sandbox?.stop());
    onClick(".restore", () => {
      this.#editor.reset();
      sandbox?.stop();
      this.#run();
    });
    this.#page.signal.addEventListener("abort", () => sandbox?.stop());
    const address = new URL(this.#root.dataset.address, location.href).href;
    copyOnClick(this.#find(".copy-link"), () => {
      const query = queryOf({ ...this.controls.linked, ...this.#fields.linked });
      return `${address}${query}#${this.#fold.id}`;
    });
    dragToSet(this.#find(".panels"), this.form);
    this.controls.enabled = true;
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
    if (edited && (!sandbox || sandbox.status === "failed")) {
      sandbox = new Engine(() => {});
      sandbox.start();
    }
    const [engine, mine] = [edited ? sandbox : this.#engine, ++this.#asked];
    if (engine.status === "running") this.#staleness.mark();
    else this.#staleness.veil("Waiting for Python…");
    this.#find(".stop").disabled = !edited;
    const [state, typed] = [this.controls.linked, this.#fields.typed];
    const request = { kind: "workbench", state, typed, edits: this.#edits };
    engine.ask(`${this.#data.key} workbench`, this.#data, request, (reply) => {
      if (mine === this.#asked) this.#receive(reply, engine, edited, ran);
      else if (reply.frame) this.#regions.show(reply.frame); // a drag goes on showing, as stale
    });
  }

  #find(selector) {
    return this.#root.querySelector(selector);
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
    if (ran) this.#editor.say("Running…");
    this.update(ran);
    this.#announcer.moved();
  }

  #receive(reply, engine, edited, ran) {
    const { frame, broken = [], printed } = reply;
    const lost = reply.kind === "lost";
    const mistake = reply.mistake ?? reply.problem;
    if (document.activeElement === this.#find(".stop")) this.#find(".run").focus();
    this.#find(".stop").disabled = true;
    this.#halted = Boolean(lost);
    this.#find(".fault").hidden = !lost || edited;
    this.#find(".fault span").textContent = lost ? engine.reason : "";
    this.#find(".whose").textContent = `The laws, in ${edited ? "your" : "the book’s"} code`;
    if (!lost) this.#fields.show(reply);
    if (frame) {
      this.#regions.show(frame);
      this.#staleness.clear();
    } else {
      this.#staleness.veil(reply.complaints ? "Check your numbers." : "There is no result.");
    }
    this.#root.toggleAttribute("data-broken", broken.length > 0);
    this.#setConclusionAside(broken);

    if (mistake) {
      const place = `${mistake.file.split("/").at(-1)}, line ${mistake.line}`;
      this.#find(".editor").open = true;
      this.#editor.say(`${place}: ${mistake.cause}. ${mistake.remedy}`, printed, mistake);
    } else if (lost) {
      if (edited) this.#editor.say(engine.reason);
    } else if (
      ran ||
      (edited && JSON.stringify(this.#edits) === JSON.stringify(this.#editor.edits))
    ) {
      const outcome = broken.length ? `Fails: ${broken.join("; ")}.` : "No law fails.";
      this.#editor.say(frame ? `Ran. ${outcome}` : "Check your numbers, above.", printed);
    }
  }

  /** The slide's own words assert its laws. */
  #setConclusionAside(broken) {
    const stage = this.#fold.closest(".slide")?.querySelector(".stage");
    const result = stage?.querySelector(".result");
    stage?.toggleAttribute("data-aside", broken.length > 0);
    if (!result) return;
    result.dataset.aside = `Your version, below, breaks “${broken.join("” and “")}”, so the book’s conclusion is set aside until you reset it. This figure is still the book’s.`;
  }
}
