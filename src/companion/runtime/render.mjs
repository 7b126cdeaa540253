// Answers requests in the packed runtime, through the same module that the browser's worker uses.
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { setFlagsFromString } from "node:v8";
import { gunzipSync } from "node:zlib";
import { hear, importFile, ownStreams, tell } from "./lines.mjs";

// Optimise only the hottest functions: doing the rest costs more than it wins back.
setFlagsFromString("--wasm-tiering-budget=150000000");
setFlagsFromString("--turbo-inline-js-wasm-calls"); // the default after Node 20

/** @type {RenderJob} */
const job = await hear();
/** @type {PyodideLoader} */
const { loadPyodide } = await importFile(`${job.pyodide}/pyodide.mjs`);
/** @type {{ startPython: StartPython }} */
const { startPython } = await importFile(job.starter);
/** @type {string[]} */
const packs = [];

const answer = await startPython(
  (options) =>
    loadPyodide({ ...options, ...ownStreams, indexURL: job.pyodide, stdLibURL: devNull }),
  async (name) => {
    packs.push(name);
    return new Uint8Array(gunzipSync(readFileSync(job.packs[name])));
  },
  job.packages,
);
tell("started");
for (let request = await hear(); request; request = await hear()) {
  tell({ ...(await answer(request)), packs });
}
