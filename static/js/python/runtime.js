// In the worker: downloads the runtime's files, and reports how far that has got.
import { unzipped } from "./download.js";

// Pyodide starts without numpy, so numpy's pack waits until the rest is nearly in, and arrives
// while Python is starting.
const HEAD_START_BYTES = 400_000;

export class Runtime {
  #files;
  #cache;
  #onPercent;
  #received = new Map();
  #release;
  #nearlyIn = new Promise((resolve) => {
    this.#release = resolve;
  });

  /** `runtime` gives each file's `url`, `size` and `unzipped` size, by name. */
  constructor({ runtime, cache }, onPercent) {
    this.#files = runtime;
    this.#cache = cache;
    this.#onPercent = onPercent;
  }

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
  loadPyodide = async (options) => {
    const headers = { "Content-Type": "application/wasm" };
    const compiled = this.#download("wasm.bin", (body) =>
      WebAssembly.compileStreaming(new Response(body, { headers })),
    );
    const indexURL = new URL("unused/", import.meta.url).href;
    const failure = new Promise((_, reject) => {
      compiled.catch(reject);
      const realFetch = self.fetch.bind(self);
      self.fetch = async (url, init) =>
        String(url).startsWith(indexURL) ? new Response() : realFetch(url, init);
      WebAssembly.instantiateStreaming = async (_response, imports) => {
        const module = await compiled;
        return { module, instance: await WebAssembly.instantiate(module, imports).catch(reject) };
      };
    });
    const loading = Promise.all(["loader.js", "module.js"].map(this.#import)).then(
      ([loader, module]) =>
        loader.loadPyodide({ ...options, indexURL, createPyodideModule: module.default }),
    );
    return Promise.race([loading, failure]);
  };

  #import = async (name) => {
    const { url } = this.#files[name];
    try {
      // On a retry, first replace any bad copy in the browser's cache.
      if (this.#cache === "reload") await (await fetch(url, { cache: "reload" })).blob();
      return await import(url);
    } catch (error) {
      throw explained(error);
    }
  };

  async #download(name, use) {
    const { url, size, unzipped: whole } = this.#files[name];
    const note = (bytes) => {
      this.#received.set(name, bytes);
      this.#report();
    };
    const onBytes = (count, zipped) =>
      note(Math.min(size - 1, this.#received.get(name) + count * (zipped ? 1 : size / whole)));
    note(0);
    try {
      const result = await use(await unzipped(url, { cache: this.#cache, onBytes }));
      note(size);
      return result;
    } catch (error) {
      throw explained(error);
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

function explained(error) {
  const missing = error.message === "HTTP 404";
  const plainly = missing
    ? "Part of Python is missing from this site, which may have been updated."
    : "Python’s download was cut short or damaged.";
  return Object.assign(new Error(error.message, { cause: error }), { plainly, missing });
}
