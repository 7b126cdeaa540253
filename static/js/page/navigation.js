// Follows links within the site by swapping the page in place, so that Python keeps running.
import { address, find, findAll, findOptional, hit } from "./markup.js";
import { loadStyles } from "./styles.js";

export const ROOT = new URL("../../../../", import.meta.url).href;
const SCRIPT = new URL("../main.js", import.meta.url).href;
const FRESH_MS = 60_000;

/** @type {Map<string, { html: string, at: number }>} */
const fetched = new Map();
/** @param {string} url */
const pathOf = (url) => url.split(/[?#]/)[0];

/**
 * A page of the site, parsed but inert. It may have been fetched a moment ago.
 * @param {string} url
 */
export async function fetchPage(url) {
  const path = pathOf(url);
  let copy = fetched.get(path);
  if (!copy || Date.now() - copy.at >= FRESH_MS) {
    const response = await fetch(path, { cache: "no-cache" });
    if (!response.ok || response.redirected) throw new Error(`${path}: HTTP ${response.status}`);
    copy = { html: await response.text(), at: Date.now() };
    fetched.set(path, copy);
  }
  return new DOMParser().parseFromString(copy.html, "text/html");
}

/**
 * A page of another build needs other scripts or another Python, and so a real load.
 * @param {Document} page @param {string} url
 */
function isOfThisBuild(page, url) {
  const script = page.querySelector('script[src$="main.js"]');
  const { build } = page.documentElement.dataset;
  return (
    script &&
    address(script, "src", url) === SCRIPT &&
    build === document.documentElement.dataset.build
  );
}

/** @param {Document} page */
function replaceDocument(page) {
  document.title = page.title;
  const summary = 'meta[name="description"]';
  find(document, summary).replaceWith(find(page, summary));
  Object.assign(document.documentElement.dataset, page.documentElement.dataset);
  // Parsed without scripting, these would show their contents.
  for (const fallback of page.querySelectorAll("noscript")) fallback.remove();
  document.body.replaceWith(page.body);
}

/** @param {number} [top] */
function place(top) {
  const target = location.hash && document.getElementById(location.hash.slice(1));
  const heading = findOptional(target || document, "h1, h2");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
  if (top === undefined && target) target.scrollIntoView();
  else scrollTo(0, top ?? 0);
}

/** @type {(page: Document) => [string, HTMLDetailsElement][]} */
const folds = (page) =>
  findAll(page, "details:not(.workbench *, .practice *)", HTMLDetailsElement).map((fold) => [
    `${fold.closest("[id]")?.id} ${fold.querySelector("summary")?.textContent}`,
    fold,
  ]);

/** @param {MouseEvent | KeyboardEvent} event */
const modified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

/** The arrow keys turn the page, unless the focus is on something that needs them, or on work. */
export function turnPagesByKey() {
  document.addEventListener("keydown", (event) => {
    const direction = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
    const taken = hit(
      event,
      "input, select, textarea, [contenteditable], .equation, .tabular, .practice, .workbench",
    );
    if (!direction || modified(event) || taken || event.defaultPrevented || event.repeat) return;
    findOptional(document, `a[rel="${direction}"]`)?.click();
  });
}

/** @param {NavigationHooks} hooks */
export function swapPagesInPlace({ clicked, leaving, arrived, stayed, set }) {
  const icon = find(document, 'link[rel="icon"]', HTMLLinkElement);
  icon.setAttribute("href", icon.href);
  /** @type {Map<string | null, number>} */
  const scrolls = new Map();
  /** Back changes the address before we hear of it, so a last move waits here. @type {Texts} */
  const unwritten = {};
  let shownPath = pathOf(location.href);
  /** @type {string | null} */
  let entry = history.state?.entry ?? "first";
  let latest = 0;
  const noteScroll = () => entry && scrolls.set(entry, scrollY);

  /** @type {(url: string, isNew: boolean, prepare?: (page: Document) => void) => Promise<void>} */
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
      const query = unwritten[`${entry} ${shownPath}`];
      delete unwritten[`${entry} ${shownPath}`];
      if (query) history.replaceState(history.state, "", query + location.hash);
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

  /** What the link does not name stays as it is, and Back undoes what it does. @param {HTMLAnchorElement} link */
  function toPart({ search, hash }) {
    clicked();
    const state = { ...history.state, isSetting: history.state?.isSetting || Boolean(search) };
    history.replaceState(state, "");
    history.pushState(state, "", hash);
    if (search) set(search);
    place();
    const figure = search && findOptional(document, ".slide:has(:focus) .plate");
    if (figure) scrollBy(0, figure.getBoundingClientRect().top);
  }

  // `companion serve` says so when the author saves. The address has the controls.
  addEventListener("companion:edited", () => {
    const open = folds(document).flatMap(([name, fold]) => (fold.open ? name : []));
    fetched.clear();
    clicked();
    go(location.href, false, (page) => {
      for (const [name, fold] of folds(page)) fold.open = open.includes(name);
    });
  });
  addEventListener("scroll", noteScroll, { passive: true });
  addEventListener("popstate", () => {
    if (pathOf(location.href) === shownPath && entry) {
      latest++;
      document.body.removeAttribute("aria-busy");
      if (history.state?.isSetting) set(location.search);
      else stayed();
      return;
    }
    unwritten[`${entry} ${shownPath}`] = leaving();
    entry = null;
    go(location.href, false);
  });
  document.addEventListener("click", (event) => {
    const link = hit(event, "a[href]");
    if (!(link instanceof HTMLAnchorElement) || link.target || event.button || modified(event))
      return;
    const path = pathOf(link.href);
    if (path === shownPath && link.hash && link.getAttribute("href")?.[0] !== "#") {
      event.preventDefault();
      toPart(link);
      return;
    }
    if (!path.startsWith(ROOT) || !path.endsWith("/") || path === shownPath) return;
    event.preventDefault();
    go(link.href, true);
  });
}
