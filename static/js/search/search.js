// The search box. Its style sheet and the book's text load when it is first opened.
import { findOptional, hit } from "../page/markup.js";
import { ROOT } from "../page/navigation.js";
import { addStyles } from "../page/styles.js";
import { say } from "../page/words.js";
import { unzipped } from "../python/download.js";
import { seek } from "./arrival.js";
import { Index } from "./matching.js";

const MOST_SHOWN = 30;

/** @type {Promise<Index> | undefined} */
let index;
let lastQuery = "";

export function offerSearch() {
  document.addEventListener("click", (event) => hit(event, ".open-search") && open());
  document.addEventListener("keydown", (event) => {
    const isTyping = hit(event, "input, select, textarea, dialog");
    if (event.key !== "/" || isTyping || !findOptional(document, ".open-search")?.offsetWidth)
      return;
    event.preventDefault();
    open();
  });
}

async function fetchIndex() {
  return new Index(await new Response(await unzipped(`${ROOT}search.bin`, "no-cache")).json());
}

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: object, ...children: (Node | string)[]) => HTMLElementTagNameMap[Tag]} */
function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}

async function open() {
  const title = say("search.title");
  const box = element("input", {
    type: "search",
    placeholder: title,
    ariaLabel: title,
    value: lastQuery,
  });
  const close = element("button", { type: "button", className: "quiet" }, say("search.close"));
  const [form, status, list] = [
    element("form", {}, box, close),
    element("p", { role: "status" }),
    element("ol", {}),
  ];
  const dialog = element("dialog", { className: "search", ariaLabel: title }, form, status, list);

  async function look() {
    lastQuery = box.value;
    index ??= fetchIndex();
    const found = await index.then(
      (loaded) => loaded.find(box.value),
      () => {
        index = undefined; // the next key tries again
      },
    );
    if (!found) status.textContent = say("search.failed");
    else status.textContent = box.value.trim() && say("search.found", { count: found.length });
    list.replaceChildren(...(found ?? []).slice(0, MOST_SHOWN).map(item));
  }

  box.addEventListener("input", look);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    findOptional(list, "a")?.click();
  });
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || event.target === close || hit(event, "a")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation(); // or the arrows would turn the page
    const stops = [box, ...list.querySelectorAll("a")];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    stops[stops.findIndex((each) => each.matches(":focus")) + by]?.focus();
  });
  dialog.addEventListener("close", () => dialog.remove());
  look();
  await addStyles("search.css").catch(() => {});
  if (document.querySelector("dialog.search")) return;
  document.body.appendChild(dialog).showModal();
  box.select();
}

/** @param {ReturnType<Index["find"]>[number]} found */
function item({ address, title, place, excerpt: [before, word, after] }) {
  const words = element("span", {}, before, element("mark", {}, word), after);
  const link = element(
    "a",
    { href: ROOT + address, onclick: () => seek(ROOT + address, word) },
    element("b", {}, title),
    element("small", {}, place),
    words,
  );
  return element("li", {}, link);
}
