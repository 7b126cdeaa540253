// Stores this chapter, for sw.js to serve when there is no network. A page goes in only after
// all that it needs, and those files are named by content and checked, so builds never mix.
import { NOT_THERE } from "../python/download.js";
import { address, data } from "./markup.js";
import { ROOT } from "./navigation.js";

const CACHE = `companion ${ROOT}`; // as in sw.js; other books on this origin have their own

/** @type {Set<string>} */
const kept = new Set();
/** @param {string} path */
const inSite = (path) => new URL(path, ROOT).href;
/** @param {string} html */
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
/** @param {Document} page */
const listOf = (page) => inSite(data(page.documentElement, "needs"));

export async function keepForOffline() {
  try {
    await navigator.serviceWorker.register(inSite("sw.js"));
    const cache = await caches.open(CACHE);
    // One tab at a time, or this one's tidying could remove what another has just stored.
    await navigator.locks.request(CACHE, async () => {
      const { pages } = await needsOf(cache, document);
      for (const page of pages.map(inSite).filter((page) => !kept.has(page))) {
        await keepPage(cache, page);
        kept.add(page);
      }
      await tidy(cache);
    });
    await navigator.serviceWorker.ready;
    document.documentElement.dataset.offline = "ready";
  } catch {
    // Storage is blocked or full, or the network has gone. The site works without.
  }
}

/** @type {(cache: Cache, page: Document) => Promise<NeedsFile>} */
const needsOf = async (cache, page) => (await stored(cache, listOf(page))).json();

/**
 * Some hosts send the home page for one that has gone. From there its addresses miss the site.
 * @param {Document} page @param {string} url
 */
function belongsAt(page, url) {
  const script = page.querySelector('script[src$="main.js"]');
  return script && address(script, "src", url).startsWith(inSite("static/"));
}

/** @param {Cache} cache @param {string} url */
async function keepPage(cache, url) {
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok && !NOT_THERE.includes(response.status)) throw new Error(`${url} has failed`);
  const html = await response.text();
  const page = parsed(html);
  if (!response.ok || !belongsAt(page, url)) return cache.delete(url);
  const { files } = await needsOf(cache, page);
  await Promise.all(Object.entries(files).map(([path, hash]) => stored(cache, inSite(path), hash)));
  await cache.put(url, new Response(html, { headers: { "Content-Type": "text/html" } }));
}

/**
 * A copy that the browser already holds will do if it is whole.
 * @param {Cache} cache @param {string} url @param {string} [hashes]
 */
async function stored(cache, url, hashes) {
  const found = await cache.match(url);
  if (found) return found;
  /** @param {RequestCache} mode */
  const get = async (mode) => {
    const response = await fetch(url, { cache: mode, integrity: hashes });
    if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
    if (!hashes) await response.clone().json();
    return response;
  };
  const response = await get("force-cache").catch(() => get("reload"));
  await cache.put(url, response.clone());
  return response;
}

/** @param {Cache} cache */
async function tidy(cache) {
  const urls = (await cache.keys()).map((request) => request.url);
  const needed = new Set(urls.filter((url) => url.endsWith("/")));
  for (const url of [...needed]) {
    const page = parsed(await (await stored(cache, url)).text());
    needed.add(listOf(page));
    for (const path of Object.keys((await needsOf(cache, page)).files)) needed.add(inSite(path));
  }
  await Promise.all(urls.filter((url) => !needed.has(url)).map((url) => cache.delete(url)));
}
