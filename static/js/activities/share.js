// Links and snippets that keep the exact state.

import { queryOf } from "../page/link.js";
import { find, findOptional } from "../page/markup.js";
import { say } from "../page/words.js";

const EMBED_HEIGHT = 700;
const NOTE_MS = 4000;

/** @param {HTMLElement} slide @param {Page} page */
export function offerLinks(slide, page) {
  /** @param {string} path @param {State} state */
  const address = (path, state) => new URL(path + queryOf(state), location.href).href;
  const anchor = page.slides.length > 1 ? `#${slide.id}` : "";
  const tools = findOptional(slide, ".stage .tools");
  if (tools) copyOnClick(tools, ".copy-link", () => address("./", page.linkedState) + anchor);

  const teachers = findOptional(slide, ".teachers", HTMLDetailsElement);
  if (!teachers) return;
  const snippet = () => {
    const src = address("embed.html", page.linkedState);
    find(teachers, ".to-embed", HTMLAnchorElement).href = src;
    const frame = document.createElement("iframe"); // so that the browser escapes it
    const title = find(slide, ".title").textContent;
    Object.assign(frame, { src, title, width: "100%", height: EMBED_HEIGHT, loading: "lazy" });
    frame.setAttribute("frameborder", "0");
    find(teachers, ".snippet", HTMLTextAreaElement).value = frame.outerHTML;
    return frame.outerHTML;
  };
  for (const type of ["toggle", "focusin", "pointerenter"])
    teachers.addEventListener(type, snippet);
  copyOnClick(teachers, ".copy-snippet", snippet);
  if (teachers.open) snippet();
}

/** @param {HTMLElement} root @param {string} button @param {() => string} text */
export function copyOnClick(root, button, text) {
  const note = find(root, ".copied");
  let timer = 0;
  find(root, button).addEventListener("click", async () => {
    clearTimeout(timer);
    try {
      await navigator.clipboard.writeText(text());
      note.textContent = say("slide.copied");
      timer = setTimeout(() => note.replaceChildren(), NOTE_MS);
    } catch {
      note.textContent = text(); // the clipboard needs HTTPS, and the reader's leave
      getSelection()?.selectAllChildren(note);
    }
  });
}
