// Follows links within the site by swapping the page in place, so that Python keeps running.

export const ROOT = new URL("../../../../", import.meta.url).href;
const SCRIPT = new URL("../main.js", import.meta.url).href;
export const BOOKS_OWN = 'link[href$="/book.css"]'; // stays last, to have the last word
const FRESH_MS = 60_000;

const fetched = new Map();
const pathOf = (url) => url.split(/[?#]/)[0];

/** A page of the site, parsed but inert. It may have been fetched a moment ago. */
export async function fetchPage(url) {
  const path = pathOf(url);
  if (!(Date.now() - fetched.get(path)?.at < FRESH_MS)) {
    const response = await fetch(path, { cache: "no-cache" });
    if (!response.ok || response.redirected) throw new Error(`${path}: HTTP ${response.status}`);
    fetched.set(path, { html: await response.text(), at: Date.now() });
  }
  return new DOMParser().parseFromString(fetched.get(path).html, "text/html");
}

const resolved = (element, attribute, base) => new URL(element.getAttribute(attribute), base).href;

/** A page of another build needs other scripts or another Python, and so a real load. */
function isOfThisBuild(page, url) {
  const script = page.querySelector('script[src$="main.js"]');
  const { build } = page.documentElement.dataset;
  return (
    script &&
    resolved(script, "src", url) === SCRIPT &&
    build === document.documentElement.dataset.build
  );
}

const sheets = (page) => [...page.querySelectorAll('link[rel="stylesheet"]')];
// Each sheet by its full address, since what its own href means changes with the page's.
const loadedSheets = new Map(sheets(document).map((link) => [link.href, link]));

/** Loads, without yet applying, the styles that a page needs. Returns the way to apply them. */
async function loadStyles(page, url) {
  const wanted = sheets(page).map((link) => resolved(link, "href", url));
  const missing = wanted.filter((href) => !loadedSheets.has(href));
  const load = async (href) => {
    const link = document.createElement("link");
    await new Promise((onload, onerror) => {
      Object.assign(link, { rel: "stylesheet", media: "not all", href, onload, onerror });
      document.head.insertBefore(link, document.querySelector(BOOKS_OWN));
    });
    if (loadedSheets.has(href))
      link.remove(); // a second click got there first
    else loadedSheets.set(href, link);
  };
  await Promise.all(missing.map(load));
  return () => {
    for (const [href, link] of loadedSheets) link.media = wanted.includes(href) ? "all" : "not all";
  };
}

function replaceDocument(page) {
  document.title = page.title;
  const summary = 'meta[name="description"]';
  document.querySelector(summary).replaceWith(page.querySelector(summary));
  Object.assign(document.documentElement.dataset, page.documentElement.dataset);
  // Parsed without scripting, these would show their contents.
  for (const fallback of page.querySelectorAll("noscript")) fallback.remove();
  document.body.replaceWith(page.body);
}

function place(top) {
  const target = location.hash && document.getElementById(location.hash.slice(1));
  const heading = (target || document).querySelector("h1, h2");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
  if (top === undefined && target) target.scrollIntoView();
  else scrollTo(0, top ?? 0);
}

export function swapPagesInPlace({ clicked, leaving, arrived, stayed }) {
  const icon = document.querySelector('link[rel="icon"]');
  icon.setAttribute("href", icon.href);
  const scrolls = new Map();
  let shownPath = pathOf(location.href);
  let entry = history.state?.entry ?? "first";
  let latest = 0;
  const noteScroll = () => entry && scrolls.set(entry, scrollY);

  async function go(url, isNew, prepare) {
    const mine = ++latest;
    document.body.setAttribute("aria-busy", "true"); // until the body is replaced
    try {
      const page = await fetchPage(url);
      if (!isOfThisBuild(page, url)) throw new Error("the site has been updated");
      const applyStyles = await loadStyles(page, url);
      if (mine !== latest) return;
      noteScroll(); // its event may be a frame away
      if (isNew) clicked();
      leaving();
      if (isNew) history.pushState({ entry: `${Date.now()} ${mine}` }, "", url);
      shownPath = pathOf(url);
      entry = history.state?.entry ?? "first";
      applyStyles();
      prepare?.(page);
      replaceDocument(page);
      arrived();
      place(scrolls.get(entry));
    } catch {
      if (mine !== latest) return;
      document.body.removeAttribute("aria-busy");
      if (isNew) location.assign(url);
      else location.reload();
    }
  }

  // `companion serve` says so when the author saves. The address has the controls.
  addEventListener("companion:edited", () => {
    const folds = (page) => [...page.querySelectorAll("details:not(.workbench *, .practice *)")];
    const open = folds(document).map((fold) => fold.open);
    fetched.clear();
    clicked();
    go(location.href, false, (page) => {
      for (const [index, fold] of folds(page).entries()) fold.open = open[index];
    });
  });
  addEventListener("scroll", noteScroll, { passive: true });
  addEventListener("popstate", () => {
    if (pathOf(location.href) === shownPath && entry) {
      latest++;
      document.body.removeAttribute("aria-busy");
      stayed();
      return;
    }
    entry = null;
    leaving();
    go(location.href, false);
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const modified =
      event.button || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || link.target || modified) return;
    const path = pathOf(link.href);
    if (!path.startsWith(ROOT) || !path.endsWith("/") || path === shownPath) return;
    event.preventDefault();
    go(link.href, true);
  });
}
