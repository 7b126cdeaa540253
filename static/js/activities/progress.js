// Shows on the contents page what the reader has done.
import { data, find, findAll, findOptional } from "../page/markup.js";
import { say } from "../page/words.js";
import { save, saved } from "./saved.js";

export function showProgress() {
  const clear = findOptional(document, ".clear-progress");
  if (!clear) return;
  const items = findAll(document, ".contents [data-id]");
  const show = () => {
    for (const item of items) {
      const { predicted, solved } = saved(data(item, "id"));
      const done = [
        predicted && say("progress.predicted"),
        solved && say("progress.solved", { count: solved }),
      ].filter(Boolean);
      find(item, ".progress").textContent = done.join(" · ");
    }
    clear.hidden = !document.querySelector(".progress:not(:empty)");
  };
  clear.addEventListener("click", () => {
    for (const item of items) save(data(item, "id"), { predicted: false, solved: 0 });
    find(document, ".to-handout").focus();
    find(document, ".cleared").textContent = say("progress.cleared");
    show();
  });
  show();
}
