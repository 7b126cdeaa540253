// Starts Python when told where the runtime is, then answers one request at a time.
import { startPython } from "./interpreter.js";
import { DownloadError, Runtime } from "./runtime.js";

const WARM_UP_MS = 1000;

/** @type {Answer} */
let answer;
let readerHasMoved = false;
let warmUpEnd = 0;

/** @param {FromWorker} message */
const post = (message) => self.postMessage(message);

// Browsers optimise WebAssembly only once it has run for a while, and until then a frame takes
// twice as long. So practise while the reader is still reading, and stop at their first move.
/** @param {string} slide @param {State} state */
async function warmUp(slide, state) {
  warmUpEnd ||= performance.now() + WARM_UP_MS;
  while (performance.now() < warmUpEnd) {
    await new Promise((resume) => setTimeout(resume));
    if (readerHasMoved) return;
    await answer({ kind: "render", slide, state });
  }
}

/** @param {MessageEvent<ToWorker>} event */
self.onmessage = async ({ data: request }) => {
  try {
    if (request.kind === "start") {
      const runtime = new Runtime(request, (percent) => post({ kind: "loading", percent }));
      answer = await startPython(runtime.loadPyodide, runtime.readPack, request.packages);
      post({ kind: "started" });
      return;
    }
    readerHasMoved ||= !request.bundle;
    const reply = await answer(request);
    post(reply);
    if (request.bundle && request.kind === "render" && reply.kind === "frame") {
      await warmUp(request.slide, request.state);
    }
  } catch (error) {
    console.error(error);
    post(
      error instanceof DownloadError
        ? { kind: "undelivered", url: error.message }
        : { kind: "crash" },
    );
  }
};
