// Imports each of `job.modules` first thing in a new packed Python, and tells what went wrong.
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
  pyodide.globals.set("fetch", (name) => unpack(pyodide.FS, name));
  pyodide.runPython(readFileSync(new URL("first_import.py", import.meta.url), "utf8"));
  return (module) => JSON.parse(pyodide.globals.get("first_import")(module));
}

const [faults, brought] = [{}, new Map()];
for (const module of job.modules) {
  // Python imports a module's package before it, so one that the package brings has been tried.
  const tried = [...brought].some(([by, all]) => module.startsWith(`${by}.`) && all.has(module));
  if (tried) continue;
  const { fault, modules } = (await start())(module);
  if (fault) faults[module] = fault;
  else brought.set(module, new Set(modules));
}
tell(faults);
