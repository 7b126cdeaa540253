// Starts Python from our packs. The browser's worker and the build both run this file.

// Pyodide's own lock file points at a CDN. With this one it has nothing to download.
const noPackages = { info: { abi_version: "2026_0" }, packages: {} };

/**
 * A pack is one line of JSON that lists paths and sizes, then the files.
 * @param {PyodideFiles} FS @param {Uint8Array} bytes
 */
function unpack(FS, bytes) {
  const folders = new Set();
  let offset = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const files = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  for (const [path, size] of files) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, bytes.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}

/**
 * Resolves to a function that takes a request and gives the reply of `bridge.answer`.
 * @type {StartPython}
 */
export async function startPython(loadPyodide, readPack, packages) {
  const [core, numpy] = [readPack("core"), readPack("numpy")];
  numpy.catch(() => {}); // awaited below
  /** @type {Pyodide} */
  const pyodide = await new Promise((resolve, reject) => {
    // Pyodide carries on after a hook that rejects, so on a bad pack this one never ends.
    /** @type {PyodideOptions["fsInit"]} */
    const fsInit = (FS) =>
      new Promise((done) => core.then((pack) => done(unpack(FS, pack))).catch(reject));
    core.catch(reject);
    const options = { env: { PYTHONPATH: "/library" }, lockFileContents: noPackages, fsInit };
    loadPyodide(options).then(resolve, reject);
  });
  unpack(pyodide.FS, await numpy);
  pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  const answer = pyodide.pyimport("companion.core.bridge").answer;
  /** @type {Record<string, string[]>} */
  const late = JSON.parse(pyodide.FS.readFile("/late-modules.json", { encoding: "utf8" }));
  for (const [pack, { modules }] of Object.entries(packages)) late[pack] = modules;
  const latePacks = pyodide.pyimport("companion.core.packs").LatePacks(JSON.stringify(late));

  /** @type {Map<string, Promise<void>>} */
  const fetched = new Map();
  /** @param {string} pack */
  const add = async (pack) => {
    unpack(pyodide.FS, await readPack(pack));
    latePacks.arrived(pack);
  };

  return async (request) => {
    for (;;) {
      /** @type {PythonReply | NeedsReply} */
      const reply = JSON.parse(answer(JSON.stringify(request)));
      if (reply.kind !== "needs") return reply;
      for (const pack of packages[reply.pack]?.packs ?? [reply.pack]) {
        if (!fetched.has(pack)) fetched.set(pack, add(pack));
      }
      await Promise.all(fetched.values());
    }
  };
}
