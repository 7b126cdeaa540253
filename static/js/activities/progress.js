// Shows on the contents page what the reader has done.
import { data, find, findAll, findOptional } from "../page/markup.js";
import { say } from "../page/words.js";
import { save, saved } from "./saved.js";

export function showProgress() {
  const clear = findOptional(document, ".clear-progress");
  if (!clear) return;
  const items = findAll(document, ".contents [data-id]");
  /** @type {Map<string, SavedWork>} */
  const cleared = new Map();
  const show = () => {
    for (const item of items) {
      const { predicted, solved } = saved(data(item, "id"));
      const done = [
        predicted && say("progress.predicted"),
        solved && say("progress.solved", { count: solved }),
      ].filter(Boolean);
      find(item, ".progress").textContent = done.join(" · ");
    }
    clear.textContent = say(cleared.size ? "progress.undo" : "page.clear");
    clear.hidden = !cleared.size && !document.querySelector(".progress:not(:empty)");
  };
  clear.addEventListener("click", () => {
    const undoes = cleared.size > 0;
    for (const id of items.map((item) => data(item, "id"))) {
      const [{ predicted, solved = 0 }, before] = [saved(id), cleared.get(id)];
      if (!undoes) cleared.set(id, { predicted, solved });
      save(id, {
        predicted: undoes && Boolean(predicted || before?.predicted),
        solved: undoes ? solved + (before?.solved ?? 0) : 0,
      });
    }
    if (undoes) cleared.clear();
    find(document, ".cleared").textContent = undoes ? "" : say("progress.cleared");
    show();
  });
  show();
}
