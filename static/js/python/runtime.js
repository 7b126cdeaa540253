// In the worker: downloads the runtime's files, and reports how far that has got.
import { unzipped } from "./download.js";

// Pyodide starts without numpy, so numpy's pack waits until the rest is nearly in, and arrives
// while Python is starting.
const HEAD_START_BYTES = 400_000;

/** Its message is the file's address. */
export class DownloadError extends Error {}

export class Runtime {
  #files;
  #cache;
  #onPercent;
  /** @type {Map<string, number>} */
  #received = new Map();
  #release = () => {};
  #nearlyIn = new Promise((resolve) => {
    this.#release = () => resolve(null);
  });

  /** @param {StartMessage} start @param {(percent: number) => void} onPercent */
  constructor({ runtime, cache }, onPercent) {
    this.#files = runtime;
    this.#cache = cache;
    this.#onPercent = onPercent;
  }

  /** @type {ReadPack} */
  readPack = async (name) => {
    if (name === "numpy") {
      this.#received.set("numpy.bin", 0);
      await this.#nearlyIn;
    }
    return this.#download(`${name}.bin`, async (body) => {
      const bytes = new Uint8Array(await new Response(body).arrayBuffer());
      if (bytes.length !== this.#files[`${name}.bin`].unzipped) throw new Error("wrong length");
      return bytes;
    });
  };

  // Pyodide insists on fetching its own wasm and library, and hangs for ever if the wasm is bad.
  // So its requests come back empty, it is handed the module that we compiled, and a failure is ours.
  /** @type {LoadPyodide} */
  loadPyodide = async (options) => {
    const headers = { "Content-Type": "application/wasm" };
    const compiled = this.#download("wasm.bin", (body) =>
      WebAssembly.compileStreaming(new Response(body, { headers })),
    );
    const indexURL = new URL("unused/", import.meta.url).href;
    /** @type {Promise<never>} */
    const failure = new Promise((_, reject) => {
      compiled.catch(reject);
      const realFetch = self.fetch.bind(self);
      self.fetch = async (url, init) =>
        String(url).startsWith(indexURL) ? new Response() : realFetch(url, init);
      WebAssembly.instantiateStreaming = async (_response, imports) => {
        const module = await compiled;
        const instance = WebAssembly.instantiate(module, imports);
        instance.catch(reject);
        return { module, instance: await instance };
      };
    });
    /** @type {Promise<[PyodideLoader, { default: unknown }]>} */
    const scripts = Promise.all([this.#import("loader.js"), this.#import("module.js")]);
    const loading = scripts.then(([loader, module]) =>
      loader.loadPyodide({ ...options, indexURL, createPyodideModule: module.default }),
    );
    return Promise.race([loading, failure]);
  };

  /** @param {string} name */
  async #import(name) {
    const { url } = this.#files[name];
    try {
      // On a retry, first replace any bad copy in the browser's cache.
      if (this.#cache === "reload") await (await fetch(url, { cache: "reload" })).blob();
      return await import(url);
    } catch (cause) {
      throw new DownloadError(url, { cause });
    }
  }

  /** @type {<T>(name: string, use: (body: ReadableStream) => Promise<T>) => Promise<T>} */
  async #download(name, use) {
    const { url, size, unzipped: whole = size } = this.#files[name];
    /** @param {number} bytes */
    const note = (bytes) => {
      this.#received.set(name, bytes);
      this.#report();
    };
    /** @param {number} count @param {boolean} zipped */
    const onBytes = (count, zipped) =>
      note(
        Math.min(size - 1, (this.#received.get(name) ?? 0) + count * (zipped ? 1 : size / whole)),
      );
    note(0);
    try {
      const result = await use(await unzipped(url, this.#cache, onBytes));
      note(size);
      return result;
    } catch (cause) {
      throw new DownloadError(url, { cause });
    }
  }

  #report() {
    let [got, total, aheadOfNumpy] = [0, 0, 0];
    for (const [name, bytes] of this.#received) {
      const { size } = this.#files[name];
      got += bytes;
      total += size;
      if (name !== "numpy.bin") aheadOfNumpy += size - bytes;
    }
    if (aheadOfNumpy < HEAD_START_BYTES && this.#received.has("wasm.bin")) this.#release();
    this.#onPercent(Math.floor((100 * got) / total));
  }
}
