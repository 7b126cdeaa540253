// Runs a long computation a slice at a time, showing each report as it comes.
import { wantsStillness } from "./motion.js";

const STILL_MS = 2000; // between reports, for a reader who asks for less motion

export function runOnClick(task, slide, engine) {
  const [input, button, note] = ["input", "button", "p"].map((tag) => task.querySelector(tag));
  const label = button.textContent;
  let run = null;

  function stop(complaint = "") {
    input.value = run.report;
    run = null;
    button.textContent = label;
    note.textContent = complaint;
    task.removeAttribute("data-running");
    // Only now do the page's other illustrations hear of it.
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function advance(mine, position) {
    const pace = wantsStillness() ? 0 : task.dataset.perSecond / 1000;
    const due = position ? (performance.now() - mine.began) * pace : Math.sign(pace);
    if (pace && due < position) {
      setTimeout(() => run === mine && advance(mine, position), (position - due) / pace + 1);
      return;
    }
    const request = { kind: "task", state: mine.state, task: input.name, position, until: due };
    slide.ask(`task ${input.name}`, request, ({ kind, progress, problem }) => {
      if (run !== mine || !task.isConnected) return;
      if (kind === "lost") return stop();
      if (problem) return stop(`It could not go on (${problem.cause}).`);
      if (!position) mine.began = performance.now(); // the first slice may have waited for a download
      mine.report = progress.report ?? mine.report;
      if (progress.done) return stop();
      if (!wantsStillness() || performance.now() - mine.shownAt > STILL_MS) {
        mine.shownAt = performance.now();
        input.value = mine.report;
        slide.update();
      }
      advance(mine, progress.position);
    });
  }

  button.addEventListener("click", () => {
    if (run) return stop();
    run = { state: slide.controls.linked, report: input.value, shownAt: -Infinity };
    button.textContent = "Stop";
    note.textContent = "";
    task.toggleAttribute("data-running", true);
    if (engine.status === "idle") engine.start();
    advance(run, 0);
  });
}
