// One visit: one Python, and a page after another.

import { offer } from "./activities/setup.js";
import { makeReadableFromDisk } from "./page/disk.js";
import { findAll } from "./page/markup.js";
import { fetchPage, swapPagesInPlace, turnPagesByKey } from "./page/navigation.js";
import { keepForOffline } from "./page/offline.js";
import { Page, pause, readSlideData } from "./page/page.js";
import { Engine } from "./python/engine.js";
import { showSought } from "./search/arrival.js";
import { offerSearch } from "./search/search.js";

// Lets the reader's first moves through before the neighbours are prepared.
const QUIET_MS = 300;

const engine = new Engine(() => page.refresh());
/** @type {Page} */
let page;

function open() {
  const mine = new Page(engine, async () => {
    await pause(QUIET_MS);
    if (page !== mine || "embedded" in document.documentElement.dataset) return;
    await Promise.allSettled(findAll(document, "a[rel]", HTMLAnchorElement).map(prepare));
    if (page === mine) keepForOffline(mine.signal);
  });
  page = mine;
  page.start();
  offer(page, engine);
}

/**
 * Has Python import a neighbouring slide now, so that it is live the moment that it shows.
 * @param {HTMLAnchorElement} link
 */
async function prepare(link) {
  for (const element of (await fetchPage(link.href)).querySelectorAll(".slide")) {
    const slide = readSlideData(element);
    if (engine.knows(slide) || slide.heavy || slide.precomputed) continue; // its packages wait until it is opened
    engine.ask(`prepare ${slide.key}`, slide, { kind: "render", state: {} }, () => {});
  }
}

function visit() {
  open();
  turnPagesByKey();
  offerSearch();
  addEventListener("online", () => page.resume());
  if ("embedded" in document.documentElement.dataset) return;
  swapPagesInPlace({
    clicked: () => page.flushLink(),
    leaving: () => page.close(),
    arrived: () => {
      open();
      setTimeout(showSought); // once the page has been scrolled to its top
    },
    stayed: () => page.writeLink(),
    set: (query) => page.goTo(query),
  });
}

if (location.protocol === "file:") makeReadableFromDisk();
else visit();
