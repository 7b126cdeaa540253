// Serves what js/page/offline.js has stored. It knows nothing of any one build, so it never goes stale.

const CACHE = `companion ${self.registration.scope}`;
const PATIENCE_MS = 5000;

const stored = (url) => caches.match(url, { cacheName: CACHE }).catch(() => undefined);

/** The host's copy, so that a correction shows at once; ours if the host cannot be reached. */
async function page(request, path) {
  const fresh = fetch(request, { cache: "no-cache" });
  const answer = fresh.then(
    (response) => (response.status < 500 ? response : null),
    () => null,
  );
  const copy = await stored(path);
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  return (await Promise.race([answer, late])) ?? copy;
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(self.registration.scope)) return;
  const path = request.url.split(/[?#]/)[0].replace(/(?<=\/)index\.html$/, "");
  if (path.endsWith("/")) event.respondWith(page(request, path));
  else event.respondWith(stored(path).then((copy) => copy ?? fetch(request)));
});
