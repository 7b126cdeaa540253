// Wires up all that a page offers besides its controls. What is seldom used loads on first use.
import { dragToSet } from "../figure/grip.js";
import { addStyles } from "../page/styles.js";
import { offerGuesses } from "./predict.js";
import { showProgress } from "./progress.js";
import { offerLinks } from "./share.js";

let presenter;

export function offer(page, engine) {
  for (const slide of page.slides) {
    const find = (selector) => slide.element.querySelector(selector);
    dragToSet(find(".panels"), slide.form);
    offerGuesses(slide);
    offerLinks(slide.element, page);
    onFirst("click", find(".another"), async () => {
      const { Practice } = await import("./practice.js");
      new Practice(find(".practice"), slide, engine).deal();
    });
    find(".present")?.addEventListener("click", () => present(page).catch(outdated));
    for (const button of slide.element.querySelectorAll("button:not(form *)"))
      button.disabled = false;
  }
  for (const fold of document.querySelectorAll(".own")) {
    const open = async () => {
      const [{ Workbench }] = await Promise.all([
        import("./workbench.js"),
        addStyles("workbench.css"),
      ]);
      if (!page.signal.aborted) new Workbench(fold, page, engine).start();
    };
    if (Object.keys(page.typed).length || location.hash === `#${fold.id}`) fold.open = true;
    if (fold.open) open().catch(outdated);
    else onFirst("toggle", fold, open);
  }
  showProgress();
  if ("present" in document.documentElement.dataset) presenter.show(page);
}

async function present(page) {
  presenter = await import("./present.js");
  await presenter.enter(page);
}

/** A script that cannot be had belongs to a site that has since been replaced. */
function onFirst(type, element, load) {
  element?.addEventListener(type, () => load().catch(outdated), { once: true });
}

function outdated(error) {
  console.error(error);
  const notice = document.getElementById("link-notice");
  notice.textContent = "Part of this page could not be loaded. Reload it to try again.";
  notice.hidden = false;
  notice.scrollIntoView();
}
