// The part of Pyodide that we use, and of our own Python as it looks from JavaScript.

interface PyodideFiles {
  filesystems: { NODEFS: object };
  mkdirTree(path: string): void;
  mount(type: object, options: { root: string }, path: string): void;
  readFile(path: string, options: { encoding: "utf8" }): string;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

interface PythonModules {
  "companion.core.bridge": { answer(request: string): string };
  "companion.core.packs": { LatePacks(modulesByPack: string): { arrived(pack: string): void } };
}

interface Pyodide {
  FS: PyodideFiles;
  runPython(code: string): unknown;
  pyimport<Name extends keyof PythonModules>(name: Name): PythonModules[Name];
}

interface PyodideOptions {
  env: Record<string, string>;
  fsInit(FS: PyodideFiles): Promise<void>;
  lockFileContents?: object;
  indexURL?: string;
  stdLibURL?: string;
  createPyodideModule?: unknown;
  stdin?(): null;
  stdout?(line: string): void;
}

type LoadPyodide = (options: PyodideOptions) => Promise<Pyodide>;
/** pyodide.mjs, which a site has as loader.js. */
type PyodideLoader = { loadPyodide: LoadPyodide };

type ReadPack = (name: string) => Promise<Uint8Array>;
type Answer = (request: SlideRequest) => Promise<PythonReply>;
type StartPython = (load: LoadPyodide, readPack: ReadPack, packages: Packages) => Promise<Answer>;
