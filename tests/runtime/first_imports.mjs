// Imports each of `job.modules` before any late pack has come, and tells what went wrong.
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { gunzipSync } from "node:zlib";
import { hear, importFile, ownStreams, tell } from "../../src/companion/runtime/lines.mjs";

const job = await hear();
const { loadPyodide } = await importFile(`${job.pyodide}/pyodide.mjs`);
const packs = Object.fromEntries(
  Object.entries(job.packs).map(([name, file]) => [name, gunzipSync(readFileSync(file))]),
);

function unpack(FS, name) {
  let offset = packs[name].indexOf(10) + 1;
  for (const [path, size] of JSON.parse(packs[name].subarray(0, offset))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new Uint8Array(packs[name].subarray(offset, offset + size)));
    offset += size;
  }
}

async function start() {
  const pyodide = await loadPyodide({
    ...ownStreams,
    indexURL: job.pyodide,
    stdLibURL: devNull,
    env: { PYTHONPATH: "/library" },
    fsInit: async (FS) => job.starting.forEach((name) => unpack(FS, name)),
  });
  /** The modules whose import was broken off for a pack. */
  const fetchers = [];
  pyodide.globals.set("fetch", (name, by) => {
    fetchers.push(by);
    unpack(pyodide.FS, name);
  });
  pyodide.runPython(readFileSync(new URL("first_import.py", import.meta.url), "utf8"));
  const tryImport = (module) => JSON.parse(pyodide.globals.get("first_import")(module));
  return { fetchers, tryImport };
}

const faults = {};
let python;
for (const module of job.modules) {
  // What matters is which packs have yet to come. Python imports a module's package before it,
  // so those that the package fetched would be there anyway. Any other calls for a new start.
  if (!python?.fetchers.every((by) => module.startsWith(`${by}.`))) python = await start();
  const fault = python.tryImport(module);
  if (fault) [faults[module], python] = [fault, undefined];
}
tell(faults);
