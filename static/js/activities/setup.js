// Wires up all that a page offers besides its controls. What is seldom used loads on first use.
import { data, find, findAll, findOptional } from "../page/markup.js";
import { addStyles } from "../page/styles.js";
import { say } from "../page/words.js";
import { offerGuesses } from "./predict.js";
import { showProgress } from "./progress.js";
import { saved } from "./saved.js";
import { offerLinks } from "./share.js";

/** @type {typeof import("./present.js") | undefined} */
let presenter;

/** @param {Page} page @param {Engine} engine */
export function offer(page, engine) {
  for (const slide of page.slides) {
    const { element } = slide;
    offerGuesses(slide);
    offerLinks(element, page);
    offerPractice(slide, page, engine);
    findOptional(element, ".present")?.addEventListener("click", () =>
      present(page).catch(outdated),
    );
    for (const button of element.querySelectorAll("button:not(form *)"))
      button.removeAttribute("disabled");
  }
  for (const fold of findAll(document, ".own", HTMLDetailsElement)) {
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
  if ("present" in document.documentElement.dataset) presenter?.show(page);
}

/** @param {Slide} slide @param {Page} page @param {Engine} engine */
function offerPractice(slide, { signal }, engine) {
  const root = findOptional(slide.element, ".practice");
  if (!root) return;
  /** @param {boolean} wanted */
  const open = async (wanted) => {
    const { Practice } = await import("./practice.js");
    if (!signal.aborted) new Practice(root, slide, engine, signal).next(wanted);
  };
  if (saved(data(slide.element, "id")).attempt) open(false).catch(outdated);
  else onFirst("click", find(root, ".another"), () => open(true));
}

/** @param {Page} page */
async function present(page) {
  presenter = await import("./present.js");
  await presenter.enter(page);
}

/** @type {(type: string, element: Element | undefined, load: () => Promise<void>) => void} */
function onFirst(type, element, load) {
  element?.addEventListener(type, () => load().catch(outdated), { once: true });
}

/**
 * A script that cannot be had belongs to a site that has since been replaced.
 * @param {unknown} error
 */
function outdated(error) {
  console.error(error);
  const notice = find(document, "#link-notice");
  notice.textContent = say("status.outdated");
  notice.hidden = false;
  notice.scrollIntoView();
}
