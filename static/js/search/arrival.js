// Takes the reader to the words that they searched for, even in a fold or behind a prediction.
import { showHeld } from "../figure/hold.js";
import { find } from "../page/markup.js";

/** @type {{ address: string, word: string } | null} */
let sought = null;

/** @param {string} address @param {string} word As the page spells it. */
export function seek(address, word) {
  sought = { address, word };
  if (address.split("#")[0] === location.origin + location.pathname) setTimeout(showSought);
}

export function showSought() {
  if (!sought) return;
  const [{ word }, { pathname, hash }] = [sought, new URL(sought.address)];
  sought = null;
  if (!word || pathname !== location.pathname) return;
  const root = document.getElementById(hash.slice(1)) ?? find(document, "main");
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    const [at, holder] = [text.nodeValue?.indexOf(word) ?? -1, text.parentElement];
    if (at < 0 || !holder || holder.closest("script, svg, .unseen")) continue;
    holder.closest("details")?.toggleAttribute("open", true);
    const slide = holder.closest(".slide");
    const isHeld = getComputedStyle(holder).visibility === "hidden";
    if (isHeld && slide instanceof HTMLElement) showHeld(slide, true);
    getSelection()?.setBaseAndExtent(text, at, text, at + word.length);
    holder.scrollIntoView({ block: "center" });
    return;
  }
}
