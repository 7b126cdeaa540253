// Stores this chapter, for sw.js to serve when there is no network. A page goes in only after
// all that it needs, and those files are named by content and checked, so builds never mix.
import { ROOT } from "./navigation.js";

const CACHE = `companion ${ROOT}`; // as in sw.js; other books on this origin have their own

const kept = new Set();
const address = (path) => new URL(path, ROOT).href;
const listOf = (html) => address(html.match(/ data-needs="([^"]+)"/)[1]);

export async function keepForOffline() {
  const { needs } = document.documentElement.dataset;
  try {
    await navigator.serviceWorker.register(address("sw.js"));
    const cache = await caches.open(CACHE);
    // One tab at a time, or this one's tidying could remove what another has just stored.
    await navigator.locks.request(CACHE, async () => {
      const { pages } = await (await stored(cache, address(needs))).json();
      for (const page of pages.map(address).filter((page) => !kept.has(page))) {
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

async function keepPage(cache, page) {
  const response = await fetch(page, { cache: "no-cache" });
  if (response.status === 404) return cache.delete(page);
  const html = await response.text();
  const { files } = await (await stored(cache, listOf(html))).json();
  await Promise.all(
    Object.entries(files).map(([path, hash]) => stored(cache, address(path), hash)),
  );
  await cache.put(page, new Response(html, { headers: { "Content-Type": "text/html" } }));
}

/** A copy that the browser already holds will do if it is whole. */
async function stored(cache, url, hashes) {
  const found = await cache.match(url);
  if (found) return found;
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

async function tidy(cache) {
  const urls = (await cache.keys()).map((request) => request.url);
  const needed = new Set(urls.filter((url) => url.endsWith("/")));
  for (const page of [...needed]) {
    const list = listOf(await (await cache.match(page)).text());
    needed.add(list);
    const { files } = await (await cache.match(list)).json();
    for (const path of Object.keys(files)) needed.add(address(path));
  }
  await Promise.all(urls.filter((url) => !needed.has(url)).map((url) => cache.delete(url)));
}
