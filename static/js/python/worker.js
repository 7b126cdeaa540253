// Starts Python when told where the runtime is, then answers one request at a time.
import { startPython } from "./interpreter.js";
import { Runtime } from "./runtime.js";

const REHEARSAL_MS = 1000;

let answer;
let readerHasMoved = false;
let rehearsalEnd;

// Browsers optimise WebAssembly only once it has run for a while, and until then a frame takes
// twice as long. So practise while the reader is still reading, and stop at their first move.
async function rehearse({ slide, state }) {
  rehearsalEnd ??= performance.now() + REHEARSAL_MS;
  while (performance.now() < rehearsalEnd) {
    await new Promise((resume) => setTimeout(resume));
    if (readerHasMoved) return;
    await answer({ kind: "render", slide, state });
  }
}

self.onmessage = async ({ data: request }) => {
  try {
    if (request.kind === "start") {
      const runtime = new Runtime(request, (percent) =>
        self.postMessage({ kind: "loading", percent }),
      );
      answer = await startPython(runtime.loadPyodide, runtime.readPack, request.packages);
      self.postMessage({ kind: "started" });
      return;
    }
    readerHasMoved ||= !request.bundle;
    const reply = await answer(request);
    self.postMessage(reply);
    if (request.bundle && reply.kind === "frame") await rehearse(request);
  } catch (error) {
    console.error(error);
    self.postMessage({
      kind: "crash",
      reason: error.plainly ?? "Python has crashed.",
      missing: Boolean(error.missing),
    });
  }
};
