// Starts the worker, talks to it and watches over it. One request is in flight at a time, and on
// each topic the latest replaces any that is waiting, so a fast drag never builds a queue.
import { data } from "../page/markup.js";
import { say } from "../page/words.js";
import { isGone, isSandboxed } from "./download.js";

const WORKER = new URL("worker.js", import.meta.url).href;

// Seconds of silence before we give up. Starting takes longest, on a slow phone.
const TIMEOUTS = { downloading: 10, starting: 30, computing: 6 };

/** @type {(worker: Worker, message: ToWorker) => void} */
const post = (worker, message) => worker.postMessage(message);

export class Engine {
  /** @type {EngineStatus} */
  status = "idle";
  percent = 0;
  reason = "";
  /** A file of ours that has gone from the host, which then probably has a newer site. */
  gone = "";
  #onChange;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Set<string>} */
  #known = new Set();
  /** @type {Map<string, Pending>} */
  #waiting = new Map();
  /** @type {Pending | null} */
  #inFlight = null;
  /** @type {Phase | undefined} */
  #phase;
  #silence = 0;
  #watchdog = 0;
  #wasLoading = false;
  /** Aborts when this Python is given up. */
  #life = new AbortController();

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Also a retry. The downloads wait for `ahead`. @param {Promise<unknown>} [ahead] */
  start(ahead) {
    if (this.gone) return void this.#reloadIfStillGone();
    const cache = this.status === "idle" ? "default" : "reload";
    this.#terminate();
    this.percent = 0;
    this.#become("loading");
    if (typeof WebAssembly !== "object" || typeof Worker !== "function") {
      return this.#fail(say("python.forbidden"));
    }
    if (isSandboxed) return this.#fail(say("python.sandboxed"));
    /** @type {Pick<StartMessage, "runtime" | "packages">} */
    const { runtime, packages } = JSON.parse(data(document.documentElement, "runtime"));
    for (const file of Object.values(runtime)) file.url = new URL(file.url, location.href).href;
    const { signal } = this.#life;
    Promise.resolve(ahead).then(() => {
      if (!signal.aborted) this.#spawn({ kind: "start", runtime, packages, cache });
    });
    this.#expect("downloading");
    // Ticks are counted, not time, so that a phone that slept is not taken for a hang.
    this.#watchdog = setInterval(() => {
      if (this.#phase && !document.hidden && ++this.#silence > TIMEOUTS[this.#phase]) {
        this.#fail(say(`python.${this.#phase}`));
      }
    }, 1000);
  }

  /** @param {StartMessage} start */
  #spawn(start) {
    const worker = new Worker(WORKER, { type: "module" });
    worker.onmessage = (event) => this.#hear(event.data);
    worker.onerror = () => {
      if (this.#worker === worker) this.#failToLoad(WORKER, say("python.broken"));
    };
    this.#worker = worker;
    post(worker, start);
  }

  /** The network is back. A Python that failed while it was loading may only have missed it. */
  resume() {
    if (this.status === "failed" && this.#wasLoading && !this.gone) this.start();
  }

  /** For something that the reader has asked for, and that frames cannot answer. */
  wake() {
    if (this.status === "idle" || this.status === "failed") this.start();
  }

  stop() {
    this.#fail(say("python.stopped"));
  }

  /** Drops the requests of a page that the reader has left. */
  forget() {
    this.#waiting.clear();
  }

  /** @param {SlideData} slide */
  knows({ key }) {
    return this.#known.has(key);
  }

  /** @type {AskAbout} */
  ask(topic, slide, request, onReply) {
    if (this.status === "failed") return queueMicrotask(() => onReply({ kind: "lost" }));
    this.#waiting.set(topic, { slide, request, onReply });
    this.#sendNext();
  }

  #sendNext() {
    if (this.status !== "running" || !this.#worker || this.#inFlight || !this.#waiting.size) return;
    const [[topic, next]] = this.#waiting;
    this.#waiting.delete(topic);
    this.#inFlight = next;
    const { key, bundle } = next.slide;
    // Importing a large package is as slow as starting.
    next.phase = next.slide.heavy && !this.knows(next.slide) ? "starting" : "computing";
    this.#expect(next.phase);
    post(this.#worker, {
      ...next.request,
      slide: key,
      bundle: this.knows(next.slide) ? undefined : bundle,
    });
  }

  /** @param {FromWorker} message */
  #hear(message) {
    if (message.kind === "crash") {
      this.#fail(say("python.crashed"));
    } else if (message.kind === "undelivered") {
      this.#failToLoad(message.url, say("python.damaged"));
    } else if (message.kind === "loading") {
      const next = this.status === "loading" ? "starting" : this.#inFlight?.phase;
      this.#expect(message.percent < 100 ? "downloading" : next);
      if (this.status === "loading" && message.percent !== this.percent) {
        this.percent = message.percent;
        this.#become("loading");
      }
    } else if (message.kind === "started") {
      this.#expect();
      this.#become("running");
      this.#sendNext();
    } else if (this.#inFlight) {
      const { slide, onReply } = this.#inFlight;
      if (message.kind !== "problem") this.#known.add(slide.key);
      this.#inFlight = null;
      this.#expect();
      this.#sendNext();
      onReply(message);
    }
  }

  /** @param {Phase} [phase] */
  #expect(phase) {
    this.#phase = phase;
    this.#silence = 0;
  }

  /** @param {EngineStatus} status */
  #become(status) {
    this.status = status;
    this.#onChange();
  }

  /** @param {string} reason */
  #fail(reason) {
    const unanswered = [...this.#waiting.values()];
    this.#waiting.clear();
    this.#terminate();
    this.reason = reason;
    this.#wasLoading = this.status === "loading";
    this.#become("failed");
    for (const { onReply } of unanswered) onReply({ kind: "lost" });
  }

  /** @param {string} url @param {string} reason */
  async #failToLoad(url, reason) {
    const worker = this.#worker;
    if (worker) worker.onmessage = null;
    this.#expect("downloading");
    const gone = await isGone(url);
    if (this.#worker !== worker) return;
    if (gone) this.gone = url;
    this.#fail(gone ? say("python.gone") : reason);
  }

  /** If it is back, a reload would only find the host's refusal in the browser's cache. */
  async #reloadIfStillGone() {
    if (await isGone(this.gone)) return location.reload();
    this.gone = "";
    this.wake();
  }

  #terminate() {
    const unanswered = this.#inFlight;
    if (this.#worker) Object.assign(this.#worker, { onmessage: null }).terminate();
    this.#worker = null;
    this.#life.abort();
    this.#life = new AbortController();
    clearInterval(this.#watchdog);
    this.#known.clear();
    this.#inFlight = null;
    if (unanswered) queueMicrotask(() => unanswered.onReply({ kind: "lost" }));
  }
}
