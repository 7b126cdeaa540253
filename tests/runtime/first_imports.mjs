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

function unpack(FS, name, written = []) {
  let offset = packs[name].indexOf(10) + 1;
  for (const [path, size] of JSON.parse(packs[name].subarray(0, offset))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, new Uint8Array(packs[name].subarray(offset, offset + size)));
    written.push(path);
    offset += size;
  }
}

/** With each folder that it leaves empty, which Python would take for a package. */
function remove(FS, path) {
  FS.isDir(FS.stat(path).mode) ? FS.rmdir(path) : FS.unlink(path);
  const folder = path.slice(0, path.lastIndexOf("/"));
  if (FS.readdir(folder).length === [".", ".."].length) remove(FS, folder);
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
  const written = [];
  pyodide.globals.set("fetch", (name, by) => {
    fetchers.push(by);
    unpack(pyodide.FS, name, written);
  });
  pyodide.runPython(readFileSync(new URL("first_import.py", import.meta.url), "utf8"));
  const tryImport = (module) => JSON.parse(pyodide.globals.get("first_import")(module));
  /** Back to how it started, if that can be done: it takes far less time than a new start. */
  const rewind = () => {
    for (const path of written.splice(0)) remove(pyodide.FS, path);
    fetchers.length = 0;
    return pyodide.globals.get("forget_imports")();
  };
  return { fetchers, tryImport, rewind };
}

const faults = {};
let python;
for (const module of job.modules) {
  // What matters is which packs have yet to come. Python imports a module's package before it,
  // so those that the package fetched would be there anyway. Any other must go again.
  const isFit = python?.fetchers.every((by) => module.startsWith(`${by}.`));
  if (!isFit && !python?.rewind()) python = await start();
  const fault = python.tryImport(module);
  if (fault) [faults[module], python] = [fault, undefined];
}
tell(faults);
