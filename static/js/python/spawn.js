// Runs ahead of the other scripts, so that a worker is waiting when they want one.

function spawn() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const broken = new Promise((resolve) => worker.addEventListener("error", resolve));
  return { worker, broken };
}

let spare = document.documentElement.dataset.runtime && self.Worker ? spawn() : null;

export function takeWorker() {
  const taken = spare || spawn();
  spare = null;
  return taken;
}
