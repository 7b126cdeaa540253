// Shows on the contents page what the reader has done.
import { save, saved } from "./saved.js";

export function showProgress() {
  const clear = document.querySelector(".clear-progress");
  if (!clear) return;
  const items = [...document.querySelectorAll(".contents [data-id]")];
  const show = () => {
    for (const item of items) {
      const { predicted, solved } = saved(item.dataset.id);
      const done = [predicted && "Predicted", solved && `${solved} solved`].filter(Boolean);
      item.querySelector(".progress").textContent = done.join(" · ");
    }
    clear.hidden = !document.querySelector(".progress:not(:empty)");
  };
  clear.addEventListener("click", () => {
    for (const item of items) save(item.dataset.id, { predicted: false, solved: 0 });
    clear.previousElementSibling.focus();
    clear.nextElementSibling.textContent = "Cleared. Your own numbers and code are kept.";
    show();
  });
  show();
}
