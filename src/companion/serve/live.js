// `companion serve` adds this to each page. It is never published.

let version = new URL(import.meta.url).search.slice(1);
/** @type {EventSource | undefined} */
let events;

const message = document.createElement("pre");
message.setAttribute("role", "alert");
message.style.cssText = `position: fixed; inset: auto 0 0; z-index: 9; max-height: 60vh; margin: 0;
  padding: 1.2rem 1.5rem; overflow: auto; border-top: 4px solid #ff9a5e; background: #1f2328;
  color: #fdfcf9; font: 15px / 1.5 ui-monospace, monospace; white-space: pre-wrap`;

/** @param {MessageEvent<string>} event */
function hear({ data }) {
  /** @type {{ version: string, problem: string }} */
  const reload = JSON.parse(data);
  message.textContent = reload.problem;
  // Beside the body, which is replaced when a page is turned.
  if (reload.problem) document.documentElement.append(message);
  else message.remove();
  if (reload.version === version) return;
  version = reload.version;
  const { build, embedded } = document.documentElement.dataset;
  if (build && embedded === undefined) dispatchEvent(new Event("companion:edited"));
  else location.reload();
}

// A browser allows only a few connections to one host, so a hidden tab gives its own up.
function listen() {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(new URL("events", import.meta.url));
  events.onmessage = hear;
}

document.addEventListener("visibilitychange", listen);
listen();
