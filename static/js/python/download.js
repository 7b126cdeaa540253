// Our .bin files are gzipped by the build, since static hosts seldom compress binary files.

const GZIP = 0x1f; // the first byte; JSON and WebAssembly never start with it

/** Such a frame can start no worker, and can fetch only from a host that lets any site do so. */
export const isSandboxed = globalThis.origin === "null";

/** How hosts refuse a file that they do not have. */
export const NOT_THERE = [403, 404, 410];

/** For a file that is no page: some hosts send their home page in its place. @param {string} url */
export async function isGone(url) {
  try {
    const { ok, status, body } = await fetch(url, { cache: "no-store" });
    const reader = body?.getReader();
    const start = new TextDecoder().decode((await reader?.read())?.value);
    await reader?.cancel();
    return ok ? /^\s*</.test(start) : NOT_THERE.includes(status);
  } catch {
    return false;
  }
}

/**
 * A stream of the file's contents. `onBytes` hears of each chunk as it arrives.
 * @param {string} url @param {RequestCache} [cache] @param {(count: number, zipped: boolean) => void} [onBytes]
 */
export async function unzipped(url, cache, onBytes) {
  const response = await fetch(url, { cache });
  if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
  const reader = response.body.getReader();
  const first = await reader.read();
  // A host that labels the file with Content-Encoding has had the browser unzip it already.
  const zipped = first.value?.[0] === GZIP;
  /** @type {(controller: ReadableStreamDefaultController, chunk: typeof first) => void} */
  const pass = (controller, { done, value }) => {
    if (done) return controller.close();
    onBytes?.(value.length, zipped);
    controller.enqueue(value);
  };
  const body = new ReadableStream({
    start: (controller) => pass(controller, first),
    pull: async (controller) => pass(controller, await reader.read()),
  });
  return zipped ? body.pipeThrough(new DecompressionStream("gzip")) : body;
}
