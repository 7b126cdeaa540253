// Runs ahead of the other scripts, so that a worker is waiting when they want one.

export const WORKER = new URL("worker.js", import.meta.url).href;

function spawn() {
  const worker = new Worker(WORKER, { type: "module" });
  const broken = new Promise((resolve) => worker.addEventListener("error", resolve));
  return { worker, broken };
}

let early =
  document.documentElement.dataset.runtime && typeof Worker === "function" ? spawn() : null;

export function takeWorker() {
  const taken = early || spawn();
  early = null;
  return taken;
}
