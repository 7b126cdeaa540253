// A page of one illustration or, in a lab, of several whose controls of one name move together.

import { sameState } from "../controls/controls.js";
import { nameOfMoved } from "../controls/motion.js";
import { fetchFrames } from "./frames.js";
import { linkToWholeSlide, queryOf, readLink, writeLink } from "./link.js";
import { address, data, find, findAll, findOptional, hit } from "./markup.js";
import { Slide } from "./slide.js";
import { afterGesture } from "./status.js";

// Safari refuses more than 100 changes of address in 10 seconds.
const LINK_INTERVAL_MS = 150;
// Python starts at once on a link that brought the frames this fast. On another it would only
// delay them, so it waits until they are in and painted.
const FAST_MS = 100;
const PAINT_MS = 50;
const UNANSWERED = "[data-stale], :not([data-precomputed])";

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @type {(element: Element) => SlideData} */
export const readSlideData = (element) => JSON.parse(find(element, ".slide-data").textContent);

export class Page {
  /** What the reader has typed in place of the slide's own numbers, by field. @type {Texts} */
  typed = {};
  #engine;
  /** @type {(() => void) | null} */
  #onReady;
  #slides;
  /** @type {Part[]} */
  #parts;
  /** Its slides share no controls, and so no link. */
  #isApart;
  #closing = new AbortController();
  #linkTimer = 0;
  #linkIsBehind = false;
  #complaint = "";

  /**
   * `onReady` is called once, when Python has answered for every illustration.
   * @param {Engine} engine @param {() => void} onReady
   */
  constructor(engine, onReady) {
    this.#engine = engine;
    this.#onReady = onReady;
    this.#slides = findAll(document, ".slide").map(
      (element) => new Slide(element, readSlideData(element), engine, () => this.#report()),
    );
    this.#isApart = Boolean(document.querySelector("[data-apart]"));
    this.#parts = this.#isApart ? [] : [...this.#slides];
  }

  get slides() {
    return this.#slides;
  }

  /** Aborts when the reader leaves. */
  get signal() {
    return this.#closing.signal;
  }

  /** @returns {State} */
  get linkedState() {
    return Object.assign({}, ...this.#slides.map(({ controls }) => controls.linked), this.typed);
  }

  start() {
    this.#report();
    if (!this.#slides.length) return;
    if (!this.#isApart) this.#readLink(location.search);
    linkToWholeSlide();
    const frames = this.#slides.map((slide) => {
      slide.start();
      this.#follow(slide);
      return this.#loadFrames(slide);
    });
    const urls = this.#slides.map(({ element }) => address(element, "data-frames", location.href));
    const isFast = urls.every((url) => performance.getEntriesByName(url)[0]?.duration < FAST_MS);
    const waiting = new Set(this.#slides);
    const framesShown = () => Promise.all(frames).then(() => pause(PAINT_MS));
    /** @param {Slide[]} slides */
    const prepare = (slides) => {
      for (const slide of slides.filter((each) => waiting.delete(each))) {
        const opened = frames[this.#slides.indexOf(slide)];
        if (slide.pieces)
          opened.then(() => slide.pieces?.fetchAhead(slide.controls.state, this.signal));
        else if (this.#engine.status === "idle" && !navigator.connection?.saveData) {
          this.#engine.start(isFast ? undefined : framesShown());
        }
      }
    };
    if (!document.querySelector("[data-on-demand]")) return prepare(this.#slides);
    // The home page may only be glanced at, and a course page may embed many slides.
    for (const slide of this.#slides)
      slide.element.addEventListener("input", () => prepare([slide]));
    Promise.all(frames).then(() =>
      prepare(this.#slides.filter(({ element }) => element.matches(UNANSWERED))),
    );
  }

  /** Follows a link in the text to a setting of this page. @param {string} query */
  goTo(query) {
    this.#readLink(query);
    for (const part of this.#parts) part.update();
    this.writeLink();
  }

  /** @param {string} query */
  #readLink(query) {
    const notice = find(document, "#link-notice");
    const fields = findOptional(document, ".own")?.dataset.fields?.split(" ").filter(Boolean) ?? [];
    const names = this.#slides.flatMap(({ controls }) => controls.names);
    this.#complaint = readLink(query, [...names, ...fields], this.linkedState, (name, value) => {
      if (fields.includes(name)) this.typed[name] = value;
      return this.#owners(name).every(({ controls }) => controls.takeFromLink(name, value));
    });
    notice.textContent = this.#complaint;
    notice.hidden = !this.#complaint;
  }

  /** Lets a workbench's controls move with those of its slide. @param {Part} part */
  join(part) {
    part.controls.assign(this.#slides[0].controls.withoutTasks);
    this.#parts.push(part);
    this.#follow(part);
  }

  /** The network is back. */
  resume() {
    this.#engine.resume();
    for (const { pieces } of this.#slides) if (pieces?.status === "failed") pieces.start();
  }

  /** Python's status has changed. */
  refresh() {
    for (const slide of this.#slides) slide.refresh();
  }

  /** Returns the query, if the address has not caught up with it. */
  close() {
    this.#closing.abort();
    this.#engine.forget();
    return this.#linkIsBehind && !this.#isApart ? queryOf(this.linkedState) : "";
  }

  writeLink() {
    if (this.signal.aborted || !this.#parts.length) return;
    writeLink(this.linkedState);
    this.#linkIsBehind = false;
  }

  /** @param {Slide} slide */
  async #loadFrames(slide) {
    if (slide.pieces) {
      await slide.pieces.open(slide.controls);
      return void slide.element.toggleAttribute("data-precomputed", true);
    }
    /** @param {Frames | null} frames */
    const use = (frames) => {
      if (this.signal.aborted) return;
      const before = slide.controls.state;
      slide.useFrames(frames);
      if (!sameState(before, slide.controls.state)) this.#share(slide, before); // an early move has snapped
    };
    await fetchFrames(data(slide.element, "frames"), slide.controls, use).catch(() => use(null));
  }

  /** @param {Part} part */
  #follow(part) {
    part.form.addEventListener("input", (event) => this.#moved(part, event));
  }

  /** @param {Part} slide @param {Event} event */
  #moved(slide, event) {
    const before = slide.controls.state;
    slide.moved(event);
    // Other parts hear of a task only when it stops.
    this.#share(slide, before, hit(event, "[data-running]") ? "" : nameOfMoved(event));
    if (this.#complaint) this.#withdrawComplaint();
  }

  /**
   * Passes on the control that was `moved`, and any that have changed with it to reach a frame.
   * @param {Part} from @param {State} before
   */
  #share(from, before, moved = "") {
    const { state, names } = from.controls;
    const changed = names.filter((name) => name === moved || state[name] !== before[name]);
    for (const other of this.#parts.filter((part) => part !== from)) {
      const { controls } = other;
      const taken = changed.filter(
        (name) => controls.names.includes(name) && controls.set(name, state[name]),
      );
      if (taken.length) other.update();
    }
    this.writeLinkSoon();
  }

  /** It was about the link's setting. The page moves up as it goes, so it waits for a drag to end. */
  #withdrawComplaint() {
    const notice = find(document, "#link-notice");
    if (notice.textContent === this.#complaint) {
      afterGesture(() => notice.toggleAttribute("hidden", true));
    }
    this.#complaint = "";
  }

  /** At once, unless the address has only just changed. */
  writeLinkSoon() {
    this.#linkIsBehind = true;
    if (this.#linkTimer) return;
    this.writeLink();
    this.#linkTimer = setTimeout(() => {
      this.#linkTimer = 0;
      if (this.#linkIsBehind) this.writeLinkSoon();
    }, LINK_INTERVAL_MS);
  }

  /** Writes any move that the address has not caught up with. */
  flushLink() {
    if (this.#linkIsBehind) this.writeLink();
  }

  /** @param {string} name */
  #owners(name) {
    return this.#parts.filter(({ controls }) => controls.names.includes(name));
  }

  #report() {
    if (this.signal.aborted) return;
    const root = document.documentElement;
    const running = this.#slides.filter((slide) => !slide.pieces);
    const failed = running.some((slide) => slide.failed);
    const status = running.every((slide) => slide.live) ? "ready" : failed ? "failed" : "loading";
    if (!running.length) root.removeAttribute("data-python");
    else if (root.dataset.python !== status) root.dataset.python = status;
    if (this.#slides.length && this.#slides.every((slide) => slide.live)) {
      this.#onReady?.();
      this.#onReady = null;
    }
  }
}
