// Stands in for Python, for a slide whose every frame the build has made. The frames near the
// default come in one file, and the rest in pieces: at once if one is wanted, and otherwise in turn.
import { isGone, isSandboxed, unzipped } from "../python/download.js";
import { fetchFrames } from "./frames.js";
import { say } from "./words.js";

const MOST_CHARACTERS_AHEAD = 40_000_000; // beyond that, a piece comes only when it is wanted

export class Pieces {
  /** @type {EngineStatus} */
  status = "running";
  percent = 100;
  reason = "";
  #url;
  #onChange;
  /** @type {Frames | null} */
  #frames = null;
  /** @type {Map<number, Promise<string[]>>} */
  #pieces = new Map();
  /** @type {(() => void) | null} */
  #waiting = null;
  #isGone = false;
  /** After a failure, the browser may be holding a damaged copy. @type {RequestCache} */
  #cache = "default";
  #load = () => {};

  /** @param {string} url @param {() => void} onChange */
  constructor(url, onChange) {
    this.#url = url;
    this.#onChange = onChange;
  }

  /** Resolves when the first file is in, or has failed. @param {Controls} controls */
  async open(controls) {
    this.#load = () => this.open(controls);
    /** @param {Frames} frames */
    const use = (frames) => {
      this.#frames = frames;
      this.#waiting?.();
    };
    await fetchFrames(this.#url, controls, use, this.#cache).catch(() => {
      if (!this.#frames) this.#fail(this.#url);
    });
    this.#waiting?.();
  }

  /** Fetches the other pieces, nearest to the `state` first. @param {State} state @param {AbortSignal} left */
  async fetchAhead(state, left) {
    const frames = this.#frames;
    if (!frames || frames.index.draft || navigator.connection?.saveData) return;
    const [here, size] = [frames.numberOf(state) ?? 0, frames.index.perPiece ?? 1];
    const pieces = [...Array(Math.ceil(frames.count / size)).keys()];
    let held = 0;
    for (const piece of pieces.sort(
      (a, b) => Math.abs(a - here / size) - Math.abs(b - here / size),
    )) {
      const lines = await this.#piece(piece).catch(() => null);
      held += lines?.join("").length ?? 0;
      if (!lines || left.aborted || held > MOST_CHARACTERS_AHEAD) return;
    }
  }

  /** A retry. A file that has gone belongs to a site that has since been replaced. */
  start() {
    if (this.#isGone) return location.reload();
    this.status = "running";
    if (!this.#frames) this.#load();
    this.#onChange();
  }

  /** @param {State} state @param {(reply: ReplyTo<"render">) => void} onReply */
  render(state, onReply) {
    const frames = this.#frames;
    const frame = frames?.at(state);
    const number = frames?.numberOf(state) ?? 0;
    const isComing = !frames || (!frame && !frames.ended && frames.index.order.includes(number));
    const again = () => this.render(state, onReply);
    this.#waiting = isComing ? again : null;
    if (frame) return queueMicrotask(() => onReply({ kind: "frame", frame }));
    if (!frames || isComing) return;
    const size = frames.index.perPiece ?? 1;
    const piece = Math.floor(number / size);
    this.#piece(piece).then(
      (lines) => {
        this.status = "running";
        onReply({ kind: "frame", frame: JSON.parse(lines[number % size]) });
      },
      () => {
        if (this.status !== "failed") this.#fail(this.#addressOf(piece));
      },
    );
  }

  /** @param {number} piece */
  #addressOf(piece) {
    return new URL(`${piece}.bin`, this.#url).href;
  }

  /** @param {number} piece */
  #piece(piece) {
    const download = async () => {
      const text = await new Response(await unzipped(this.#addressOf(piece), this.#cache)).text();
      if (!text.startsWith("{") || !text.endsWith("}\n")) throw new Error("the piece is damaged");
      return text.split("\n");
    };
    const lines = this.#pieces.get(piece) ?? download();
    this.#pieces.set(piece, lines);
    lines.catch(() => {
      this.#pieces.delete(piece);
      this.#cache = "reload";
    });
    return lines;
  }

  /** @param {string} url */
  async #fail(url) {
    this.status = "failed";
    this.#cache = "reload";
    this.reason = say(isSandboxed ? "python.sandboxed" : "frames.failed");
    this.#onChange();
    this.#isGone = await isGone(url);
  }
}
