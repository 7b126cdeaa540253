// Starts the worker, talks to it and watches over it. One request is in flight at a time, and on
// each topic the latest replaces any that is waiting, so a fast drag never builds a queue.
import { takeWorker } from "./spawn.js";

// Seconds of silence before we give up. Starting takes longest, on a slow phone.
const PATIENCE = { downloading: 10, starting: 30, computing: 6 };
const SILENCES = {
  downloading: "Python’s download has stalled.",
  starting: "Python did not finish starting.",
  computing: "The calculation was taking too long, and was stopped.",
};

export class Engine {
  /** "idle", "loading", "running" or "failed" */
  status = "idle";
  percent = 0;
  reason = "";
  #onChange;
  #worker = null;
  #known = new Set();
  #waiting = new Map();
  #inFlight = null;
  #phase = null;
  #silence = 0;
  #watchdog;
  #outdated = false;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Also a retry. The runtime's downloads wait for `ahead`. */
  start(ahead) {
    // Our files have gone from the host, so it probably has a newer site.
    if (this.#outdated) return location.reload();
    const cache = this.status === "idle" ? "default" : "reload";
    this.#terminate();
    this.#become("loading", { percent: 0 });
    if (typeof WebAssembly !== "object" || typeof Worker !== "function") {
      return this.#fail("This browser has WebAssembly switched off, so Python cannot run.");
    }
    const { runtime, packages } = JSON.parse(document.documentElement.dataset.runtime);
    for (const file of Object.values(runtime)) file.url = new URL(file.url, location.href).href;
    const { worker, broken } = takeWorker();
    worker.onmessage = ({ data }) => this.#hear(data);
    broken.then(() => this.#worker === worker && this.#fail("Python could not run."));
    this.#worker = worker;
    Promise.resolve(ahead).then(() =>
      worker.postMessage({ kind: "start", runtime, packages, cache }),
    );
    this.#expect("downloading");
    // Ticks are counted, not time, so that a phone that slept is not taken for a hang.
    this.#watchdog = setInterval(() => {
      if (this.#phase && !document.hidden && ++this.#silence > PATIENCE[this.#phase]) {
        this.#fail(SILENCES[this.#phase]);
      }
    }, 1000);
  }

  /** For something that the reader has asked for, and that frames cannot answer. */
  wake() {
    if (this.status === "idle" || this.status === "failed") this.start();
  }

  stop() {
    this.#fail("Stopped.");
  }

  /** Drops the requests of a page that the reader has left. */
  forget() {
    this.#waiting.clear();
  }

  knows({ key }) {
    return this.#known.has(key);
  }

  /** `onReply` gets a `frame`, a task's `progress`, a `problem`, or `lost` if Python has gone. */
  ask(topic, slide, request, onReply) {
    if (this.status === "failed") return queueMicrotask(() => onReply({ kind: "lost" }));
    this.#waiting.set(topic, { slide, request, onReply });
    this.#sendNext();
  }

  #sendNext() {
    if (this.status !== "running" || this.#inFlight || !this.#waiting.size) return;
    const [[topic, next]] = this.#waiting;
    this.#waiting.delete(topic);
    this.#inFlight = next;
    const { key, bundle } = next.slide;
    // Importing a large package is as slow as starting.
    next.phase = next.slide.heavy && !this.knows({ key }) ? "starting" : "computing";
    this.#expect(next.phase);
    this.#worker.postMessage({
      ...next.request,
      slide: key,
      bundle: this.knows({ key }) ? undefined : bundle,
    });
  }

  #hear(message) {
    if (message.kind === "crash") {
      this.#outdated = message.missing;
      this.#fail(message.reason);
    } else if (message.kind === "loading") {
      const next = this.status === "loading" ? "starting" : this.#inFlight?.phase;
      this.#expect(message.percent < 100 ? "downloading" : next);
      if (this.status === "loading" && message.percent !== this.percent) {
        this.#become("loading", { percent: message.percent });
      }
    } else if (message.kind === "started") {
      this.#expect(null);
      this.#become("running");
      this.#sendNext();
    } else {
      const { slide, onReply } = this.#inFlight;
      if (message.kind !== "problem") this.#known.add(slide.key);
      this.#inFlight = null;
      this.#expect(null);
      this.#sendNext();
      onReply(message);
    }
  }

  #expect(phase) {
    this.#phase = phase;
    this.#silence = 0;
  }

  #become(status, details) {
    Object.assign(this, details, { status });
    this.#onChange();
  }

  #fail(reason) {
    const unanswered = [...this.#waiting.values()];
    this.#waiting.clear();
    this.#terminate();
    this.#become("failed", { reason });
    for (const { onReply } of unanswered) onReply({ kind: "lost" });
  }

  #terminate() {
    const unanswered = this.#inFlight;
    if (this.#worker) Object.assign(this.#worker, { onmessage: null }).terminate();
    this.#worker = null;
    clearInterval(this.#watchdog);
    this.#known.clear();
    this.#inFlight = null;
    if (unanswered) queueMicrotask(() => unanswered.onReply({ kind: "lost" }));
  }
}
