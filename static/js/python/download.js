// Our .bin files are gzipped by the build, since static hosts seldom compress binary files.

const GZIP = 0x1f; // the first byte; JSON and WebAssembly never start with it

/** A stream of the file's contents. `onBytes` hears of each chunk as it arrives. */
export async function unzipped(url, { cache, onBytes } = {}) {
  const response = await fetch(url, { cache });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const reader = response.body.getReader();
  const first = await reader.read();
  // A host that labels the file with Content-Encoding has had the browser unzip it already.
  const zipped = first.value?.[0] === GZIP;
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
