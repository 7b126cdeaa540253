// Runs one function of toolchain.py in Pyodide, with folders of this machine mounted.
import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { hear, importFile, ownStreams, tell } from "./lines.mjs";

/** @type {CallJob} */
const job = await hear();
/** @param {PyodideFiles} FS */
const mount = async (FS) => {
  for (const [inside, root] of Object.entries(job.mounts)) {
    FS.mkdirTree(inside);
    FS.mount(FS.filesystems.NODEFS, { root }, inside);
  }
};
/** @type {PyodideLoader} */
const { loadPyodide } = await importFile(`${job.pyodide}/pyodide.mjs`);
const pyodide = await loadPyodide({
  ...ownStreams,
  indexURL: job.pyodide,
  stdLibURL: "/library" in job.mounts ? devNull : undefined,
  env: {
    PYTHONPATH: "/library",
    PYTHONHASHSEED: "0",
    PYTHONDONTWRITEBYTECODE: "1",
    PYTHONNODEBUGRANGES: "1",
  },
  fsInit: mount,
});
pyodide.runPython(readFileSync(new URL("toolchain.py", import.meta.url), "utf8"));
tell(JSON.parse(String(pyodide.runPython(`json.dumps(${job.call})`))));
