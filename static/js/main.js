// One visit: one Python, and a page after another.

import { findAll } from "./page/markup.js";
import { fetchPage, swapPagesInPlace, turnPagesByKey } from "./page/navigation.js";
import { Page, readSlideData } from "./page/page.js";
import { Engine } from "./python/engine.js";

// Lets the reader's first moves through before the neighbours are prepared.
const QUIET_MS = 300;

const engine = new Engine(() => page.refresh());
/** @type {Page} */
let page;
/** @type {typeof import("./activities/setup.js") | undefined} */
let activities; // they come after the first page's own scripts, and are then on hand at once

function open() {
  const mine = new Page(engine, async () => {
    await new Promise((resume) => setTimeout(resume, QUIET_MS));
    if (page !== mine || "embedded" in document.documentElement.dataset) return;
    await Promise.allSettled(findAll(document, "a[rel]", HTMLAnchorElement).map(prepare));
    import("./page/offline.js").then(({ keepForOffline }) => keepForOffline(), console.warn);
  });
  page = mine;
  page.start();
  activities?.offer(page, engine);
}

/**
 * Has Python import a neighbouring slide now, so that it is live the moment that it shows.
 * @param {HTMLAnchorElement} link
 */
async function prepare(link) {
  for (const element of (await fetchPage(link.href)).querySelectorAll(".slide")) {
    const slide = readSlideData(element);
    if (engine.knows(slide) || slide.heavy) continue; // its packages wait until it is opened
    engine.ask(`prepare ${slide.key}`, slide, { kind: "render", state: {} }, () => {});
  }
}

open();
import("./activities/setup.js").then((loaded) => {
  activities = loaded;
  activities.offer(page, engine);
}, console.warn);
if (!("embedded" in document.documentElement.dataset))
  swapPagesInPlace({
    clicked: () => page.flushLink(),
    leaving: () => page.close(),
    arrived: open,
    stayed: () => page.writeLink(),
  });
turnPagesByKey();
